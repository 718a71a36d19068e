// A kernel with no element count, on a grid that is rounded up to whole blocks.
//
// Symptom: none. compute-sanitizer reports accesses hundreds of bytes past a small allocation.
//
// Mechanism: the last block's spare threads read past the end and write back what they read. The
// driver maps memory 2 MiB at a time, so nothing faults.
//
// Fix: pass the count, and let the spare threads return.
//
// Kind: overrun
// Report: https://github.com/risc0/risc0/issues/3803
#include "../support.cuh"

constexpr int SIZE = 90, BLOCK = 256, INVALID = -1;

__global__ void zero_invalid(int* values, int count, bool fixed) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (fixed && i >= count) return;
    values[i] = values[i] == INVALID ? 0 : values[i];
}

int main(int argc, char** argv) {
    int* values = upload(Values(SIZE, INVALID));
    zero_invalid<<<(SIZE + BLOCK - 1) / BLOCK, BLOCK>>>(values, SIZE, is_fixed(argc, argv));
    EXPECT_EQUAL(download(values, SIZE), Values(SIZE, 0));
    CHECK(cudaFree(values));
}
