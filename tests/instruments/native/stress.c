// A correct program that uses every path of the library from several threads at once.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "cuda_calls.h"
#include "cuda_types.h"

#define X(name, parameters, ...) CUresult name parameters;
REPLACED(X) USED(X)
CUresult cuCtxCreate_v2(CUcontext *, unsigned, CUdevice), cuCtxSetCurrent(CUcontext);
CUresult cuGraphDestroy(CUgraph);

#define CHECK(call)                                                                                \
    do {                                                                                           \
        int status = call;                                                                         \
        if (status) printf("%s gave %d\n", #call, status), exit(1);                                \
    } while (0)

enum { THREADS = 4, ROUNDS = 60, LAUNCHES = 20 };

static CUcontext primaries[2];

static void fill(CUfunction kernel, CUstream stream, uint64_t to, uint64_t count, uint64_t value) {
    void *values[] = {&to, &count, &value};
    CHECK(cuLaunchKernel_ptsz(kernel, 1, 1, 1, 1, 1, 1, 0, stream, values, NULL));
}

static void round_of_work(CUfunction kernel, unsigned round) {
    CUstream stream = NULL;
    CUdeviceptr memory;
    unsigned count = 1 + round % 7, last = 0;
    if (round % 3) CHECK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
    CHECK(round % 2 ? cuMemAlloc_v2(&memory, 4 * count)
                    : cuMemAllocAsync_ptsz(&memory, 4 * count, stream));
    for (int i = 0; i < LAUNCHES; i++) fill(kernel, stream, memory, count, round);
    if (round % 10 == 1 && stream) {
        CUgraph graph;
        CHECK(cuStreamBeginCapture_v2(stream, CU_STREAM_CAPTURE_MODE_RELAXED));
        fill(kernel, stream, memory, count, 0);
        CHECK(cuStreamEndCapture(stream, &graph));
        CHECK(cuGraphDestroy(graph));
    }
    CHECK(cuMemcpyDtoHAsync_v2_ptsz(&last, memory + 4 * (count - 1), 4, stream));
    CHECK(last != round);
    CHECK(round % 2 ? cuMemFree_v2(memory) : cuMemFreeAsync_ptsz(memory, stream));
    if (stream) CHECK(cuStreamDestroy_v2(stream));
}

static void *work(void *argument) {
    uintptr_t thread = (uintptr_t)argument;
    CUcontext own = NULL;
    CUmodule module;
    CUfunction kernel;
    CHECK(thread ? cuCtxSetCurrent(primaries[thread / 3]) : cuCtxCreate_v2(&own, 0, 1));
    if (thread == 3) CHECK(cuCtxEnablePeerAccess(primaries[0], 0));
    CHECK(cuModuleLoadData(&module, ""));
    CHECK(cuModuleGetFunction(&kernel, module, "fill"));
    for (unsigned round = 0; round < (own ? ROUNDS / 2 : ROUNDS); round++)
        round_of_work(kernel, round);
    if (own) CHECK(cuCtxDestroy_v2(own));
    return NULL;
}

int main(void) {
    pthread_t threads[THREADS];
    CHECK(cuInit(0));
    for (int i = 0; i < 2; i++) CHECK(cuDevicePrimaryCtxRetain(&primaries[i], i));
    for (uintptr_t i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, work, (void *)i);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    puts("done");
}
