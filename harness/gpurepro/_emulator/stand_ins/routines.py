"""The `cupy` namespace: NumPy's functions, sorted by how they use the device."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from ..errors import unmodelled
from . import indexing, operations
from .arrays import ndarray, upload
from .devices import Device
from .exceptions import runtime_call
from .missing import Partial
from .pointers import MemoryPointer, UnownedMemory

_UNCHANGED = """bool_ int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64
    complex64 complex128 intp uintp intc uintc int_ uint short ushort byte ubyte longlong ulonglong
    half single double generic number integer signedinteger unsignedinteger inexact floating
    complexfloating dtype finfo iinfo issubdtype promote_types broadcast_shapes isscalar
    pi e inf nan newaxis"""
_UFUNCS = """add subtract multiply divide true_divide floor_divide remainder mod fmod power negative
    positive absolute abs fabs sign sqrt cbrt square reciprocal exp exp2 expm1 log log2 log10 log1p
    sin cos tan arcsin arccos arctan arctan2 sinh cosh tanh hypot floor ceil trunc rint copysign
    maximum minimum fmax fmin equal not_equal less less_equal greater greater_equal logical_and
    logical_or logical_xor logical_not bitwise_and bitwise_or bitwise_xor invert left_shift
    right_shift isnan isinf isfinite signbit conj conjugate deg2rad rad2deg"""
_GENERAL = """sum prod min max amin amax argmin argmax mean std var all any cumsum cumprod nansum
    nanmin nanmax median count_nonzero allclose isclose array_equal dot matmul inner outer vdot
    tensordot einsum trace concatenate stack hstack vstack column_stack append tile repeat roll pad
    diff sort clip round around tril triu diag searchsorted isin nan_to_num nanmean nanstd ptp
    kron cross average take_along_axis dstack interp convolve"""
_SYNCHRONOUS = "nonzero flatnonzero argwhere unique bincount"
_VIEWS = """reshape ravel transpose swapaxes moveaxis squeeze expand_dims broadcast_to flip real
    imag diagonal atleast_1d atleast_2d"""
_FROM_THE_HOST = "arange linspace eye identity"


def _power(base: Any, exponent: Any, **options: Any) -> Any:
    """NumPy refuses negative powers of integers, and CuPy rounds them towards zero."""
    result = np.power(base, abs(exponent), **options)
    if result.dtype.kind not in "iu":
        return np.power(base, exponent, **options)
    return result * ((exponent >= 0) | (abs(base) == 1))


class ufunc(Partial):
    def __init__(self, name: str) -> None:
        self.__name__, self._function = name, getattr(np, name)
        self._compute = _power if name == "power" else self._function

    def __call__(self, *args: Any, out: Any = None, **options: Any) -> ndarray:
        inputs, rest = args[: self._function.nin], args[self._function.nin :]
        out = rest[0] if rest else out[0] if isinstance(out, tuple) else out
        return operations.elementwise(self.__name__, self._compute, *inputs, out=out, **options)

    def at(self, a: ndarray, indices: Any, b: Any) -> None:
        indexing.scatter(self._function, a, indices, b)


def view_of(function: Callable[..., Any]) -> Callable[..., Any]:
    @runtime_call
    def view(a: ndarray, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(a, ndarray):
            operations.unsupported(a)
        viewed = a._viewed(lambda model: function(model, *args, **kwargs))
        if viewed is None:
            return operations.general(function.__name__, function, a, *args, **kwargs)
        return viewed

    return view


@runtime_call
def array(
    obj: Any, dtype: Any = None, copy: Any = True, order: Any = "K", *, blocking: bool = False
) -> ndarray:
    order = (order or "K").upper()
    if not isinstance(obj, ndarray) and (foreign := getattr(obj, "__cuda_array_interface__", None)):
        pointer = MemoryPointer(UnownedMemory(foreign["data"][0], 0, obj), 0)
        obj = ndarray(foreign["shape"], foreign["typestr"], pointer, foreign.get("strides"))
    if isinstance(obj, ndarray):
        same = np.dtype(dtype or obj.dtype) == obj.dtype and (order in "KA" or obj.flags[order])
        if same and not copy and obj.device == Device():
            return obj
        return operations.converted(obj, dtype, order)
    if operations.arrays_in(obj):
        return array(operations.general("array", np.array, obj, dtype), None, False, order)
    host = np.asarray(obj, dtype, order)
    if host.dtype.kind in "OUS":
        raise ValueError(f"Unsupported dtype {host.dtype}")
    return upload(host, blocking)


@runtime_call
def asarray(a: Any, dtype: Any = None, order: Any = None, *, blocking: bool = False) -> ndarray:
    return array(a, dtype, False, order, blocking=blocking)


@runtime_call
def asnumpy(a: Any, stream: Any = None, order: Any = "C", out: Any = None, **options: Any) -> Any:
    return (
        a.get(stream, order, out, **options)
        if isinstance(a, ndarray)
        else np.asarray(a, order=order)
    )


@runtime_call
def empty(shape: Any, dtype: Any = float, order: str = "C") -> ndarray:
    return ndarray(shape, dtype, order=order)


@runtime_call
def zeros(shape: Any, dtype: Any = float, order: str = "C") -> ndarray:
    result = ndarray(shape, dtype, order=order)
    result.data.memset_async(0, result.nbytes)
    return result


@runtime_call
def full(shape: Any, fill_value: Any, dtype: Any = None, order: str = "C") -> ndarray:
    own = fill_value.dtype if isinstance(fill_value, ndarray) else np.asarray(fill_value).dtype
    result = ndarray(shape, own if dtype is None else dtype, order=order)
    operations.assign(result, fill_value)
    return result


@runtime_call
def ones(shape: Any, dtype: Any = float, order: str = "C") -> ndarray:
    return full(shape, 1, np.dtype(dtype), order)


def _like(create: Callable[..., ndarray]) -> Callable[..., ndarray]:
    @runtime_call
    def like(a: Any, *args: Any, dtype: Any = None, order: str = "K", shape: Any = None) -> ndarray:
        value, (dtype, *_) = args[: create is full], (*args[create is full :], dtype)
        order = order if order in "CF" else "F" if a.flags.fnc else "C"
        return create(a.shape if shape is None else shape, *value, dtype or a.dtype, order)

    return like


def from_the_host(function: Callable[..., Any]) -> Callable[..., ndarray]:
    @runtime_call
    def create(*args: Any, **kwargs: Any) -> ndarray:
        values = function(*operations.substitute(args, ndarray, ndarray.get), **kwargs)
        if not isinstance(values, np.ndarray | np.generic):
            unmodelled(f"cupy.{function.__name__} with several results")
        result = ndarray(values.shape, values.dtype)
        operations.launch(function.__name__, lambda to: np.copyto(to, values), result)
        return result

    return create


@runtime_call
def astype(a: ndarray, dtype: Any, order: str = "K", copy: bool = True) -> ndarray:
    return array(a, np.dtype(dtype), copy, order)


@runtime_call
def copyto(dst: ndarray, src: Any, casting: Any = "same_kind") -> None:
    if isinstance(src, ndarray):
        if not np.can_cast(src.dtype, dst.dtype, casting):
            raise TypeError(f"Cannot cast {src.dtype} to {dst.dtype} in {casting} casting mode")
        if src.device != dst.device:
            with dst.device:
                return operations.assign(dst, operations.converted(src))
    return operations.assign(dst, src)


def where(condition: Any, *choices: Any) -> Any:
    if not choices:
        return operations.synchronous(np.nonzero, condition)
    return operations.elementwise("where", np.where, condition, *choices)


def _split(function: Callable[..., Any]) -> Callable[..., list[Any]]:
    def split(ary: ndarray, sections: Any, axis: int = 0) -> list[Any]:
        count = len(function(ary._operand.model(), sections, axis))
        return [ary._viewed(lambda m, n=n: function(m, sections, axis)[n]) for n in range(count)]  # type: ignore[misc]

    return split


def _meshgrid(*axes: ndarray, indexing: str = "xy") -> list[ndarray]:
    def grid(*views: Any, n: int) -> Any:
        return np.meshgrid(*views, indexing=indexing)[n]  # type: ignore[call-overload]

    return [operations.general("meshgrid", grid, *axes, n=n) for n in range(len(axes))]


def _result_type(*values: Any) -> Any:
    return np.result_type(*operations.substitute(values, ndarray, lambda array: array.dtype))


def named(prefix: str, members: dict[str, Any]) -> dict[str, Any]:
    """Makes a call that one of the lambdas cannot take unmodelled, instead of a TypeError."""
    for name, member in members.items():
        if getattr(member, "__name__", "") == "<lambda>":
            member.__qualname__ = f"{prefix}.{name}"
            members[name] = runtime_call(member)
    return members


def _host_test(function: Callable[..., None]) -> Callable[..., None]:
    return lambda *args, **kwargs: function(
        *operations.substitute(args, ndarray, ndarray.get), **kwargs
    )


def _general(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args, **kwargs: operations.general(name, function, *args, **kwargs)


def _quantile(name: str) -> Callable[..., Any]:
    """NumPy refuses an empty array, where CuPy may read through a null pointer."""

    def quantile(a: ndarray, *args: Any, **kwargs: Any) -> Any:
        if not a.size:
            unmodelled(f"cupy.{name} of an empty array")
        return operations.general(name, getattr(np, name), a, *args, **kwargs)

    return quantile


FUNCTIONS: dict[str, Any] = {
    **{name: getattr(np, name) for name in _UNCHANGED.split()},
    **{name: ufunc(name) for name in _UFUNCS.split()},
    **{name: _general(name, getattr(np, name)) for name in _GENERAL.split()},
    **{n: functools.partial(operations.synchronous, getattr(np, n)) for n in _SYNCHRONOUS.split()},
    **{name: view_of(getattr(np, name)) for name in _VIEWS.split()},
    **{name: from_the_host(getattr(np, name)) for name in _FROM_THE_HOST.split()},
    **{f.__name__: f for f in (ndarray, ufunc, array, asarray, asnumpy, copyto, where)},
    **{f.__name__: f for f in (empty, zeros, ones, full)},
    **{f"{f.__name__}_like": _like(f) for f in (empty, zeros, ones, full)},
    **{name: _quantile(name) for name in ("percentile", "quantile")},
    "argsort": _general("argsort", functools.partial(np.argsort, kind="stable")),
    "take": _general("take", functools.partial(np.take, mode="wrap")),
    "copy": lambda a, order="K": operations.converted(a, None, order),
    "ascontiguousarray": lambda a, dtype=None: asarray(a, dtype, "C"),
    "asfortranarray": lambda a, dtype=None: asarray(a, dtype, "F"),
    "split": _split(np.split),
    "array_split": _split(np.array_split),
    "meshgrid": _meshgrid,
    "result_type": _result_type,
    "bool": np.bool_,
    "shape": lambda a: a.shape,
    "ndim": lambda a: a.ndim,
}
named("cupy", FUNCTIONS)
LINEAR_ALGEBRA = {"norm": _general("linalg.norm", np.linalg.norm)}
TESTING = {
    f"assert_{name}": _host_test(getattr(np.testing, f"assert_{name}"))
    for name in ("allclose", "array_equal", "array_almost_equal", "array_less")
}
