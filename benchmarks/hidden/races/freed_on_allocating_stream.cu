// A stream-ordered buffer that is freed on the stream that made it, while another still reads it.
//
// Symptom: now and then a kernel reads the contents of a later buffer.
//
// Mechanism: cudaFreeAsync is ordered only on its own stream, whose next allocation takes the same
// memory at once.
//
// Fix: the allocating stream waits for the reader before the free.
//
// Kind: allocator reuse
// Report: https://github.com/NVlabs/cuda-oxide/issues/619
#include "../support.cuh"

constexpr int STEPS = 6, BLOCKS = 32, SIZE = BLOCKS * 256, BYTES = SIZE * sizeof(int);

__global__ void keep(const int* batch, int* results) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    results[i] = batch[i];
}

void wait_for(cudaStream_t waiting, cudaStream_t other) {
    cudaEvent_t event;
    CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    CHECK(cudaEventRecord(event, other));
    CHECK(cudaStreamWaitEvent(waiting, event));
    CHECK(cudaEventDestroy(event));
}

int main(int argc, char** argv) {
    bool fixed = is_fixed(argc, argv);
    cudaStream_t owner = new_stream(), reader = new_stream();
    int *results, *buffer;
    CHECK(cudaMallocAsync(&results, STEPS * BYTES, owner));
    for (int step = 0; step < STEPS; step++) {
        Values batch = make_batch(step, SIZE);
        CHECK(cudaMallocAsync(&buffer, BYTES, owner));
        CHECK(cudaMemcpyAsync(buffer, batch.data(), BYTES, cudaMemcpyHostToDevice, owner));  // race
        wait_for(reader, owner);
        keep<<<BLOCKS, 256, 0, reader>>>(buffer, results + step * SIZE);  // race
        if (fixed) wait_for(owner, reader);
        CHECK(cudaFreeAsync(buffer, owner));
    }
    for (int step = 0; step < STEPS; step++)
        EXPECT_EQUAL(download(results + step * SIZE, SIZE, reader), make_batch(step, SIZE));
}
