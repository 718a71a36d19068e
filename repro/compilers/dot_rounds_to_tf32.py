"""A product of float32 matrices that keeps only ten bits of each input.

Symptom: a Triton matrix product differs from PyTorch's in the third digit.

Mechanism: on a GPU with tensor cores for it, `tl.dot` converts float32 inputs to TF32 by default.
PyTorch's own product does not.

Fix: pass `input_precision="ieee"`.
"""

from unittest import SkipTest

import torch
import triton
import triton.language as tl

SIDE = 32


@triton.jit
def multiply(
    left: tl.tensor, right: tl.tensor, out: tl.tensor, SIDE: tl.constexpr, PRECISION: tl.constexpr
) -> None:
    offsets = tl.arange(0, SIDE)[:, None] * SIDE + tl.arange(0, SIDE)[None, :]
    product = tl.dot(tl.load(left + offsets), tl.load(right + offsets), input_precision=PRECISION)
    tl.store(out + offsets, product)


def run(fixed: bool) -> None:
    if torch.cuda.get_device_capability() < (8, 0):
        raise SkipTest("needs a GPU with TF32")
    left = torch.full((SIDE, SIDE), 1 + 2**-16, device="cuda")
    identity, out = torch.eye(SIDE, device="cuda"), torch.zeros_like(left)
    multiply[(1,)](left, identity, out, SIDE, "ieee" if fixed else None)
    assert out.equal(left), "multiplying by the identity changed the matrix"
