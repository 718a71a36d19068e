"""A training loop inside one autocast block, whose forward pass never sees the new weights.

Symptom: the loss is flat, although the optimiser changes the weights.

Mechanism: autocast keeps the half-precision copy of each weight until its outermost block ends, and
does not notice a change in place.

Fix: enter autocast for each forward pass, not round the loop.
"""

import contextlib

import torch

STEPS = 3


def run(fixed: bool) -> None:
    layer = torch.nn.Linear(8, 1, bias=False, device="cuda")
    torch.nn.init.ones_(layer.weight)
    optimiser, batch = torch.optim.SGD(layer.parameters(), 0.25), torch.ones(1, 8, device="cuda")
    losses = []
    with contextlib.nullcontext() if fixed else torch.autocast("cuda"):
        for _ in range(STEPS):
            with torch.autocast("cuda"):
                loss = layer(batch).sum()
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            losses.append(loss.item())
    assert losses == [8, 6, 4], "the loss did not follow the weights"
