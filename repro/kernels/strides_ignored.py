"""A view with gaps that is handed to a kernel which takes it to be dense.

Symptom: tokens are sent to the wrong experts, but only with one expert on each GPU.

Mechanism: a kernel gets a tensor's address and not its strides. `reshape` usually copies a
transposed slice into dense memory, but with one column it returns a view.

Fix: call `contiguous()` before the launch.
"""

import torch
import triton
import triton.language as tl

RANKS = 4


@triton.jit
def copy(source: tl.tensor, target: tl.tensor, SIZE: tl.constexpr) -> None:
    offsets = tl.arange(0, SIZE)
    tl.store(target + offsets, tl.load(source + offsets))


def run(fixed: bool, experts: int) -> None:
    counts = torch.arange(RANKS * RANKS * experts, device="cuda").view(RANKS, RANKS, experts)
    ours = counts[:, 0, :].t().reshape(-1)
    seen = torch.zeros(len(ours), dtype=ours.dtype, device="cuda")
    copy[(1,)](ours.contiguous() if fixed else ours, seen, len(ours))
    assert seen.equal(ours), "the kernel read the gaps"
