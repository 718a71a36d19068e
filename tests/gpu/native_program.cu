// A program with the static CUDA runtime, for test_native_on_a_gpu.py. Its argument names a scene.
#include <cstdio>
#include <cstdlib>
#include <string>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        if (cudaError_t status = (call)) {                                                         \
            printf("line %d: %s\n", __LINE__, cudaGetErrorName(status));                           \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

__global__ void fill(int *to, int value) { to[threadIdx.x] = value; }
__global__ void move(int *to, const int *from) { to[threadIdx.x] = from[threadIdx.x]; }

static int *allocate(int count) {
    int *memory;
    CHECK(cudaMalloc(&memory, count * sizeof(int)));
    return memory;
}

static cudaStream_t new_stream() {
    cudaStream_t stream;
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return stream;
}

static void show(const int *memory) {
    int value;
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaMemcpy(&value, memory, sizeof value, cudaMemcpyDeviceToHost));
    printf("%d\n", value);
}

// The second stream does not wait for the first. The first round only loads the kernels.
static void race() {
    int *a = allocate(4), *b = allocate(4);
    cudaStream_t consumer = new_stream();
    for (int value = 1; value <= 2; value++) {
        fill<<<1, 4>>>(a, value);
        move<<<1, 4, 0, consumer>>>(b, a);
        CHECK(cudaDeviceSynchronize());
    }
    show(b);
}

static void reset() {
    for (int value = 1; value <= 2; value++) {
        int *memory = allocate(5);
        fill<<<1, 5>>>(memory, value);
        show(memory);
        CHECK(cudaDeviceReset());
    }
}

static void stream_ordered() {
    cudaStream_t stream = new_stream();
    int *kept = allocate(4), *memory;
    CHECK(cudaMallocAsync(&memory, 4 * sizeof(int), stream));
    fill<<<1, 4, 0, stream>>>(memory, 7);
    move<<<1, 4, 0, stream>>>(kept, memory);
    CHECK(cudaFreeAsync(memory, stream));
    show(kept);
    move<<<1, 4, 0, stream>>>(kept, memory);
    show(kept);
}

static void capture() {
    cudaStream_t stream = new_stream();
    int *kept = allocate(4), *memory;
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK(cudaMallocAsync(&memory, 4 * sizeof(int), stream));
    fill<<<1, 4, 0, stream>>>(memory, 7);
    move<<<1, 4, 0, stream>>>(kept, memory);
    CHECK(cudaFreeAsync(memory, stream));
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiateWithFlags(&runnable, graph, 0));
    CHECK(cudaGraphLaunch(runnable, stream));
    show(kept);
    show(allocate(4));
}

static void between_gpus() {
    int *near = allocate(4), can_reach;
    CHECK(cudaSetDevice(1));
    int *far = allocate(4);
    fill<<<1, 4>>>(far, 7);
    CHECK(cudaSetDevice(0));
    CHECK(cudaMemcpy(near, far, 4 * sizeof(int), cudaMemcpyDeviceToDevice));
    show(near);
    fill<<<1, 4>>>(near, 8);
    CHECK(cudaMemcpyAsync(far, near, 4 * sizeof(int), cudaMemcpyDefault));
    CHECK(cudaDeviceCanAccessPeer(&can_reach, 0, 1));
    if (can_reach) {
        CHECK(cudaDeviceEnablePeerAccess(1, 0));
        move<<<1, 4>>>(near, far);
    }
    show(far);
}

int main(int, char **arguments) {
    std::string scene = arguments[1];
    cudaIpcMemHandle_t handle;
    if (scene == "race") race();
    else if (scene == "reset") reset();
    else if (scene == "stream_ordered") stream_ordered();
    else if (scene == "capture") capture();
    else if (scene == "between_gpus") between_gpus();
    else if (scene == "share") CHECK(cudaIpcGetMemHandle(&handle, allocate(12)));
    // These three never wait for their kernel, nor free its memory.
    else if (scene == "into_slack") fill<<<1, 6>>>(allocate(5), 0);
    else if (scene == "past_end") fill<<<1, 5>>>(allocate(4), 0);
    else if (scene == "before_start") fill<<<1, 4>>>(allocate(4) - 1, 0);
    else return 2;
}
