// A workspace that is cleared on the default stream, for a kernel that runs on another.
//
// Symptom: results are sometimes wrong, but only for callers who pass a stream of their own.
//
// Mechanism: cudaMemsetAsync was not given the stream. A non-blocking stream does not wait for the
// default one, so the kernel may add to the sums of the call before.
//
// Fix: pass the stream to the memset.
//
// Kind: missing wait
// Report: https://github.com/NVIDIA/cutlass/pull/214
#include "../support.cuh"

constexpr int STEPS = 6, SIZE = 1024, BYTES = SIZE * sizeof(int);

__global__ void accumulate(const int* input, int* sums) { sums[threadIdx.x] += input[threadIdx.x]; }

int main(int argc, char** argv) {
    bool fixed = is_fixed(argc, argv);
    cudaStream_t stream = new_stream();
    int *input = allocate(SIZE), *workspace = allocate(SIZE);
    for (int step = 0; step < STEPS; step++) {
        CHECK(cudaMemsetAsync(workspace, 0, BYTES, fixed ? stream : 0));  // race
        Values batch = make_batch(step, SIZE);
        CHECK(cudaMemcpyAsync(input, batch.data(), BYTES, cudaMemcpyHostToDevice, stream));
        accumulate<<<1, SIZE, 0, stream>>>(input, workspace);  // race
        EXPECT_EQUAL(download(workspace, SIZE, stream), batch);
    }
}
