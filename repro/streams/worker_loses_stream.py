"""A worker thread that does not inherit its caller's stream.

Kind: race between streams.

Symptom: a data-parallel module gives wrong values, but only when it is called on a side stream.

Mechanism: the current stream belongs to a thread. The worker starts on the default stream, which is
not ordered against the caller's non-blocking one. The slow handover to a thread hides that.

Fix: pass the caller's stream to the worker.
"""

import sys
from concurrent.futures import ThreadPoolExecutor

import torch

STEPS, SIZE = 6, 1024


def run(fixed: bool) -> None:
    stream = torch.cuda.Stream()

    def replica(inputs: torch.Tensor) -> torch.Tensor:
        if fixed:
            torch.cuda.set_stream(stream)
        return inputs * 2  # race

    with ThreadPoolExecutor(1) as worker, torch.cuda.stream(stream):
        for step in range(STEPS):
            inputs = torch.full((SIZE,), step + 1.0, device="cuda")  # race
            outputs = worker.submit(replica, inputs).result()
            loss = outputs.sum()  # race
            assert loss.item() == 2 * SIZE * (step + 1), "the replica ran out of turn"


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
