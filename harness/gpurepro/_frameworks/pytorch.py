"""The adapter for PyTorch, which follows the driver's current context."""

from collections.abc import Iterator
from typing import Any

from gpurepro._frameworks.adapter import Framework
from gpurepro._frameworks.pool_stop import CAPTURE


def _bytes_in_use(torch: Any, device: int) -> int:
    return int(torch.cuda.memory_allocated(device)) if torch.cuda.is_initialized() else 0


def _cached_blocks(torch: Any, device: int) -> Iterator[tuple[int, int]]:
    if not torch.cuda.is_initialized() or torch.cuda.get_allocator_backend() != "native":
        return
    for segment in torch.cuda.memory_snapshot():
        # A graph keeps using the free blocks of its private pool.
        if segment["device"] == device and tuple(segment.get("segment_pool_id", ())) == (0, 0):
            address = segment["address"]
            for block in segment["blocks"]:
                if block["state"] == "inactive":
                    yield address, block["size"]
                address += block["size"]


PYTORCH = Framework(
    "torch",
    forks=True,
    pool_off_variables={"PYTORCH_NO_CUDA_MEMORY_CACHING": "1"},
    needs_pool={
        "cuda.CUDAGraph.capture_begin": CAPTURE,
        "cuda.MemPool.__init__": "torch.cuda.MemPool",
        "UntypedStorage._share_cuda_": "sharing a tensor between processes",
    },
    bytes_in_use=_bytes_in_use,
    is_capturing=lambda torch: torch.cuda.is_current_stream_capturing(),
    cached_blocks=_cached_blocks,
)
