"""The adapter for PyTorch, which follows the driver's current context."""

from typing import Any

from gpurepro._frameworks.adapter import Framework


def _bytes_in_use(torch: Any, device: int) -> int:
    return int(torch.cuda.memory_allocated(device)) if torch.cuda.is_initialized() else 0


PYTORCH = Framework(
    "torch",
    pool_off_variables={"PYTORCH_NO_CUDA_MEMORY_CACHING": "1"},
    bytes_in_use=_bytes_in_use,
)
