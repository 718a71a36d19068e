// A data layer that gives a batch back to its prefetch thread before it has been copied out.
//
// Symptom: a forward pass sometimes gets the next batch, so images and labels no longer match.
//
// Mechanism: cudaMemcpy between device buffers returns before it has run. The prefetch thread then
// refills the source on a non-blocking stream, which does not wait for the default one.
//
// Fix: synchronise the default stream before giving the batch back.
//
// Kind: threads
// Report: https://github.com/BVLC/caffe/pull/2998
#include <future>

#include "../support.cuh"

constexpr int STEPS = 6, SIZE = 4096, BYTES = SIZE * sizeof(int);

void prefetch(int step, int* slot, cudaStream_t stream) {
    Values batch = make_batch(step, SIZE);
    CHECK(cudaMemcpyAsync(slot, batch.data(), BYTES, cudaMemcpyHostToDevice, stream));  // race
    CHECK(cudaStreamSynchronize(stream));
}

int main(int argc, char** argv) {
    bool fixed = is_fixed(argc, argv);
    cudaStream_t stream = new_stream();
    int *slot = allocate(SIZE), *top = allocate(SIZE);
    prefetch(0, slot, stream);
    for (int step = 0; step < STEPS; step++) {
        CHECK(cudaMemcpy(top, slot, BYTES, cudaMemcpyDeviceToDevice));  // race
        if (fixed) CHECK(cudaStreamSynchronize(0));
        std::async(std::launch::async, prefetch, step + 1, slot, stream).get();
        EXPECT_EQUAL(download(top, SIZE), make_batch(step, SIZE));
    }
}
