"""One thread's call clears the autotuner's arguments while another thread is tuning.

Symptom: "'NoneType' object is not a mapping", when two threads first call one tuned kernel.

Mechanism: the autotuner keeps a call's arguments on the kernel object, and sets them to None when
the call ends. A thread that is between two configurations then finds them gone. Here the other
thread's whole call is placed there.

Fix: give each thread an autotuner of its own.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from unittest import SkipTest

import torch
import triton
import triton.language as tl

SIZE = 128


@triton.jit
def fill(out: tl.tensor, BLOCK: tl.constexpr) -> None:
    tl.store(out + tl.arange(0, BLOCK), 1.0)


def run(fixed: bool) -> None:
    outputs = torch.zeros(2, SIZE, device="cuda")
    waiting = [outputs[1]]

    def time_it(launch: Callable[[], None], quantiles: list[float]) -> list[float]:
        launch()
        if waiting:
            with ThreadPoolExecutor(1) as other_thread:
                other_thread.submit(theirs[(1,)], waiting.pop()).result()
        return [1.0 for _ in quantiles]

    def tuned() -> Any:
        configs = [triton.Config({"BLOCK": SIZE}, num_warps=warps) for warps in (1, 2)]
        return triton.autotune(configs, key=[], do_bench=time_it)(fill)

    if triton.__version__.startswith(("2.", "3.0.", "3.1.")):
        raise SkipTest("needs Triton 3.2, whose autotuner takes do_bench")
    ours = tuned()
    theirs = tuned() if fixed else ours
    ours[(1,)](outputs[0])
    assert outputs.eq(1).all()
