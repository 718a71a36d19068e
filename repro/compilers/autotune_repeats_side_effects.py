"""An autotuner that times a kernel on the caller's own accumulator.

Symptom: a sum is far too large on the first call with each new size, and right after that.

Mechanism: to choose among its configurations, Triton runs each one many times with the real
arguments. The kernel adds to its output, so every timing run stays in the result.

Fix: name the output in `reset_to_zero`.
"""

import torch
import triton
import triton.language as tl

SIZE = 256


@triton.jit
def add_up(values: tl.tensor, total: tl.tensor, BLOCK: tl.constexpr) -> None:
    offsets = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.atomic_add(total, tl.sum(tl.load(values + offsets)))


def run(fixed: bool, blocks: list[int]) -> None:
    configs = [triton.Config({"BLOCK": block}) for block in blocks]
    tuned = triton.autotune(configs, key=[], reset_to_zero=["total"] if fixed else None)(add_up)
    values, total = torch.ones(SIZE, device="cuda"), torch.zeros(1, device="cuda")
    tuned[lambda meta: (SIZE // meta["BLOCK"],)](values, total)
    assert total.item() == SIZE, "the sum includes the timing runs"
