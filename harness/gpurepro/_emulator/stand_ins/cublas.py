"""cuBLAS: handles that belong to a context, and the common real-valued routines."""

import functools
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..cuda import contexts, memory, streams
from ..cuda.address_space import DEVICE_ADDRESSES, host_bytes
from ..cuda.machine import finalise, machine
from ..cuda.operands import Operand
from ..cuda.scheduler import scheduler
from ..errors import Failure, unmodelled
from ..ptx.state import Array
from .devices import Device, get_current_stream, refuse_cublas_in_capture
from .exceptions import StatusError, entry, runtime_call

NOT_INITIALIZED, INVALID_VALUE, MAPPING_ERROR, INTERNAL_ERROR = 1, 7, 11, 14
_NAMES = {1: "NOT_INITIALIZED", 7: "INVALID_VALUE", 11: "MAPPING_ERROR", 14: "INTERNAL_ERROR"}
_WORKSPACE = 64 << 20
_VERSION = 130100  # 13.1.0, the release whose behaviour the conformance answers record
Type = np.dtype[Any]


class CUBLASError(StatusError):
    __module__ = "cupy_backends.cuda.libs.cublas"

    def _message(self) -> str:
        return f"CUBLAS_STATUS_{_NAMES[self.status]}"


@dataclass
class Handle:
    context: contexts.Context
    workspace: int
    stream: int = 0
    device_scalars: bool = False


@entry(lambda status: CUBLASError(NOT_INITIALIZED))
def create() -> int:
    return machine.register(Handle(contexts.current(), memory.allocate(_WORKSPACE)))


def _find(handle: int) -> Handle:
    if not handle:
        raise CUBLASError(NOT_INITIALIZED)
    return machine.find(Handle, handle)


def _destroy(handle: int) -> None:
    found = _find(handle)
    machine.forget(handle)
    if found.context.alive and not machine.sticky:
        memory.free(found.workspace)


class _OwnedHandle:
    """The handle that CuPy keeps for one thread and device."""

    def __init__(self) -> None:
        self.handle = create()

    def __del__(self) -> None:
        if handle := vars(self).get("handle"):
            finalise(lambda: _destroy(handle))


_owned = threading.local()


def _handle_of(device: Device) -> int:
    handles = vars(_owned).setdefault("handles", {})
    if device.id not in handles:
        with device:
            handles[device.id] = _OwnedHandle()
    return int(handles[device.id].handle)


Device.cublas_handle = property(_handle_of)  # type: ignore[attr-defined]


def _check(valid: bool) -> None:
    if not valid:
        raise CUBLASError(INVALID_VALUE)


def _vector(dtype: Type, address: int, n: int, step: int) -> Operand:
    first = address - min(step, 0) * (n - 1) * dtype.itemsize
    return Operand(first, (max(n, 0),), (step * dtype.itemsize,), dtype)


def _matrix(
    dtype: Type, address: int, rows: int, columns: int, lead: int, flip: int = 0
) -> Operand:
    _check(rows >= 0 and columns >= 0 and lead >= max(1, columns if flip else rows))
    strides = (dtype.itemsize, lead * dtype.itemsize)
    return Operand(address, (rows, columns), strides[::-1] if flip else strides, dtype)


def _scalar(handle: int, dtype: Type, address: int) -> Any:
    if _find(handle).device_scalars:
        return Operand(address, (), (), dtype)
    if address in DEVICE_ADDRESSES:
        unmodelled("a device pointer given to cuBLAS as a host scalar")
    return host_bytes(address, dtype.itemsize).view(dtype)[0]


def _stream(handle: int) -> streams.Stream:
    # CuPy puts the handle on its current stream before every routine.
    refuse_cublas_in_capture()
    _find(handle).stream = get_current_stream().ptr
    return streams.find(_find(handle).stream)


def _update(
    handle: int, function: Callable[..., Any], target: Operand, *inputs: Any
) -> streams.Stream:
    """Queue `target = function(target, inputs...)`."""
    stream = _stream(handle)

    def action() -> None:
        views = [x.view(stream.context) if isinstance(x, Operand) else x for x in inputs]
        result = target.view(stream.context, write=True)
        with np.errstate(all="ignore"):
            result[...] = function(result, *views)

    stream.launch(action)
    return stream


def _reduce(handle: int, function: Callable[..., Any], result: int, *vectors: Operand) -> None:
    """Reductions use the workspace and the events of the context that made the handle."""
    found, dtype = _find(handle), vectors[0].dtype
    target = Operand(result if found.device_scalars else found.workspace, (), (), dtype)
    stream = _update(handle, lambda _, *views: function(*views), target, *vectors)
    if not found.device_scalars:
        try:
            scheduler.wait(stream.outstanding())
        except Failure:
            raise CUBLASError(MAPPING_ERROR) from None
        host_bytes(result, dtype.itemsize).view(dtype)[:] = target.view(stream.context)
    if found.context is not stream.context:
        raise CUBLASError(INTERNAL_ERROR)


def _scaled_sum(old: Array, alpha: Any, a: Array, b: Array, beta: Any) -> Any:
    return alpha * (a @ b) + (beta * old if beta else 0)  # with no beta, `old` may hold anything


def dot(t: Type, handle: int, n: int, x: int, incx: int, y: int, incy: int, result: int) -> None:
    _reduce(handle, np.dot, result, _vector(t, x, n, incx), _vector(t, y, n, incy))


def nrm2(t: Type, handle: int, n: int, x: int, incx: int, result: int) -> None:
    _reduce(handle, np.linalg.norm, result, _vector(t, x, n * (incx > 0), incx))


def asum(t: Type, handle: int, n: int, x: int, incx: int, result: int) -> None:
    _reduce(handle, lambda x: np.abs(x).sum(), result, _vector(t, x, n * (incx > 0), incx))


def scal(t: Type, handle: int, n: int, alpha: int, x: int, incx: int) -> None:
    _update(handle, np.multiply, _vector(t, x, n * (incx > 0), incx), _scalar(handle, t, alpha))


def axpy(t: Type, handle: int, n: int, alpha: int, x: int, incx: int, y: int, incy: int) -> None:
    inputs = _scalar(handle, t, alpha), _vector(t, x, n, incx)
    _update(handle, lambda y, alpha, x: y + alpha * x, _vector(t, y, n, incy), *inputs)


def ger(t: Type, handle: int, m: int, n: int, alpha: int, *rest: int) -> None:
    x, incx, y, incy, a, lda = rest
    _check(incx != 0 and incy != 0)
    inputs = _scalar(handle, t, alpha), _vector(t, x, m, incx), _vector(t, y, n, incy)
    _update(
        handle, lambda a, alpha, x, y: a + alpha * np.outer(x, y), _matrix(t, a, m, n, lda), *inputs
    )


def gemv(t: Type, handle: int, flip: int, m: int, n: int, alpha: int, *rest: int) -> None:
    a, lda, x, incx, beta, y, incy = rest
    if not (incx and incy and min(m, n) >= 0 and lda >= max(1, m)):
        return  # cuBLAS refuses, and CuPy's wrapper of this routine drops the status
    rows, columns = (n, m) if flip else (m, n)
    inputs = _matrix(t, a, rows, columns, lda, flip), _vector(t, x, columns, incx)
    scales = _scalar(handle, t, alpha), _scalar(handle, t, beta)
    _update(handle, _scaled_sum, _vector(t, y, rows, incy), scales[0], *inputs, scales[1])


def gemm(
    t: Type, handle: int, flip_a: int, flip_b: int, m: int, n: int, k: int, *rest: int
) -> None:
    alpha, a, lda, b, ldb, beta, c, ldc = rest
    inputs = _matrix(t, a, m, k, lda, flip_a), _matrix(t, b, k, n, ldb, flip_b)
    scales = _scalar(handle, t, alpha), _scalar(handle, t, beta)
    _update(handle, _scaled_sum, _matrix(t, c, m, n, ldc), scales[0], *inputs, scales[1])


_ROUTINES: list[Callable[..., None]] = [dot, nrm2, asum, scal, axpy, ger, gemv, gemm]
MEMBERS: dict[str, Any] = {
    "CUBLASError": CUBLASError,
    "create": create,
    "destroy": runtime_call(_destroy),
    "getVersion": runtime_call(lambda handle: _find(handle) and _VERSION),
    "setStream": runtime_call(lambda handle, stream: setattr(_find(handle), "stream", stream)),
    "getStream": runtime_call(lambda handle: _find(handle).stream),
    "setPointerMode": runtime_call(
        lambda handle, mode: setattr(_find(handle), "device_scalars", mode)
    ),
    "getPointerMode": runtime_call(lambda handle: int(_find(handle).device_scalars)),
    "CUBLAS_POINTER_MODE_HOST": 0,
    "CUBLAS_POINTER_MODE_DEVICE": 1,
    **{f"CUBLAS_OP_{letter}": number for number, letter in enumerate("NTC")},
    **{
        letter + routine.__name__: runtime_call(functools.partial(routine, np.dtype(dtype)))
        for routine in _ROUTINES
        for letter, dtype in (("s", "f4"), ("d", "f8"))
    },
}
