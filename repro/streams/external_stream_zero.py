"""A wrapper round the default stream's handle that is another stream.

Kind: race between streams.

Symptom: work that is meant to follow another library's kernel on stream 0 runs before it.

Mechanism: `ExternalStream` takes a handle of 0 to mean that none was given, and hands out a stream
from PyTorch's pool. That one is not ordered against the default stream.

Fix: wrap the handle with `torch.cuda.get_stream_from_external`.
"""

from unittest import SkipTest

import torch

STEPS, SIZE = 6, 1024


def run(fixed: bool) -> None:
    if not hasattr(torch.cuda, "get_stream_from_external"):
        raise SkipTest("needs PyTorch 2.7")
    handle = torch.cuda.default_stream().cuda_stream
    wrap = torch.cuda.get_stream_from_external if fixed else torch.cuda.ExternalStream
    values = torch.zeros(SIZE, device="cuda")
    for step in range(STEPS):
        values.fill_(step + 1)  # stands for the other library's kernel
        with torch.cuda.stream(wrap(handle)):
            assert values.sum().item() == SIZE * (step + 1), "the sum ran ahead of stream 0"
