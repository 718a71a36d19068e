"""Stand-ins for packages that are not installed, good enough to read a case's matrix with."""

import contextlib
import sys
from collections.abc import Collection, Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from gpurepro._frameworks import framework_of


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
            package = cls.__module__.partition(".")[0]
            raise ModuleNotFoundError(f"{package} is not installed", name=package)
        return cls

    def __getitem__(cls, key: object) -> Any:
        return cls


class _Module(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        import numpy

        scalar = vars(numpy).get(name)
        if (
            self.__name__ == "cupy"
            and isinstance(scalar, type)
            and issubclass(scalar, numpy.generic)
        ):
            return scalar  # as in CuPy, so that `cp.float32` can be an axis's value
        return _Anything(name, (Exception,), {"__module__": self.__name__})


class _Finder:
    def __init__(self, packages: Collection[str]) -> None:
        self._packages = packages
        self.used: dict[str, None] = {}  # in the order of their import

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if (package := package_of(name)) not in self._packages:
            return None
        self.used[package] = None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Module(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        module.__dict__["__version__"] = "0"


def package_of(module: str) -> str:
    top = module.partition(".")[0]
    return framework.name if (framework := framework_of(top)) else top


@contextlib.contextmanager
def stand_ins(packages: Collection[str]) -> Iterator[_Finder]:
    """Other test modules still find that these are absent."""
    finder: Any = _Finder(packages)
    sys.meta_path.insert(0, finder)
    try:
        yield finder
    finally:
        sys.meta_path.remove(finder)
        for name in [name for name in sys.modules if package_of(name) in packages]:
            del sys.modules[name]
