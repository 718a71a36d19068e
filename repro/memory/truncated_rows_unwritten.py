"""A backward pass that writes no gradient for the rows that the forward pass cut off.

This is an analogue: slices stand for the reported kernel.

Symptom: training drifts into NaN after some hundreds of steps.

Mechanism: the gradient comes from `torch.empty`, and only the rows up to the longest allowed length
are filled. The rest should be zero, and in memory that is new to the process they are.

Fix: make the gradient with `torch.zeros`.
"""

import sys

import torch

LENGTHS, LONGEST, WIDTH = (3, 7, 4), 5, 32


def run(fixed: bool) -> None:
    packed = torch.ones(len(LENGTHS), LONGEST, WIDTH, device="cuda")
    gradient = (torch.zeros if fixed else torch.empty)(sum(LENGTHS), WIDTH, device="cuda")
    kept = [min(length, LONGEST) for length in LENGTHS]
    for segment, rows in enumerate(gradient.split(LENGTHS)):
        rows[: kept[segment]] = packed[segment, : kept[segment]]
    assert gradient.sum().item() == sum(kept) * WIDTH, "a truncated row has a gradient"


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
