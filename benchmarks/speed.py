"""The cost of an isolated GPU trial, beside the driver's floor and the usual ways to isolate.

Needs a GPU, nvcc, pytest-xdist and pytest-forked (1.7.5 works with pytest 9.1, not 9.2).
"""

import argparse
import csv
import importlib.util
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

from timing import PYTEST, ROOT, Bench, heading, show

SUM = "assert cupy.ones(4).sum() == 4"
CASE = f"import cupy\nfrom gpurepro import case\n@case(%s)\ndef test_sum(rank):\n    {SUM}\n"
EACH = "import pytest\n@pytest.mark.parametrize('n', range(%d))\ndef test_sum(n):\n    "
FORKED = f"import cupy\n{EACH}{SUM}\n"
SPAWNED = f"import subprocess, sys\n{EACH}"
SPAWNED += f"subprocess.run([sys.executable, '-c', 'import cupy; {SUM}'], check=True)\n"
WARM_TRIALS = 3000
FOUNDING = (
    "cross_device_add or unmapped_peer_memory or multi_gpu_reduce or collective_mismatch or "
    "allocator_race or pool_cross_stream_reuse or missing_binary or cublas_stale_handle or "
    "cublas_leak"
)


def floor(bench: Bench, trials: int, jobs: int) -> float:
    started = time.perf_counter()
    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(bench.seconds, ["./floor"] * trials))
    return (time.perf_counter() - started) / trials


def founding(bench: Bench, least: float) -> None:
    seconds = bench.run("-k", FOUNDING, "--device", "cuda")
    with open(bench.last_run / "cells.csv") as table:
        count = sum(int(cell["trials"]) * int(cell["processes"]) for cell in csv.DictReader(table))
    against = f"{count * least:.1f} s for its {count} processes in C, 8 at once"
    show("the five founding bugs", f"{seconds:.1f} s", against)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=96)
    parser.add_argument("--quick", action="store_true", help="leave out the peers and the bugs")
    options = parser.parse_args()
    peers_need = () if options.quick else ("pytest_forked", "xdist")
    missing = [program for program in ("nvidia-smi", "nvcc") if not shutil.which(program)]
    missing += [module for module in peers_need if not importlib.util.find_spec(module)]
    if options.trials <= 8:
        parser.error("--trials must be over 8, the most that run at once")
    if missing:
        parser.error(f"cannot find {', '.join(missing)}")
    trials, bench = options.trials, Bench()
    bench.write("test_fresh.py", CASE % "")
    bench.write("test_alone.py", CASE % "exclusive=True")
    bench.write("test_warm.py", CASE % "reusable=True")
    bench.write("test_forked.py", FORKED % trials)
    bench.write("test_spawned.py", SPAWNED % trials)
    subprocess.run(["nvidia-smi", "--query-gpu=name,driver_version", "--format=csv,noheader"])
    bench.seconds("nvcc", "-arch=native", "-o", "floor", ROOT / "benchmarks" / "floor.cu")
    bench.run("test_fresh.py", "--device", "cuda")  # fills the kernel cache, for the peers too

    heading()
    whole, floors = {}, {}
    for jobs in (1, 8):
        least = floors[jobs] = floor(bench, trials, jobs)
        each, start, whole[jobs] = bench.per_trial("test_fresh.py", jobs, trials, "--jobs", jobs)
        result = f"{each:.3f} s a trial, after {start:.1f} s"
        show(f"fresh process, --jobs {jobs}", result, f"{each / least:.2f}x C's {least:.3f} s")
    each = bench.per_trial("test_alone.py", 1, max(2, trials // 4))[0]
    against = f"{each / floors[1]:.2f}x C's {floors[1]:.3f} s"
    show("fresh process, exclusive: nothing overlaps", f"{each:.3f} s a trial", against)
    warm = bench.run("test_warm.py", "--trials", WARM_TRIALS)
    if options.quick:
        return show(f"{WARM_TRIALS} reusable trials", f"{warm:.1f} s")

    founding(bench, floors[8])

    peers = {
        "pytest-forked": (1, ["test_forked.py", "--forked"]),
        "pytest-forked, xdist -n 8": (8, ["test_forked.py", "--forked", "-n", "8"]),
        "subprocess.run in each test": (1, ["test_spawned.py"]),
    }
    times = []
    for name, (jobs, arguments) in peers.items():
        times.append(bench.seconds(*PYTEST, *arguments))
        ours = f"{times[-1] / whole[jobs]:.2f}x the {whole[jobs]:.1f} s of --jobs {jobs}"
        show(f"{trials} trials, {name}", f"{times[-1]:.1f} s", ours)
    scaled = min(times) / trials * WARM_TRIALS
    against = f"{scaled / warm:.0f}x faster than the fastest peer's {scaled:.0f} s (scaled)"
    show(f"{WARM_TRIALS} reusable trials", f"{warm:.1f} s", against)


if __name__ == "__main__":
    main()
