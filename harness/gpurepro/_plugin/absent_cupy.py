"""Collecting cases where CuPy is not installed, so that they can be skipped or emulated.

A case's module is imported here only to read its matrix. Its body runs in a worker, which imports
the module again with the real CuPy or the emulator's.
"""

import contextlib
import importlib.util
import sys
import traceback
from collections.abc import Iterator
from functools import cache
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import pytest

from gpurepro._plugin.case_text import CaseReader, read

_PACKAGES = ("cupy", "cupyx", "cupy_backends")


class _Anything(type):
    """A class, so that it can also be subclassed, or named in `Raises` or an annotation."""

    def __getattr__(cls, name: str) -> Any:
        # pytest probes a module's values for marks, fixtures and set-up functions.
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return _Anything(name, (Exception,), {"__module__": cls.__module__})

    def __call__(cls, *arguments: object, **keywords: object) -> Any:
        # A module may keep us after collection, and an ordinary test must not pass on our answer.
        if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
            raise ModuleNotFoundError("CuPy is not installed", name="cupy")
        return cls

    def __getitem__(cls, key: object) -> Any:
        return cls


class _Module(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        import numpy

        scalar = vars(numpy).get(name)
        if isinstance(scalar, type) and issubclass(scalar, numpy.generic):
            return scalar  # as in CuPy, so that `cp.float32` can be an axis's value
        return _Anything(name, (Exception,), {"__module__": self.__name__})


class _Finder:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        ours = name.split(".")[0] in _PACKAGES
        return ModuleSpec(name, self, is_package=True) if ours else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Module(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        module.__dict__["__version__"] = "0"


@cache
def _is_absent() -> bool:
    return "cupy" not in sys.modules and importlib.util.find_spec("cupy") is None


def collect_again(module: pytest.Module, failure: pytest.CollectReport) -> pytest.CollectReport:
    """Only a module that cannot do without gets the stand-in: others may fall back to NumPy."""
    if not (_is_absent() and _is_ours(module)):
        return failure
    call = getattr(failure, "call", None)
    _forget_half_imported(call.excinfo.value if call and call.excinfo else None)
    with tolerated():
        report: pytest.CollectReport = module.ihook.pytest_make_collect_report(collector=module)
    return report


def _is_ours(module: pytest.Module) -> bool:
    if b"from gpurepro import" in read(module.path):
        return True
    return bool(CaseReader(module.config.rootpath).cases(module.path))


def _forget_half_imported(error: BaseException | None) -> None:
    """--import-mode=importlib keeps a module whose import failed, and would not run it again."""
    while error:
        for frame, _ in traceback.walk_tb(error.__traceback__):
            if frame.f_code.co_name == "<module>":
                sys.modules.pop(frame.f_globals.get("__name__", ""), None)
        error = error.__context__


@contextlib.contextmanager
def tolerated() -> Iterator[None]:
    """Other test modules still find that there is no CuPy."""
    finder: Any = _Finder()
    sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
        for name in [name for name in sys.modules if name.split(".")[0] in _PACKAGES]:
            del sys.modules[name]
