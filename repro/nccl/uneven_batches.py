"""Data-parallel ranks with different numbers of batches.

Symptom: training stops for ever at the end of an epoch.

Mechanism: every backward pass reduces the gradients over all ranks. The rank with a batch more
waits for a rank that has already left the loop.

Fix: train inside `DistributedDataParallel.join`, with which a finished rank still takes part.
"""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

import torch

if TYPE_CHECKING:
    from gpurepro import Rank

BATCHES = 3


def run(rank: Rank, fixed: bool) -> None:
    model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(8, 1, device="cuda"))

    def train(batches: int) -> None:
        for _ in range(batches):
            model(torch.ones(1, 8, device="cuda")).sum().backward()
            torch.cuda.synchronize()

    train(BATCHES)  # shows that the ranks can talk, so a hang after it is the bug's
    rank.barrier()
    rank.deadline(5)
    with model.join() if fixed else contextlib.nullcontext():
        train(BATCHES + rank.index)
    rank.barrier()
    rank.deadline(30)
    assert all(each.grad.isfinite().all() for each in model.parameters())
