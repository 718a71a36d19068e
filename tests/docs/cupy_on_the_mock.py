"""As much of CuPy as the tutorial uses, on the mock driver, which the real one cannot run on."""

import functools
from types import SimpleNamespace

import numpy as np
from mock_gpu import Gpu

int32 = np.int32
_gpu = functools.cache(Gpu)
_streams = [0]  # the last is current


class Stream:
    def __init__(self, non_blocking):
        self.handle = _gpu().stream(blocking=not non_blocking)

    def __enter__(self):
        _streams.append(self.handle)

    def __exit__(self, *exception):
        _streams.pop()


class Array:
    def __init__(self, size, dtype=int32):
        self.size, self.address = size, _gpu().alloc(4 * size)

    def fill(self, value):
        _gpu().launch("fill", self.address, self.size, value, stream=_streams[-1])

    def copy(self):
        copy = Array(self.size)
        _gpu().launch("copy", copy.address, self.address, self.size, stream=_streams[-1])
        return copy

    def get(self):
        return np.array(_gpu().read(self.address, self.size))


empty = Array
cuda = SimpleNamespace(
    Stream=Stream,
    Device=lambda ordinal: SimpleNamespace(use=_gpu),
    runtime=SimpleNamespace(free=lambda pointer: None),
)
