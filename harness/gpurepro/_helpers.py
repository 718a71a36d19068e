"""Two helpers for a case's body. They need only cuda-bindings, so an exported script has them."""

import ctypes
import functools
from collections.abc import Callable
from typing import Any

_LONGEST_DELAY = 10_000  # milliseconds
# It reads %globaltimer, since another process's fault restarts clock64() and unbounds the wait.
_DELAY_PTX = b"""
.version 7.0
.target sm_50
.address_size 64
.visible .entry delay(.param .u64 length) {
    .reg .u64 %end, %now;
    .reg .pred %waiting;
    ld.param.u64 %end, [length];
    mov.u64 %now, %globaltimer;
    add.u64 %end, %end, %now;
look:
    mov.u64 %now, %globaltimer;
    setp.lt.u64 %waiting, %now, %end;
    @%waiting bra look;
    ret;
}
\0"""


class StatusError(RuntimeError):
    def __init__(self, call: str, status: Any) -> None:
        super().__init__(f"{call} returned {status.name}")
        self.call, self.status = call, status


def call(function: Callable[..., tuple[Any, ...]], *arguments: Any) -> Any:
    """Call a cuda-bindings function. Raise its status, or return the values that follow it."""
    __tracebackhide__ = True  # the guilty line is the caller's
    status, *values = function(*arguments)
    if status != 0:
        raise StatusError(function.__name__, status)
    return values[0] if len(values) == 1 else tuple(values)


def delay(stream: Any, milliseconds: float = 200) -> None:
    """Keep a stream of the current device busy, which widens a race until it is certain.

    `stream` is PyTorch's or CuPy's, or a handle. Compile kernels and allocate first: either can
    wait for the device, and close the window.
    """
    from cuda.bindings import driver

    if not 0 <= milliseconds <= _LONGEST_DELAY:
        raise ValueError(f"a delay is 0 to {_LONGEST_DELAY:,} milliseconds, not {milliseconds!r}")
    handle = int(stream.ptr if hasattr(stream, "ptr") else getattr(stream, "cuda_stream", stream))
    kernel = _delay_kernel(int(call(driver.cuCtxGetCurrent)))
    length = ctypes.c_uint64(round(milliseconds * 1e6))
    arguments = ctypes.c_void_p(ctypes.addressof(length))
    call(driver.cuLaunchKernel, kernel, 1, 1, 1, 1, 1, 1, 0, handle, ctypes.addressof(arguments), 0)


@functools.cache
def _delay_kernel(context: int) -> Any:
    from cuda.bindings import driver

    return call(driver.cuModuleGetFunction, call(driver.cuModuleLoadData, _DELAY_PTX), b"delay")
