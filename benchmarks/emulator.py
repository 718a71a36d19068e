"""How fast the emulator runs kernels, and the first cases. Needs no GPU."""

import os
import sys
import time
from pathlib import Path

from speed import FIRST_BUGS
from timing import ROOT, Bench, heading, show

SOURCE = """
extern "C" __global__ void saxpy(float a, const float* x, float* y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = a * x[i] + y[i];
}
extern "C" __global__ void serial(unsigned* out, int n) {
    for (int i = 0; i < n; i++) *out = *out * 1664525 + i;
}"""


def kernels(scratch: Path) -> None:
    sys.path.insert(0, str(ROOT / "harness"))
    from gpurepro import _emulator

    _emulator.install()
    _emulator.start(gpus=1, seed=None, peer_access=True, scratch=scratch, unmodelled=sys.exit)
    import cupy as cp

    def seconds(name: str, threads: int, *arguments: object) -> str:
        started, block = time.perf_counter(), min(threads, 256)
        cp.RawKernel(SOURCE, name)((threads // block,), (block,), arguments)
        cp.cuda.Device().synchronize()
        return f"{time.perf_counter() - started:.3f} s"

    def saxpy(threads: int) -> str:
        x, y = cp.ones(threads, "f4"), cp.ones(threads, "f4")
        taken = seconds("saxpy", threads, cp.float32(2), x, y, threads)
        assert (y == 3).all()
        return taken

    show("65,536-thread saxpy, compiling it first", saxpy(1 << 16), "under 0.5 s")
    show("65,536-thread saxpy", saxpy(1 << 16), "under 0.5 s")
    show("16,777,216-thread saxpy", saxpy(1 << 24))
    show("one thread, 100,000 rounds of a loop", seconds("serial", 1, cp.zeros(1, "u4"), 100_000))


def main() -> None:
    bench = Bench()
    os.environ["CUPY_CACHE_DIR"] = bench.env["CUPY_CACHE_DIR"] = str(bench.folder / "cache")
    heading()
    run = (ROOT / "cases", "--device", "emulated", "-k")
    first = bench.run(*run, FIRST_BUGS)
    wide = bench.run(
        *run, "cross_device_add or multi_gpu_reduce or collective_mismatch", "--gpus", 8
    )
    show("the first five bugs", f"{first:.0f} s")
    show("and their multi-GPU cases at 8 GPUs", f"{first + wide:.0f} s in all", "under 60 s")
    kernels(Path(bench.folder))  # last, since this process then has the stand-ins for good


if __name__ == "__main__":
    main()
