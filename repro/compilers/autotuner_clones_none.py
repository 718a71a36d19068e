"""An autotuner that saves a copy of an optional argument, even when it is None.

Symptom: "'NoneType' object has no attribute 'clone'", on the first call without a cache.

Mechanism: before each timing run, Triton clones every argument that is named in `restore_value`.
It does not check that the argument is a tensor.

Fix: name the argument only when there is one.
"""

import torch
import triton
import triton.language as tl

SIZE = 128


@triton.jit
def step(out: tl.tensor, cache: tl.tensor, BLOCK: tl.constexpr) -> None:
    offsets = tl.arange(0, BLOCK)
    tl.store(out + offsets, 1.0)
    if cache is not None:
        tl.store(cache + offsets, tl.load(cache + offsets) + 1)


def run(fixed: bool, with_cache: bool) -> None:
    out = torch.zeros(SIZE, device="cuda")
    cache = torch.zeros(SIZE, device="cuda") if with_cache else None
    restored = [] if fixed and cache is None else ["cache"]
    configs = [triton.Config({"BLOCK": SIZE}, num_warps=warps) for warps in (1, 2)]
    triton.autotune(configs, key=[], restore_value=restored)(step)[(1,)](out, cache)
    assert out.eq(1).all() and (cache is None or cache.eq(1).all())
