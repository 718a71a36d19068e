"""A Triton kernel that is always launched on the stream that was current when it was loaded.

Kind: race between streams.

Symptom: compiled code gives wrong values inside `torch.cuda.stream`, and right ones outside it.

Mechanism: the wrapper looked the stream up once. Its kernel goes to the default stream, while the
operations before and after it go to the caller's.

Fix: look the stream up at each call.
"""

import sys

import torch
import triton
import triton.language as tl

STEPS, SIZE = 6, 1024


@triton.jit
def double(source: tl.tensor, target: tl.tensor, BLOCK: tl.constexpr) -> None:
    offsets = tl.arange(0, BLOCK)
    tl.store(target + offsets, 2 * tl.load(source + offsets))


class Wrapper:
    def __init__(self) -> None:
        self.stream = torch.cuda.current_stream()

    def call(self, inputs: torch.Tensor, fixed: bool) -> torch.Tensor:
        outputs = torch.empty_like(inputs)
        if fixed:
            self.stream = torch.cuda.current_stream()
        with torch.cuda.stream(self.stream):
            double[(1,)](inputs, outputs, BLOCK=SIZE)  # race
        return outputs


def run(fixed: bool) -> None:
    wrapper = Wrapper()
    with torch.cuda.stream(torch.cuda.Stream()):
        for step in range(STEPS):
            inputs = torch.full((SIZE,), step + 1.0, device="cuda")  # race
            outputs = wrapper.call(inputs, fixed)
            loss = outputs.sum()  # race
            assert loss.item() == 2 * SIZE * (step + 1), "the kernel ran out of turn"


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
