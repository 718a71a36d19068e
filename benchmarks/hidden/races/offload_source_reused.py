"""A tensor whose memory is reused while a side stream still has to copy it to the host.

Symptom: offloaded values come back as another tensor's, and training drifts into NaN.

Mechanism: the caching allocator knows only the stream that made the tensor. Once the tensor is
dropped, that stream's next allocation takes the block, whether or not the copy has run.

Fix: tell the allocator about the side stream, with `record_stream`.

Kind: allocator reuse
Report: https://github.com/meta-pytorch/torchrec/pull/4218
"""

import sys

import torch

STEPS, SIZE = 6, 1024


def run(fixed: bool) -> None:
    compute, copier = torch.cuda.current_stream(), torch.cuda.Stream()
    stash = [torch.zeros(SIZE).pin_memory() for _ in range(STEPS)]

    def forward(step: int) -> float:
        activations = torch.full((SIZE,), step + 1.0, device="cuda")  # race
        copier.wait_stream(compute)
        with torch.cuda.stream(copier):
            stash[step].copy_(activations, non_blocking=True)  # race
        if fixed:
            activations.record_stream(copier)
        return float(activations.sum())

    losses = [forward(step) for step in range(STEPS)]
    copier.synchronize()
    assert [float(saved.sum()) for saved in stash] == losses, "the stash has another step's values"


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
