"""CPU time and peak memory of `gpurepro explain` on large logs of several kinds.

    python benchmarks/explain.py [MEGABYTES]

Each log is piped in and ends with one cuFFT error, which must be found.
"""

import json
import os
import random
import subprocess
import sys
from collections.abc import Callable

chance = random.Random(0)


def stamp(n: int) -> str:
    return f"2031-01-02T03:{n // 60 % 60:02}:{n % 60:02}Z"


def training(n: int) -> str:
    return f"{stamp(n)} step {n} loss {chance.random():.5f} val_error 0.{n % 97} device cuda:0"


KINDS = {
    "training log": lambda n: training(n) + "\n",
    "the same, as one line": lambda n: training(n) + " ",
    "the same, in colour": lambda n: f"\x1b[32mINFO\x1b[0m {training(n)}\n",
    "the same, as JSON with escapes": lambda n: json.dumps({"log": training(n) + "\n"}) + "\n",
    "NCCL_DEBUG=INFO, every line distinct": lambda n: (
        f"{stamp(n)} node:12:34 [0] NCCL INFO comm 0x{chance.getrandbits(48):x} rank {n % 8} "
        "nranks 8 cudaDev 0 - Init COMPLETE\n"
    ),
    "an error on every line": lambda n: (
        f"{stamp(n)} RuntimeError: CUDA error: an illegal memory access was encountered\n"
    ),
    "the same, from 64 ranks": lambda n: (
        f"{stamp(n)} [rank{n % 64}]: RuntimeError: CUDA error: misaligned address\n"
    ),
    "errors, as one line": lambda n: (
        f"{stamp(n)} RuntimeError: CUDA error: an illegal memory access was encountered "
    ),
}


def measure(line: Callable[[int], str], megabytes: int) -> tuple[float, float]:
    block = "".join(map(line, range(100_000))).encode()
    command = [sys.executable, "-m", "gpurepro", "explain", "--json", "-"]
    child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert child.stdin and child.stdout
    for _ in range(-(-megabytes * 10**6 // len(block))):
        child.stdin.write(block)
    child.stdin.write(b" CUFFT_INVALID_SIZE\n")
    child.stdin.close()
    found = json.load(child.stdout)
    usage = os.wait4(child.pid, 0)[2]
    assert "CUFFT_INVALID_SIZE" in [each["name"] for each in found], found
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    print(f"| {size} MB of | CPU seconds | peak MB |\n|---|---|---|")
    for kind, make in KINDS.items():
        seconds, peak = measure(make, size)
        print(f"| {kind} | {seconds:.1f} | {peak:.0f} |", flush=True)
