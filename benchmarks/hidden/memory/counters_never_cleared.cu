// Counters from cudaMalloc that are taken to start at zero.
//
// Symptom: the reported program, which went on to use such memory, had rare illegal addresses.
//
// Mechanism: memory that is new to a process happens to be zero. Memory that it has used is not.
//
// Fix: clear the counters.
//
// Kind: uninitialised read
// Report: https://github.com/hustvl/HAIS/pull/32
#include "../support.cuh"

constexpr int POINTS = 1024, CLUSTERS = 100;

__global__ void count_points(const int* labels, int* sizes) {
    atomicAdd(sizes + labels[threadIdx.x], 1);
}

int main(int argc, char** argv) {
    bool fixed = is_fixed(argc, argv);
    Values clusters = make_batch(0, POINTS), wanted(CLUSTERS);
    for (int cluster : clusters) wanted[cluster]++;
    int *labels = upload(clusters), *sizes = allocate(CLUSTERS);
    if (fixed) CHECK(cudaMemset(sizes, 0, CLUSTERS * sizeof(int)));
    count_points<<<1, POINTS>>>(labels, sizes);
    EXPECT_EQUAL(download(sizes, CLUSTERS), wanted);
    CHECK(cudaFree(sizes));
    CHECK(cudaFree(labels));
}
