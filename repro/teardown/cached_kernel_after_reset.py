"""A cached kernel that outlives its module.

Symptom: in Numba, assigning to a device array worked until the context was reset, and from then on
failed with "invalid handle".

Mechanism: the assignment's kernel was kept in a function cache. Numba's reset unloads the modules
of the context, but the cache knew nothing of that, and went on returning the dead kernel.
Its handle points to freed memory, so the driver may refuse it or crash on it. Here freed memory is
overwritten, so that what happens does not depend on what else the process has allocated.

Fix: clear the cache when the modules are unloaded.
"""

import ctypes
import functools
from typing import Any

import cupy as cp
import numpy as np
from cuda.bindings import driver

from repro.binaries.missing_binary import build
from repro.support import call

M_PERTURB = -6  # glibc's option for the byte that fills freed memory


def assign(kernel: Any) -> None:
    call(driver.cuOccupancyMaxPotentialBlockSize, kernel, 0, 0, 0)  # as Numba sizes its launch
    out = cp.zeros(1, cp.int32)
    pointer = np.array([out.data.ptr], np.uint64)
    arguments = np.array([pointer.ctypes.data], np.uint64)
    call(driver.cuLaunchKernel, kernel, 1, 1, 1, 1, 1, 1, 0, 0, arguments.ctypes.data, 0)
    np.testing.assert_array_equal(out.get(), 42)


def run(fixed: bool, reset: bool) -> None:
    ctypes.CDLL(None).mallopt(M_PERTURB, 0xA5)
    image = build(f"sm_{cp.cuda.Device().compute_capability}", relocatable=False)
    modules = []

    @functools.cache
    def kernel() -> Any:
        modules.append(call(driver.cuModuleLoadData, image))
        return call(driver.cuModuleGetFunction, modules[-1], b"answer")

    assign(kernel())
    if reset:
        call(driver.cuModuleUnload, modules.pop())
        if fixed:
            kernel.cache_clear()
    assign(kernel())
