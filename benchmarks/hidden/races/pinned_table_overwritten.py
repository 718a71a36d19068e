"""A pinned block table that the scheduler refills before its upload has run.

Symptom: under load, attention reads the cache blocks of another batch.

Mechanism: the host runs a step ahead of the GPU, and stages every step's table in one pinned
buffer. An asynchronous upload reads that buffer when its turn comes, not when it is queued.

Fix: stage each table in a new pinned buffer, which PyTorch keeps until the upload is done.

Kind: pinned buffer
Report: https://github.com/NVIDIA/TensorRT-LLM/pull/15546
"""

import sys

import torch

STEPS, BLOCKS = 6, 1024


def schedule(step: int) -> torch.Tensor:
    return torch.tensor([(step + 7 * request) % BLOCKS for request in range(BLOCKS)])


def run(fixed: bool) -> None:
    cache = torch.arange(BLOCKS, device="cuda")
    table = torch.zeros(BLOCKS, dtype=torch.int64, device="cuda")
    staging = torch.zeros(BLOCKS, dtype=torch.int64).pin_memory()
    outputs = []
    for step in range(STEPS):
        if fixed:
            staging = torch.zeros(BLOCKS, dtype=torch.int64).pin_memory()
        staging.copy_(schedule(step))  # race
        table.copy_(staging, non_blocking=True)  # race
        outputs.append(cache[table])
    for step, output in enumerate(outputs):
        assert output.cpu().equal(schedule(step)), "the step read another batch's blocks"


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
