"""A prefetched batch that is used without waiting for its upload.

Kind: race between streams.

Symptom: now and then a step sees the contents of an earlier batch, with no error.

Mechanism: the next batch is uploaded on a side stream, and nothing orders the default stream after
it. The upload has a whole step in which to finish, so it nearly always does.

Fix: the default stream waits for the side stream before it takes the batch.
"""

import sys

import torch

STEPS, SIZE = 6, 1024


def run(fixed: bool) -> None:
    compute, copier = torch.cuda.current_stream(), torch.cuda.Stream()
    batches = [torch.full((SIZE,), step + 1.0).pin_memory() for step in range(STEPS + 1)]

    def prefetch(step: int) -> torch.Tensor:
        with torch.cuda.stream(copier):
            return batches[step].to("cuda", non_blocking=True)  # race

    upcoming = prefetch(0)
    for step in range(STEPS):
        if fixed:
            compute.wait_stream(copier)
        batch, upcoming = upcoming, prefetch(step + 1)
        batch.record_stream(compute)
        loss = batch.sum()  # race
        assert loss.item() == SIZE * (step + 1), "the step did not see its batch"
    copier.synchronize()


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
