"""What an import can do whose effect depends on whether CUDA has started."""

import ctypes
import itertools
import os
import threading


class ImportEffects:
    def __init__(self) -> None:
        self._forks: list[None] = []
        os.register_at_fork(before=lambda: self._forks.append(None))
        self._before = self._take()

    def is_unchanged(self) -> bool:
        return self._take() == self._before

    def _take(self) -> object:
        return (
            driver_is_started(),
            _environment(),  # the driver reads its settings once
            _libraries(),  # their destructors run before or after the driver's, by load order
            len(self._forks),  # a child cannot use CUDA if its parent had started it
            threading.active_count(),
        )


def driver_is_started() -> bool:
    try:
        driver = ctypes.CDLL("libcuda.so.1", os.RTLD_NOLOAD)
    except OSError:
        return False
    return bool(driver.cuDeviceGetCount(ctypes.byref(ctypes.c_int())) == 0)


def _environment() -> set[bytes]:
    """As C has it: `os.environ` misses `putenv`."""
    entries = ctypes.POINTER(ctypes.c_char_p).in_dll(ctypes.CDLL(None), "environ")
    return set(itertools.takewhile(bool, map(entries.__getitem__, itertools.count())))


def _libraries() -> set[bytes]:
    with open("/proc/self/maps", "rb") as maps:
        return {line.partition(b"/")[2] for line in maps if b" r-x" in line}
