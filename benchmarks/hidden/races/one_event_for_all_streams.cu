// A barrier that records one event on several streams, and so waits only for the last.
//
// Symptom: none in the tests, in which the last stream to be given work was the last to finish.
//
// Mechanism: recording an event replaces what it stood for before.
//
// Fix: wait for the event after each record, before it is used again.
//
// Kind: missing wait
// Report: https://github.com/torch/cutorch/pull/222
#include "../support.cuh"

constexpr int STEPS = 6, PARTS = 3, SIZE = 256;

__global__ void fill(int* part, int value) { part[threadIdx.x] = value; }

__global__ void add_parts(const int* parts, int* sums) {
    int sum = 0;
    for (int part = 0; part < PARTS; part++) sum += parts[part * SIZE + threadIdx.x];
    sums[threadIdx.x] = sum;
}

int main(int argc, char** argv) {
    bool fixed = is_fixed(argc, argv);
    cudaStream_t producers[PARTS], consumer = new_stream();
    for (cudaStream_t& producer : producers) producer = new_stream();
    cudaEvent_t done;
    CHECK(cudaEventCreateWithFlags(&done, cudaEventDisableTiming));
    int *parts = allocate(PARTS * SIZE), *sums = allocate(SIZE);
    for (int step = 1; step <= STEPS; step++) {
        for (int part = 0; part < PARTS; part++)
            fill<<<1, SIZE, 0, producers[part]>>>(parts + part * SIZE, step);  // race
        for (cudaStream_t producer : producers) {
            CHECK(cudaEventRecord(done, producer));
            if (fixed) CHECK(cudaStreamWaitEvent(consumer, done));
        }
        CHECK(cudaStreamWaitEvent(consumer, done));
        add_parts<<<1, SIZE, 0, consumer>>>(parts, sums);  // race
        EXPECT_EQUAL(download(sums, SIZE, consumer), Values(SIZE, PARTS * step));
    }
}
