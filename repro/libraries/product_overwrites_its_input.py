"""A matrix product whose output is one of its inputs.

Symptom: the result is right for small matrices, and wrong for large ones.

Mechanism: each block of threads reads whole rows, and writes a part of them. While all blocks fit
on the GPU at once, they have read before any writes. Later blocks read what earlier ones wrote.

Fix: write the product to memory of its own.
"""

import torch

SIDE = 4096


def run(fixed: bool) -> None:
    matrix = (torch.arange(SIDE, device="cuda") % 251).float().repeat(SIDE, 1)
    wanted, reversal = matrix.flip(1), torch.eye(SIDE, device="cuda").flip(1)
    product = torch.mm(matrix, reversal, out=torch.empty_like(matrix) if fixed else matrix)
    assert product.equal(wanted), "the product read its own output"
