"""A bucket that two streams fill, and whose reader waits only for the last of them.

Kind: race between streams.

This is an analogue: Triton kernels fill the bucket, and a sum stands for the collective.

Symptom: the loss is NaN from the first step, once gradient hooks run on several streams.

Mechanism: each hook copies its gradient into the bucket on its own stream. The hook that completes
the bucket makes the reduction wait for the current stream, which is only its own.

Fix: remember every stream that wrote to the bucket, and wait for them all.
"""

import sys

import torch
import triton
import triton.language as tl

STEPS, SIZE = 6, 1024


@triton.jit
def pack(gradient: tl.tensor, slot: tl.tensor, scale: tl.tensor, BLOCK: tl.constexpr) -> None:
    offsets = tl.arange(0, BLOCK)
    tl.store(slot + offsets, scale * tl.load(gradient + offsets))


def run(fixed: bool) -> None:
    writers, reduction = [torch.cuda.Stream(), torch.cuda.Stream()], torch.cuda.Stream()
    gradient, bucket = torch.ones(SIZE, device="cuda"), torch.zeros(2, SIZE, device="cuda")
    torch.cuda.synchronize()
    for step in range(STEPS):
        for slot, writer in enumerate(writers):
            with torch.cuda.stream(writer):
                pack[(1,)](gradient, bucket[slot], step + 1.0, BLOCK=SIZE)  # race
        for writer in writers if fixed else writers[-1:]:
            reduction.wait_stream(writer)
        with torch.cuda.stream(reduction):
            total = bucket.sum()  # race
            assert total.item() == 2 * SIZE * (step + 1), "the bucket was reduced half full"


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
