"""A cuBLAS workspace for every stream that has ever multiplied.

Symptom: memory stays allocated after every tensor is gone, and `empty_cache` does not return it.

Mechanism: PyTorch gives cuBLAS a workspace of up to 32 MiB for each stream, and keeps it. A program
that makes a stream for each request pays that for every stream of PyTorch's pool.

Fix: keep one stream, and use it again.
"""

import functools

import torch


@functools.cache
def the_stream() -> torch.cuda.Stream:
    return torch.cuda.Stream()


def run(fixed: bool) -> None:
    with torch.cuda.stream(the_stream() if fixed else torch.cuda.Stream()):
        matrix = torch.ones(8, 8, device="cuda")
        assert (matrix @ matrix).eq(8).all()
