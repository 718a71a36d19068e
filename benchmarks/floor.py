"""The least that a PyTorch trial can cost: a bare fork after the import, one sum and an exit.

Prints the seconds for a trial with eight at once, then those of each phase with one at a time.
"""

import gc
import json
import os
import statistics
import sys
import time

import torch

AT_ONCE, TRIALS, PROFILED = 8, 48, 5
PHASES = ("fork", "driver", "context", "kernels", "exit")


def start(times: int) -> None:
    if os.fork():
        return
    ends = []
    for phase in (lambda: None), torch.cuda.init, torch.cuda.synchronize, add:
        phase()
        ends.append(time.perf_counter())
    os.write(times, f"{json.dumps(ends)}\n".encode())
    sys.exit()  # with destructors, as in a trial, where a crash in one is a fault


def add() -> None:
    assert torch.ones(4, device="cuda").sum() == 4


def wait() -> None:
    if os.wait()[1]:
        raise SystemExit("a trial failed")


def main() -> None:
    gc.freeze()
    reading, writing = os.pipe()
    lines, profiles = os.fdopen(reading), []
    for _ in range(PROFILED):
        started = time.perf_counter()
        start(writing)
        wait()
        ends = [*json.loads(lines.readline()), time.perf_counter()]
        profiles.append([end - begin for begin, end in zip([started, *ends], ends, strict=False)])

    started = time.perf_counter()
    for number in range(TRIALS + AT_ONCE):
        if number >= AT_ONCE:
            wait()
        if number < TRIALS:
            start(writing)
    medians = map(statistics.median, zip(*profiles, strict=True))
    each = (time.perf_counter() - started) / TRIALS
    print(json.dumps([each, dict(zip(PHASES, medians, strict=True))]))


if __name__ == "__main__":
    main()
