"""An attention kernel that gives its padding a score of 0, not minus infinity.

Symptom: training goes to NaN at certain sequence lengths, and only in the queries' gradient.

Mechanism: with an explicit mask and a length of 64 more than a multiple of 128, half of cuDNN's
last tile of keys is padding. If all of a row's real scores are below about -89, the padding's
weight overflows, and infinity times a key of zero is NaN.

Fix: choose another of PyTorch's attention backends.
"""

from unittest import SkipTest

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

WIDTH, SCORE = 64, -128


def run(fixed: bool, length: int) -> None:
    if torch.cuda.get_device_capability() != (9, 0):
        raise SkipTest("needs a GPU of compute capability 9.0")
    shape = (3, 1, 1, length, WIDTH)
    queries, keys, values = torch.rand(shape, device="cuda", dtype=torch.bfloat16) / 8
    queries[..., 0], keys[..., 0] = 1, SCORE * WIDTH**0.5
    inputs = [each.clone().requires_grad_() for each in (queries, keys, values)]
    mask = torch.ones(1, 1, length, length, dtype=torch.bool, device="cuda")
    with sdpa_kernel(SDPBackend.EFFICIENT_ATTENTION if fixed else SDPBackend.CUDNN_ATTENTION):
        output = torch.nn.functional.scaled_dot_product_attention(*inputs, attn_mask=mask)
    output.backward(torch.rand_like(output))
    assert inputs[0].grad.isfinite().all(), "the queries' gradient is NaN"
