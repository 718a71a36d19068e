// What the C++ programs share: checked calls, input data, and a check of the result.
#pragma once
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <vector>

#define CHECK(call) check_status(call, __FILE__, __LINE__)
#define EXPECT_EQUAL(got, wanted) expect_equal(got, wanted, __FILE__, __LINE__)

using Values = std::vector<int>;

inline void check_status(cudaError_t status, const char* file, int line) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "%s:%d: CUDA error: %s\n", file, line, cudaGetErrorString(status));
    exit(2);
}

inline void expect_equal(const Values& got, const Values& wanted, const char* file, int line) {
    if (got == wanted) return;
    fprintf(stderr, "%s:%d: wrong result\n", file, line);
    exit(1);
}

inline bool is_fixed(int argc, char** argv) { return argc > 1 && !strcmp(argv[1], "--fixed"); }

// Numbers from 0 to 99, which are the same for the same step.
inline Values make_batch(int step, int size) {
    std::mt19937 random(step);
    Values batch(size);
    for (int& value : batch) value = random() % 100;
    return batch;
}

inline cudaStream_t new_stream() {
    cudaStream_t stream;
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return stream;
}

inline int* allocate(int count) {
    int* address;
    CHECK(cudaMalloc(&address, count * sizeof(int)));
    return address;
}

inline int* upload(const Values& values) {
    int* address = allocate(values.size());
    CHECK(cudaMemcpy(address, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice));
    return address;
}

// Waits for this stream alone.
inline Values download(const int* from, int count, cudaStream_t stream = 0) {
    CHECK(cudaGetLastError());
    Values to(count);
    CHECK(cudaMemcpyAsync(to.data(), from, count * sizeof(int), cudaMemcpyDeviceToHost, stream));
    CHECK(cudaStreamSynchronize(stream));
    return to;
}
