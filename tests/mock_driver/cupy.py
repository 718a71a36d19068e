"""As much of CuPy as the harness itself calls."""

from types import SimpleNamespace

cuda = SimpleNamespace(
    Device=lambda ordinal: SimpleNamespace(use=lambda: None),
    runtime=SimpleNamespace(free=lambda pointer: None, getDeviceCount=lambda: 0),
)
