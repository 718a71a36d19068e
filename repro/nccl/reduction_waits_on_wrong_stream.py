"""A gradient reduction that waits for the default stream, when the gradient comes from another.

Kind: race between streams.

Symptom: random layers of a sharded model get NaN or stale gradients.

Mechanism: a backward operation runs on the stream of its forward operation. The reduction stream
waits for the default stream, so the collective may read a gradient that is not yet written.

Fix: wait for the current stream.
"""

import sys

import torch
import torch.distributed as dist

from repro import process_group

RANKS = 2
STEPS, SIZE = 4, 1024


def run(fixed: bool) -> None:
    backward, reduction = torch.cuda.Stream(), torch.cuda.Stream()
    gradient = torch.zeros(SIZE, device="cuda")
    torch.cuda.synchronize()
    for step in range(STEPS):
        with torch.cuda.stream(backward):
            gradient.fill_(step + 1.0)  # race
            producer = torch.cuda.default_stream()
            if fixed:
                producer = torch.cuda.current_stream()
            reduction.wait_stream(producer)
        with torch.cuda.stream(reduction):
            dist.all_reduce(gradient)  # race
        torch.cuda.synchronize()
        wanted = torch.full((SIZE,), dist.get_world_size() * (step + 1.0))
        assert gradient.cpu().equal(wanted), "a stale gradient was reduced"


if __name__ == "__main__":
    process_group.join_as_launched()
    run(fixed="--fixed" in sys.argv)
