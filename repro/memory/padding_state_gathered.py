"""A decoding kernel that gathers a state for each row, even for padding rows, whose index is -1.

Kind: access out of bounds.

This is an analogue: the reported kernel is not written in Triton.

Symptom: none while another tensor lies before the states, since padding rows are thrown away.

Mechanism: a kernel does not wrap a negative index round, so it reads the row before the first.

Fix: clamp the indices at 0.
"""

import sys

import torch
import triton
import triton.language as tl

STATES, WIDTH = 8, 64


@triton.jit
def gather(states: tl.tensor, indices: tl.tensor, out: tl.tensor, WIDTH: tl.constexpr) -> None:
    row, columns = tl.program_id(0), tl.arange(0, WIDTH)
    state = tl.load(states + tl.load(indices + row) * WIDTH + columns)
    tl.store(out + row * WIDTH + columns, state)


def run(fixed: bool) -> None:
    on_host = torch.arange(STATES * WIDTH, dtype=torch.float32).view(STATES, WIDTH)
    indices = torch.tensor([5, 2, 7, -1], device="cuda")
    states, out = on_host.to("cuda"), torch.zeros(len(indices), WIDTH, device="cuda")
    if fixed:
        indices = indices.clamp(min=0)
    gather[(len(indices),)](states, indices, out, WIDTH)
    assert out.cpu()[:3].equal(on_host[[5, 2, 7]])


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
