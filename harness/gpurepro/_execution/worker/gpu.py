"""The few calls that a worker itself makes to the GPU, real or emulated.

cuda-bindings is imported late, because host-only trials do without it.
"""

import ctypes
import gc
import os
from collections.abc import Iterator
from typing import Any

from gpurepro import _frameworks

_NOT_INITIALIZED = 3
_CONTEXT_GONE = (201, 709)  # a body may destroy or reset its context


class DriverError(RuntimeError):
    def __init__(self, call: str, status: Any) -> None:
        super().__init__(f"{status.name} surfaced outside the body")
        self.call, self.status = call, status


def _driver(call: str, *arguments: object, allow: tuple[int, ...] = ()) -> list[Any]:
    from cuda.bindings import driver

    status, *results = getattr(driver, call)(*arguments)
    if status != 0 and int(status) not in allow:
        raise DriverError(call, status)
    return list(results)


def activate(ordinal: int) -> None:
    """Make the device's primary context now, so that its cost is not the body's."""
    for framework, package in _frameworks.imported():
        if framework.use_device:
            return framework.use_device(package, ordinal)
    _driver("cuInit", 0)
    (device,) = _driver("cuDeviceGet", ordinal)
    _driver("cuCtxSetCurrent", *_driver("cuDevicePrimaryCtxRetain", device))


def is_started() -> bool:
    from cuda.bindings import driver

    return bool(driver.cuCtxGetCurrent()[0] != _NOT_INITIALIZED)


def synchronize_current() -> None:
    _driver("cuCtxSynchronize", allow=_CONTEXT_GONE)


def _each_active_device() -> Iterator[int]:
    """Make each context that this process has current in turn, without creating any."""
    (current,) = _driver("cuCtxGetCurrent")
    for ordinal in range(_driver("cuDeviceGetCount")[0]):
        (device,) = _driver("cuDeviceGet", ordinal)
        _, active = _driver("cuDevicePrimaryCtxGetState", device)
        if active:
            _driver("cuCtxSetCurrent", *_driver("cuDevicePrimaryCtxRetain", device))
            yield ordinal
            _driver("cuDevicePrimaryCtxRelease", device)
    _driver("cuCtxSetCurrent", current, allow=_CONTEXT_GONE)


def synchronize_all() -> None:
    for _ in _each_active_device():
        synchronize_current()


def poison_cached_blocks() -> None:
    """Fills what the frameworks' pools hold unused with 0xFF, which reads as NaN or -1."""
    for ordinal in _each_active_device():
        for framework, package in _frameworks.imported():
            blocks = framework.cached_blocks(package, ordinal) if framework.cached_blocks else ()
            for address, size in blocks:
                _driver("cuMemsetD8", address, 0xFF, size)
        synchronize_current()


def memory_in_use(real: bool) -> tuple[int, int]:
    """Bytes held from the driver, and bytes held from the frameworks' pools, which hide leaks."""
    gc.collect()
    on_devices = in_pool = 0
    overhead = _guards_overhead()
    for ordinal in _each_active_device():
        synchronize_current()
        free, total = _driver("cuMemGetInfo")
        on_devices += total - free
        for framework, package in _frameworks.imported():
            in_pool += framework.bytes_in_use(package, ordinal) if framework.bytes_in_use else 0
    return ((real and _own_memory()) or on_devices) - overhead, in_pool


def _guards_overhead() -> int:
    """--guard rounds each allocation up to 2 MiB and holds freed ones back, which is no leak."""
    measure = getattr(ctypes.CDLL(None), "gpurepro_guard_overhead", None)
    if measure is None:
        return 0
    measure.restype = ctypes.c_size_t
    return int(measure())


def _own_memory() -> int:
    """NVML's figure leaves other programs out. It is 0 where a container hides our id."""
    import pynvml

    try:
        pynvml.nvmlInit()
        cards = map(pynvml.nvmlDeviceGetHandleByIndex, range(pynvml.nvmlDeviceGetCount()))
        users = [u for card in cards for u in pynvml.nvmlDeviceGetComputeRunningProcesses(card)]
    except pynvml.NVMLError:
        return 0
    return sum(user.usedGpuMemory or 0 for user in users if user.pid == os.getpid())
