"""A kernel that stops compiling when one of its arguments happens to be 1.

Symptom: a kernel that has worked for every other stride fails with "no attribute 'to'".

Mechanism: Triton compiles a version of its own for an integer argument that equals 1. There the
argument is a constant, which lacks a tensor's methods.

Fix: name the argument in `do_not_specialize`.
"""

import torch
import triton
import triton.language as tl

SIZE = 16


def gather(values: tl.tensor, out: tl.tensor, stride: tl.tensor, SIZE: tl.constexpr) -> None:
    offsets = tl.arange(0, SIZE)
    tl.store(out + offsets, tl.load(values + offsets * stride.to(tl.int64)))


def run(fixed: bool, stride: int) -> None:
    kernel = triton.jit(gather, do_not_specialize=["stride"] if fixed else [])
    values = torch.arange(SIZE * stride, device="cuda")
    out = torch.zeros_like(values[:SIZE])
    kernel[(1,)](values, out, stride, SIZE)
    assert out.equal(values[::stride])
