"""The adapter for CuPy."""

from typing import Any

from gpurepro._frameworks.adapter import Framework
from gpurepro._frameworks.pool_stop import CAPTURE


def _use_device(cupy: Any, device: int) -> None:
    cupy.cuda.Device(device).use()
    cupy.cuda.runtime.free(0)  # starts its runtime now, so that the cost is not the body's


CUPY = Framework(
    "cupy",
    siblings=("cupyx", "cupy_backends"),
    safe_imports=("cupy", "cupyx"),  # the first reduction imports cupyx, and SciPy with it
    is_emulated=True,
    pool_off_statement="cupy.cuda.set_allocator(None)",
    # A graph would go on using the temporary arrays that were freed while it was captured.
    needs_pool={"cuda.stream._BaseStream.begin_capture": CAPTURE},
    use_device=_use_device,
    is_capturing=lambda cupy: bool(cupy.cuda.get_current_stream().is_capturing()),
    bytes_in_use=lambda cupy, device: int(cupy.get_default_memory_pool().used_bytes()),
)
