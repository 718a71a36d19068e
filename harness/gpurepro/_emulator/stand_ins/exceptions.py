"""CuPy's exceptions, and the wrapper through which its calls enter the emulator."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

from cuda.bindings import driver, runtime

from gpurepro._model.statuses import cuda_messages

from ..cuda.machine import calling
from ..errors import Failure, unmodelled

F = TypeVar("F", bound=Callable[..., Any])


def describe(status: int) -> str:
    """The runtime's text, which the driver shares for nearly every status."""
    return cuda_messages().get(status, "unrecognized error code") if status else "no error"


class StatusError(RuntimeError):
    def __init__(self, status: int) -> None:
        self.status = int(status)
        super().__init__(self._message())

    def _message(self) -> str:
        raise NotImplementedError

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.status,)


class CUDARuntimeError(StatusError):
    __module__ = "cupy_backends.cuda.api.runtime"

    def _message(self) -> str:
        return f"{runtime.cudaError_t(self.status).name}: {describe(self.status)}"


class CUDADriverError(StatusError):
    __module__ = "cupy_backends.cuda.api.driver"

    def _message(self) -> str:
        return f"{driver.CUresult(self.status).name}: {describe(self.status)}"


class OutOfMemoryError(MemoryError):
    __module__ = "cupy.cuda.memory"

    def __init__(self, size: int, total: int, limit: int = 0) -> None:
        self._sizes = size, total, limit
        limited = f", limit set to: {limit:,} bytes" if limit else ""
        held = f"allocated so far: {total:,} bytes{limited}"
        super().__init__(f"Out of memory allocating {size:,} bytes ({held}).")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._sizes


class CompileException(Exception):
    __module__ = "cupy.cuda.compiler"

    def get_message(self) -> str:
        return str(self)


class PerformanceWarning(RuntimeWarning):
    __module__ = "cupy._util"


def entry(error: Callable[[int], Exception], runtime: bool = True) -> Callable[[F], F]:
    """Takes the emulator's lock, and raises a failure's status as `error`."""

    def decorate(function: F) -> F:
        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            __tracebackhide__ = True
            try:
                with calling(runtime):
                    return function(*args, **kwargs)
            except Failure as failure:
                status = failure.status
            except TypeError:
                check_signature(function, args, kwargs)
                raise
            raise error(status)

        return cast(F, call)

    return decorate


def check_signature(function: Callable[..., Any], args: Any, kwargs: Any) -> None:
    """The real function may take what its stand-in does not, so that is no error of the caller."""
    try:
        inspect.signature(function).bind(*args, **kwargs)
    except TypeError as mismatch:
        unmodelled(f"{function.__qualname__.removesuffix('.__init__')} as called ({mismatch})")


runtime_call = entry(CUDARuntimeError)
kernel_call = entry(CUDADriverError)  # CuPy loads and launches its kernels through the driver
driver_call = entry(CUDADriverError, runtime=False)
