"""One graph, with one set of static buffers, that two streams replay.

Kind: race between streams.

Symptom: a request sometimes gets the output of another.

Mechanism: the callers take turns on the host, but each only queues its work: fill the input,
replay, copy the output. Nothing stops the next caller's stream from using the buffers meanwhile.

Fix: record an event after the output is copied, and make the next caller wait for it.
"""

import sys

import torch

STEPS, SIZE = 6, 1024


class Encoder:
    def __init__(self) -> None:
        self.input = torch.zeros(SIZE, device="cuda")
        self.output = self.input * 2
        self.graph, self.released = torch.cuda.CUDAGraph(), torch.cuda.Event()
        with torch.cuda.graph(self.graph):
            torch.mul(self.input, 2, out=self.output)

    def encode(self, request: torch.Tensor, fixed: bool) -> torch.Tensor:
        if fixed:
            self.released.wait()
        self.input.copy_(request)  # race
        self.graph.replay()  # race
        encoded = self.output.clone()  # race
        if fixed:
            self.released.record()
        return encoded


def run(fixed: bool) -> None:
    encoder, streams = Encoder(), [torch.cuda.Stream(), torch.cuda.Stream()]
    requests = [torch.full((SIZE,), step + 1.0, device="cuda") for step in range(STEPS)]
    torch.cuda.synchronize()
    replies = []
    for step, request in enumerate(requests):
        with torch.cuda.stream(streams[step % 2]):
            replies.append(encoder.encode(request, fixed))
    torch.cuda.synchronize()
    for request, reply in zip(requests, replies, strict=True):
        assert reply.equal(request * 2), "the reply is for another request"


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
