"""A compiler that takes a run of negative quotients to be equal.

Symptom: a few results of an integer division are off by one, with no error.

Mechanism: Triton's analysis knows that 32 consecutive numbers from a multiple of 32 have one
quotient by 32, so a thread computes it once for all its elements. But the division rounds towards
zero, so -64 gives -2 and -63 gives -1.

Fix: divide the absolute value, and restore the sign.
"""

import torch
import triton
import triton.language as tl

SIZE, GROUP = 128, 32


@triton.jit
def divide(
    out: tl.tensor,
    START: tl.constexpr,
    SIZE: tl.constexpr,
    GROUP: tl.constexpr,
    FIXED: tl.constexpr,
) -> None:
    offsets = tl.arange(0, SIZE)
    numbers = offsets + START
    quotients = numbers // GROUP
    if FIXED:
        quotients = tl.where(numbers < 0, -1, 1) * (tl.abs(numbers) // GROUP)
    tl.store(out + offsets, quotients)


def run(fixed: bool, start: int) -> None:
    out = torch.zeros(SIZE, dtype=torch.int32, device="cuda")
    divide[(1,)](out, start, SIZE, GROUP, fixed, num_warps=1)  # four elements for each thread
    wanted = [int(number / GROUP) for number in range(start, start + SIZE)]
    assert out.tolist() == wanted, "some quotients are their neighbour's"
