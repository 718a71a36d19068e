"""What several reproducers need: checked driver calls, skips, and a way to hold a stream back."""

import ctypes
from collections.abc import Callable
from typing import Any
from unittest import SkipTest

import cupy as cp
from cuda import pathfinder
from cuda.bindings import driver


class StatusError(RuntimeError):
    """The status that a cuda-bindings call returned."""

    def __init__(self, call: str, status: Any) -> None:
        super().__init__(f"{call} returned {status.name}")
        self.call = call
        self.status = status


def call(function: Callable[..., tuple[Any, ...]], *arguments: Any) -> Any:
    """Call a cuda-bindings function; raise its status, or return what follows it."""
    __tracebackhide__ = True  # the guilty line is the caller's
    status, *results = function(*arguments)
    if status != 0:
        raise StatusError(function.__name__, status)
    return results[0] if len(results) == 1 else tuple(results)


def need_several_processes(device: int) -> None:
    """Skip where the GPU would refuse a second process, whether or not the bug is there."""
    mode = driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_MODE
    if call(driver.cuDeviceGetAttribute, mode, device):
        raise SkipTest("needs two processes on one GPU, which is in exclusive-process mode")


def load_nccl() -> Any:
    """CuPy's NCCL module. NCCL is not part of the CUDA toolkit, so a machine may well lack it."""
    from cupy.cuda import nccl

    if not nccl.available:
        raise SkipTest("NCCL is not installed: pip install nvidia-nccl-cu12, or -cu13")
    return nccl


class LibraryError(RuntimeError):
    """The status that a call through `Library` returned."""

    def __init__(self, library: str, call: str, status: int) -> None:
        super().__init__(f"{call} returned {status}")
        self.library = library
        self.call = call
        self.status = status


class Library:
    """The C functions of cuBLAS, cuRAND or NCCL, for bugs that CuPy's wrappers guard against."""

    def __init__(self, name: str, accept: tuple[int, ...] = (0,)) -> None:
        self.name, self.accept = name, accept
        try:
            self.functions = ctypes.CDLL(pathfinder.load_nvidia_dynamic_lib(name).abs_path)
        except pathfinder.DynamicLibNotFoundError:
            raise SkipTest(f"lib{name} is not installed") from None

    def call(self, function: str, *arguments: Any) -> None:
        """Call a function and raise its status. A bare int is passed as a 32-bit C int."""
        __tracebackhide__ = True
        status = self.functions[function](*arguments)
        if status not in self.accept:
            raise LibraryError(self.name, function, status)


# Not clock64(): another process's fault restarts that counter, and the wait then has no bound.
SPIN_FOR = r"""
    __device__ void spin_for(unsigned long long nanoseconds) {
        unsigned long long start, now;
        asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
        do asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
        while (now - start < nanoseconds);
    }"""
_SPIN = cp.RawKernel(
    SPIN_FOR + 'extern "C" __global__ void spin(long long nanoseconds) { spin_for(nanoseconds); }',
    "spin",
)


def delay(stream: Any, milliseconds: int = 200) -> None:
    """Keep `stream` busy for a bounded time, which widens a race until it is certain.

    Compile kernels and allocate first: either can wait for the device, and close the window.
    """
    _SPIN((1,), (1,), (cp.int64(milliseconds * 1_000_000),), stream=stream)
