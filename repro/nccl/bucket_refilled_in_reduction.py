"""A gradient bucket that is refilled while its reduction is still to run.

Kind: race between streams.

Symptom: with overlapped communication, two identical runs give different losses.

Mechanism: the reduction stream waits for the backward pass, but the backward pass never waits for
the reduction. That works while communication is the quicker of the two. This program has one rank,
because ranks that share a card communicate so slowly that the race would not hide.

Fix: the compute stream waits for the reduction stream too, before it returns to a bucket.
"""

import sys

import torch
import torch.distributed as dist

from repro import process_group

RANKS = 1
STEPS, LAYERS, SIZE = 3, 4, 1024


def run(fixed: bool) -> None:
    ranks = dist.get_world_size()
    compute, reduction = torch.cuda.current_stream(), torch.cuda.Stream()
    buckets = [torch.zeros(ranks * SIZE, device="cuda") for _ in range(2)]
    shards = [torch.zeros(SIZE, device="cuda") for _ in range(LAYERS)]
    for step in range(STEPS):
        gradients = [step * LAYERS + layer + 1.0 for layer in range(LAYERS)]
        for layer, gradient in enumerate(gradients):
            bucket = buckets[layer % 2]
            bucket.fill_(gradient)  # race
            reduction.wait_stream(compute)
            if fixed:
                compute.wait_stream(reduction)
            with torch.cuda.stream(reduction):
                dist.reduce_scatter_tensor(shards[layer], bucket)  # race
        compute.wait_stream(reduction)
        reduced = [float(shard.mean()) / ranks for shard in shards]
        assert reduced == gradients, "a layer got another's gradient"


if __name__ == "__main__":
    process_group.join_as_launched()
    run(fixed="--fixed" in sys.argv)
