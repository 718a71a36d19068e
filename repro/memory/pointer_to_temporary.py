"""A table of pointers, one of which is to a contiguous copy that nobody keeps.

Kind: use after free.

This is an analogue: the reported kernel is a grouped matrix product in C++.

Symptom: none until something else is allocated between making the table and the launch.

Mechanism: `contiguous()` copies a transposed matrix, and the copy is freed once its address has
been taken. The caching allocator keeps the block mapped, with its contents.

Fix: keep the copies until the kernel has been launched.
"""

import sys

import torch
import triton
import triton.language as tl

SIDE = 16


@triton.jit
def stack(table: tl.tensor, out: tl.tensor, BLOCK: tl.constexpr) -> None:
    group, offsets = tl.program_id(0), tl.arange(0, BLOCK)
    matrix = tl.load(table + group).to(tl.pointer_type(tl.float32))
    tl.store(out + group * BLOCK + offsets, tl.load(matrix + offsets))


def run(fixed: bool) -> None:
    on_host = torch.arange(SIDE * SIDE, dtype=torch.float32).view(SIDE, SIDE)
    matrix, out = on_host.to("cuda"), torch.zeros(2, SIDE, SIDE, device="cuda")
    table = torch.zeros(2, dtype=torch.int64, device="cuda")
    matrices = [matrix, matrix.T]
    if fixed:
        matrices = [each.contiguous() for each in matrices]
    table.copy_(torch.tensor([each.contiguous().data_ptr() for each in matrices]))
    stack[(2,)](table, out, BLOCK=SIDE * SIDE)
    assert out.cpu().equal(torch.stack([on_host, on_host.T]))


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
