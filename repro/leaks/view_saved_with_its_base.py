"""A custom autograd function that saves a view of its own output.

Symptom: each forward pass that no backward pass follows leaves its output on the GPU.

Mechanism: the output holds its backward node, the node holds the saved view, and the view holds the
output as its base. That cycle is in C++, where Python's garbage collector cannot see it.

Fix: save the output itself, which autograd stores without a cycle, and take the view later.
"""

from typing import Any

import torch

ROWS, WIDTH = 1024, 1024


class Exponential(torch.autograd.Function):  # type: ignore[misc]
    """Only its first row depends on the input."""

    @staticmethod
    def forward(context: Any, row: torch.Tensor, fixed: bool) -> torch.Tensor:
        output = row.new_ones(ROWS, WIDTH)
        output[0] = row.exp()
        context.save_for_backward(output if fixed else output[:1])
        return output

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        (saved,) = context.saved_tensors
        return gradient[0] * saved[0], None


def run(fixed: bool) -> None:
    row = torch.zeros(WIDTH, device="cuda", requires_grad=True)
    assert Exponential.apply(row, fixed).eq(1).all()
