// Times the host's side of a kernel launch, and appends the median in seconds to a file.
#include <algorithm>
#include <chrono>
#include <fstream>

#include "../support.cuh"

// A batch fits the driver's queue, so the host never waits for the GPU while it is timed.
constexpr int BATCHES = 400, LAUNCHES = 250;

__global__ void increment(int* count) { ++*count; }

int main(int argc, char** argv) {
    if (argc != 2) return fprintf(stderr, "usage: launches RESULTS\n"), 2;
    int* count = upload({0});
    std::vector<double> seconds;
    for (int batch = 0; batch < BATCHES; batch++) {
        auto started = std::chrono::steady_clock::now();
        for (int launch = 0; launch < LAUNCHES; launch++) increment<<<1, 1>>>(count);
        std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
        seconds.push_back(taken.count() / LAUNCHES);
        CHECK(cudaDeviceSynchronize());
    }
    EXPECT_EQUAL(download(count, 1), Values{BATCHES * LAUNCHES});
    std::sort(seconds.begin(), seconds.end());
    std::ofstream(argv[1], std::ios::app) << seconds[BATCHES / 2] << "\n";
}
