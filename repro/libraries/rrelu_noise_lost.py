"""An operator that writes one of its outputs into a temporary copy.

Symptom: RReLU's noise tensor stays as it was, so a backward pass would use the wrong slopes.

Mechanism: the CUDA kernel needs dense memory, so it is given `noise.contiguous()`. For a strided
tensor that is a copy, which nothing copies back.

Fix: pass a contiguous tensor for the noise.
"""

import torch

SIDE = 16


def run(fixed: bool) -> None:
    inputs = -torch.ones(SIDE, SIDE, device="cuda")
    noise = torch.zeros(SIDE, SIDE, device="cuda").t()
    if fixed:
        noise = noise.contiguous()
    try:
        outputs = torch.ops.aten.rrelu_with_noise(inputs, noise, 0.25, 0.5, True)
    except RuntimeError as error:
        if noise.is_contiguous() or "contiguous" not in str(error):
            raise
        return  # the proposed fix refuses such a tensor
    assert outputs.equal(inputs * noise), "the noise was not written"
