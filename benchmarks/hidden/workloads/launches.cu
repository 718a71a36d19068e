// Times the host's side of a kernel launch, through the native library and past it. Appends both
// medians in seconds to a file. They take turns in one process, since two processes differ by more
// than the library costs.
#include <cuda.h>
#include <dlfcn.h>

#include <algorithm>
#include <chrono>
#include <fstream>

#include "../support.cuh"

// A batch fits the driver's queue, so the host never waits for the GPU while it is timed.
constexpr int BATCHES = 400, LAUNCHES = 250;

using Launch = decltype(&cuLaunchKernel);

__global__ void increment(int* count) { ++*count; }

static Launch launch_in(const char* library) {
    return reinterpret_cast<Launch>(dlsym(dlopen(library, RTLD_LAZY), "cuLaunchKernel"));
}

int main(int argc, char** argv) {
    if (argc != 2) return fprintf(stderr, "usage: launches RESULTS\n"), 2;
    int* count = upload({0});
    cudaFunction_t kernel;
    CHECK(cudaGetFuncBySymbol(&kernel, reinterpret_cast<void*>(increment)));
    Dl_info driver;  // the library does not replace this function
    dladdr(dlsym(dlopen("libcuda.so.1", RTLD_LAZY), "cuDriverGetVersion"), &driver);
    Launch ways[] = {launch_in(driver.dli_fname), launch_in("libcuda.so.1")};
    if (ways[0] == ways[1]) return fprintf(stderr, "the library is not loaded\n"), 2;

    std::vector<double> seconds[2];
    void* arguments[] = {&count};
    for (int batch = 0; batch < 2 * BATCHES; batch++) {
        auto started = std::chrono::steady_clock::now();
        for (int launch = 0; launch < LAUNCHES; launch++)
            ways[batch % 2](kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr);
        std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
        seconds[batch % 2].push_back(taken.count() / LAUNCHES);
        CHECK(cudaDeviceSynchronize());
    }
    EXPECT_EQUAL(download(count, 1), Values{2 * BATCHES * LAUNCHES});
    for (auto& each : seconds) std::sort(each.begin(), each.end());
    std::ofstream(argv[1], std::ios::app)
        << "[" << seconds[0][BATCHES / 2] << ", " << seconds[1][BATCHES / 2] << "]\n";
}
