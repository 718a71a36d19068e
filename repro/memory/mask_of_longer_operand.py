"""A Triton load that is masked by the length of another, longer operand.

Kind: access out of bounds.

Symptom: none here, since the extra values meet zeros. In the report they reached the output.

Mechanism: one length masks both loads, and only the padded operand is that long. The rest of the
other load falls in the caching allocator's own block.

Fix: mask each load by its own operand's length.
"""

import sys

import torch
import triton
import triton.language as tl

SIZE, PADDED = 100, 120


@triton.jit
def weighted_sum(
    values: tl.tensor,
    weights: tl.tensor,
    out: tl.tensor,
    value_count: tl.tensor,
    weight_count: tl.tensor,
    BLOCK: tl.constexpr,
) -> None:
    offsets = tl.arange(0, BLOCK)
    value = tl.load(values + offsets, mask=offsets < value_count, other=0)
    weight = tl.load(weights + offsets, mask=offsets < weight_count, other=0)
    tl.store(out, tl.sum(value * weight))


def run(fixed: bool) -> None:
    values = torch.tensor([2] * SIZE + [0] * (PADDED - SIZE), dtype=torch.int32, device="cuda")
    weights = torch.full((SIZE,), 3, dtype=torch.int32, device="cuda")
    out = torch.zeros(1, dtype=torch.int32, device="cuda")
    weight_count = len(weights) if fixed else len(values)
    weighted_sum[(1,)](values, weights, out, len(values), weight_count, BLOCK=128)
    assert out.item() == 6 * SIZE


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
