"""The cost of an isolated GPU trial, beside the driver's floor and the usual ways to isolate.

Needs a GPU, nvcc, CuPy, PyTorch, pytest-xdist and pytest-forked (1.7.5 works with pytest 9.1,
not 9.2).
"""

import argparse
import csv
import importlib.util
import json
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from timing import PYTEST, ROOT, Bench, heading, show

SUM = "assert cupy.ones(4).sum() == 4"
CASE = f"import cupy\nfrom gpurepro import case\n@case(%s)\ndef test_sum(rank):\n    {SUM}\n"
EACH = "import pytest\n@pytest.mark.parametrize('n', range(%d))\ndef test_sum(n):\n    "
FORKED = f"import cupy\n{EACH}{SUM}\n"
SPAWNED = f"import subprocess, sys\n{EACH}"
SPAWNED += f"subprocess.run([sys.executable, '-c', 'import cupy; {SUM}'], check=True)\n"
TORCH_SUM = "assert torch.ones(4, device='cuda').sum() == 4"
TORCH_CASE = (
    f"import torch\nfrom gpurepro import case\n@case()\ndef test_sum(rank):\n    {TORCH_SUM}\n"
)
FORKING_FLOOR = "benchmarks/floor.py"
WARM_TRIALS = 3000
LOOPED_TRIALS = 8  # of a shell loop, each of which costs the same
FIRST_BUGS = (
    "cross_device_add or unmapped_peer_memory or multi_gpu_reduce or collective_mismatch or "
    "allocator_race or pool_cross_stream_reuse or missing_binary or cublas_stale_handle or "
    "cublas_leak"
)


def floor(bench: Bench, trials: int, jobs: int) -> float:
    started = time.perf_counter()
    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(bench.seconds, ["./floor"] * trials))
    return (time.perf_counter() - started) / trials


def first_bugs(bench: Bench, least: float) -> None:
    seconds = bench.run("-k", FIRST_BUGS, "--device", "cuda")
    with open(bench.last_run / "cells.csv") as table:
        count = sum(int(cell["trials"]) * int(cell["processes"]) for cell in csv.DictReader(table))
    against = f"{count * least:.1f} s for its {count} processes in C, 8 at once"
    show("the first five bugs of the catalogue", f"{seconds:.1f} s", against)


def with_pytorch(bench: Bench, trials: int, least: float) -> None:
    """With default settings, apart from the number of jobs."""
    bench.write("test_torch.py", TORCH_CASE)
    bench.write("test_torch_forked.py", f"import torch\n{EACH % trials}{TORCH_SUM}\n")
    bench.write("script.py", f"import torch\n{TORCH_SUM}\n")
    bench.run("test_torch.py", "--device", "cuda")  # fills the file cache, for the peers too

    ours = bench.run("test_torch.py", "--trials", trials, "--jobs", 1)
    forked = bench.seconds(*PYTEST, "test_torch_forked.py", "--forked")
    against = f"{forked / ours:.2f}x faster than pytest-forked's {forked:.1f} s"
    show(f"{trials} PyTorch trials, --jobs 1", f"{ours:.1f} s", against)

    each = bench.per_trial("test_torch.py", 8, trials, "--jobs", 8)[0]
    against = f"{each / least:.2f}x C's {least:.3f} s"
    show("an added PyTorch trial, --jobs 8", f"{each:.3f} s", against)

    bare, phases = json.loads(subprocess.check_output([sys.executable, ROOT / FORKING_FLOOR]))
    profile = ", ".join(f"{phase} {seconds:.3f} s" for phase, seconds in phases.items())
    show("a bare fork of PyTorch, 8 at once", f"{bare:.3f} s", f"one at a time: {profile}")

    script = [sys.executable, "script.py"]
    sweep = [sys.executable, "-m", "gpurepro", "sweep", "--preload=torch", "--jobs=1"]
    swept = bench.seconds(*sweep, "--trials", trials, "--", *script)
    loop = sum(bench.seconds(*script) for _ in range(LOOPED_TRIALS)) / LOOPED_TRIALS * trials
    against = f"{loop / swept:.1f}x faster than a shell loop's {loop:.0f} s (scaled)"
    show(f"{trials} trials of a PyTorch script, sweep --preload", f"{swept:.1f} s", against)


def with_cupy(bench: Bench, trials: int, least: float, quick: bool) -> None:
    bench.write("test_fresh.py", CASE % "")
    bench.write("test_alone.py", CASE % "exclusive=True")
    bench.write("test_warm.py", CASE % "reusable=True")
    bench.write("test_forked.py", FORKED % trials)
    bench.write("test_spawned.py", SPAWNED % trials)
    bench.run("test_fresh.py", "--device", "cuda")  # fills the kernel cache, for the peers too

    whole = {}
    for jobs in (1, 8):
        each, start, whole[jobs] = bench.per_trial("test_fresh.py", jobs, trials, "--jobs", jobs)
        against = f"{each:.3f} s a trial, {each / least:.2f}x C's {least:.3f} s; {start:.1f} s more"
        show(f"{trials} CuPy trials, --jobs {jobs}", f"{whole[jobs]:.1f} s", against)
    warm = bench.run("test_warm.py", "--trials", WARM_TRIALS)
    if quick:
        return show(f"{WARM_TRIALS} reusable trials", f"{warm:.1f} s")

    each, alone = bench.per_trial("test_alone.py", 1, trials // 4)[0], floor(bench, trials // 4, 1)
    against = f"{each / alone:.2f}x C's {alone:.3f} s, one at a time"
    show("fresh process, exclusive: nothing overlaps", f"{each:.3f} s a trial", against)
    first_bugs(bench, least)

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=96)
    parser.add_argument("--only", choices=["cupy", "torch"], help="measure one framework")
    parser.add_argument("--quick", action="store_true", help="leave out CuPy's comparisons")
    options = parser.parse_args()
    frameworks = [options.only] if options.only else ["cupy", "torch"]
    modules = [*frameworks, "pytest_forked", "xdist"]
    missing = [program for program in ("nvidia-smi", "nvcc") if not shutil.which(program)]
    missing += [module for module in modules if not importlib.util.find_spec(module)]
    if options.trials <= 8:
        parser.error("--trials must be over 8, the most that run at once")
    if missing:
        parser.error(f"cannot find {', '.join(missing)}")
    bench = Bench()
    subprocess.run(["nvidia-smi", "--query-gpu=name,driver_version", "--format=csv,noheader"])
    bench.seconds("nvcc", "-arch=native", "-o", "floor", ROOT / "benchmarks" / "floor.cu")
    least = floor(bench, options.trials, 8)
    heading()
    if "cupy" in frameworks:
        with_cupy(bench, options.trials, least, options.quick)
    if "torch" in frameworks:
        with_pytorch(bench, options.trials, least)


if __name__ == "__main__":
    main()
