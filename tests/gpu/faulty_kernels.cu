// One kernel for each fault that a dump names. Each takes a sound, aligned buffer of zeros.
// CuPy compiles the kernels alone; nvcc adds a program that launches the one it is given.
#ifndef __CUDACC_RTC__
#include <cassert>
#include <cstdio>
#include <map>
#include <string>
#endif

__device__ __forceinline__ unsigned long long now() {
    unsigned long long time;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
    return time;
}

extern "C" __global__ void illegal(int* buffer) {
    if (blockIdx.x == 2 && threadIdx.x == 37) buffer[1ull << 40] = 1;  // illegal
}

extern "C" __global__ void misaligned(int* buffer) {
    char* bytes = reinterpret_cast<char*>(buffer) + 1 + buffer[0];
    if (blockIdx.x == 2 && threadIdx.x == 37) *reinterpret_cast<int*>(bytes) = 1;  // misaligned
}

extern "C" __global__ void asserts(int* buffer) {
    if (blockIdx.x == 2 && threadIdx.x == 37) assert(buffer[0]);
}

// It ends by itself, so that a failing test leaves nothing on a shared card.
extern "C" __global__ void stuck(int*) {
    for (auto start = now(); now() - start < 40000000000ull;) {}
}

#ifndef __CUDACC_RTC__
int main(int count, char** words) {
    std::map<std::string, void (*)(int*)> kernels = {
        {"illegal", illegal}, {"misaligned", misaligned}, {"asserts", asserts}, {"stuck", stuck}};
    int* buffer;
    cudaStream_t stream;
    cudaMalloc(&buffer, 256);
    cudaMemset(buffer, 0, 256);
    cudaStreamCreate(&stream);
    kernels.at(words[count - 1])<<<4, 64, 0, stream>>>(buffer);
    cudaError_t status = cudaStreamSynchronize(stream);
    if (status) fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
    return status != cudaSuccess;
}
#endif
