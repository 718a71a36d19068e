"""As much of CuPy as the harness itself calls."""

from ctypes import CDLL
from types import SimpleNamespace

cuda = SimpleNamespace(
    Device=lambda ordinal: SimpleNamespace(use=lambda: None),
    set_allocator=lambda allocator: None,
    runtime=SimpleNamespace(free=lambda pointer: CDLL("libcuda.so.1").cuInit(0)),
)
