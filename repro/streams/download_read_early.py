"""A non-blocking download that the host reads without waiting.

Kind: race between streams.

Symptom: a logged value is sometimes zero, or that of an earlier step.

Mechanism: `to("cpu", non_blocking=True)` returns a pinned tensor that is filled later. Loading the
next batch takes the host longer than the copy takes the GPU, so the value is usually there.

Fix: synchronise the stream before reading.
"""

import sys

import torch

STEPS, SIZE = 6, 1 << 15


def load_batch(step: int) -> torch.Tensor:
    return torch.randint(100, (SIZE,), generator=torch.Generator().manual_seed(step))


def run(fixed: bool) -> None:
    batch = load_batch(0)
    for step in range(STEPS):
        on_device = batch.to("cuda")
        loss = on_device.sum()
        logged = loss.to("cpu", non_blocking=True)  # race
        wanted, batch = int(batch.sum()), load_batch(step + 1)
        if fixed:
            torch.cuda.current_stream().synchronize()
        assert int(logged) == wanted, "the loss was read before it arrived"  # race


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
