"""Attention over a whole cache block, whose unwritten tail is masked with minus infinity.

Symptom: now and then the whole output is NaN, and the model produces garbage.

Mechanism: the cache comes from `torch.empty`. The mask hides any finite score, but NaN plus minus
infinity is NaN, so the result depends on what the memory held before.

Fix: make the cache with `torch.zeros`.
"""

import sys

import torch

SLOTS, TOKENS, WIDTH = 16, 10, 32


def run(fixed: bool) -> None:
    keys, values = (torch.zeros if fixed else torch.empty)(2, SLOTS, WIDTH, device="cuda")
    keys[:TOKENS], values[:TOKENS] = 0.5, 3.0
    query, mask = torch.ones(WIDTH, device="cuda"), torch.zeros(SLOTS, device="cuda")
    mask[TOKENS:] = -torch.inf
    weights = ((keys * query).sum(1) + mask).softmax(0)
    output = (weights[:, None] * values).sum(0)
    torch.testing.assert_close(output.cpu(), torch.full((WIDTH,), 3.0))


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
