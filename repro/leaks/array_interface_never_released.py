"""A conversion from another GPU library that keeps a reference to what it was told.

Symptom: host memory grows steadily in a loop that calls `torch.as_tensor` on CuPy arrays.

Mechanism: PyTorch takes a reference to each value of `__cuda_array_interface__`, and never drops
it. CuPy makes new values for each call, so none of them is ever freed.

Fix: convert with `torch.from_dlpack`.
"""

import sys
from typing import Any

import torch

CALLS = 100


class Foreign:
    """Stands for another library's array."""

    def __init__(self, tensor: torch.Tensor) -> None:
        self.__cuda_array_interface__: dict[str, Any] = tensor.__cuda_array_interface__
        self.__dlpack__, self.__dlpack_device__ = tensor.__dlpack__, tensor.__dlpack_device__


def run(fixed: bool) -> None:
    array = Foreign(torch.ones(4, device="cuda"))
    address = array.__cuda_array_interface__["data"]
    before = sys.getrefcount(address)
    for _ in range(CALLS):
        tensor = torch.from_dlpack(array) if fixed else torch.as_tensor(array, device="cuda")
        assert tensor.data_ptr() == address[0]
    kept = sys.getrefcount(address) - before
    assert kept == 0, f"{kept} references were kept"
