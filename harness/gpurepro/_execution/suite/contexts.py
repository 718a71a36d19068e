"""In the child: waiting for the CUDA contexts that exist, without ever making one.

It calls the driver directly, because it runs while a test's mocks are still in place, and a GPU
library's tests often mock `cuda.bindings` or `ctypes`.
"""

import contextlib
from ctypes import CDLL, byref, c_int, c_uint, c_void_p
from os import RTLD_NOLOAD

from gpurepro import _frameworks
from gpurepro._model.statuses import STICKY

_CONTEXT_GONE = (201, 709)  # a test may destroy or reset its context


class Contexts:
    def __init__(self) -> None:
        self._driver: CDLL | None = None

    def is_started(self) -> bool:
        return self._current() is not None

    def synchronize(self) -> int:
        """The current context, and each device's primary one. Returns the first error, or 0."""
        if (current := self._current()) is None:
            return 0
        driver, count = self._driver, c_int()
        assert driver
        status = (self._wait() if current else 0) or driver.cuDeviceGetCount(byref(count))
        for ordinal in range(count.value):
            status = status or self._wait_for_primary(ordinal, current)
        return int(status)

    def is_capturing(self) -> bool:
        """Whether a framework is capturing a graph, which waiting would ruin."""
        if self._current():  # otherwise, asking could make a context
            for framework, package in _frameworks.imported():
                with contextlib.suppress(Exception):  # as in a poisoned context
                    if framework.is_capturing and framework.is_capturing(package) is True:
                        return True
        return False

    def _current(self) -> c_void_p | None:
        """None until something else has loaded the driver and started it."""
        if self._driver is None:
            try:
                self._driver = CDLL("libcuda.so.1", RTLD_NOLOAD)
            except OSError:
                return None
        status = self._driver.cuCtxGetCurrent(byref(current := c_void_p()))
        return current if status == 0 or status in STICKY else None

    def _wait(self) -> int:
        assert self._driver
        status = int(self._driver.cuCtxSynchronize())
        return 0 if status in _CONTEXT_GONE else status

    def _wait_for_primary(self, ordinal: int, current: c_void_p) -> int:
        driver, device, is_active, primary = self._driver, c_int(), c_int(), c_void_p()
        assert driver
        status = driver.cuDeviceGet(byref(device), ordinal)
        state = (device, byref(c_uint()), byref(is_active))
        status = status or driver.cuDevicePrimaryCtxGetState(*state)
        if status or not is_active:
            return int(status)
        if status := driver.cuDevicePrimaryCtxRetain(byref(primary), device):
            return int(status)
        if primary.value != current.value:
            status = driver.cuCtxSetCurrent(primary) or self._wait()
            driver.cuCtxSetCurrent(current)
        driver.cuDevicePrimaryCtxRelease_v2(device)
        return int(status)
