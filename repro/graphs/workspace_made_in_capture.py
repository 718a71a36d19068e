"""A cached buffer that is first allocated during a capture.

Symptom: a buffer that should keep its contents between calls is overwritten by every replay.

Mechanism: during a capture, a new tensor can take the block of a temporary that was just freed.
That is safe for what lives inside the graph. But each replay writes the temporary again, and the
cached buffer is meant to outlast it.

Fix: allocate the buffer before the capture.
"""

import functools

import torch

SIZE = 1024


def run(fixed: bool) -> None:
    @functools.cache
    def counters() -> torch.Tensor:
        return torch.empty(SIZE, device="cuda")

    inputs, graph = torch.ones(SIZE, device="cuda"), torch.cuda.CUDAGraph()
    output = (inputs * 2).add(1)  # loads the kernels
    if fixed:
        counters()
    with torch.cuda.graph(graph):
        torch.add(inputs * 2, 1, out=output)
        counters().add_(1)
    counters().zero_()
    graph.replay()
    assert counters().eq(1).all(), "a temporary overwrote the counters"
