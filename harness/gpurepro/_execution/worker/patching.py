"""Watching a library from inside a worker, without importing it before the case does."""

import functools
import importlib.util
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any


def when_imported(name: str, prepare: Callable[[Any], object]) -> None:
    """Call `prepare` with the module as soon as it is loaded, which may be now."""
    if name in sys.modules:
        prepare(sys.modules[name])
    else:
        sys.meta_path.insert(0, _Finder(name, prepare))


class _Finder:
    def __init__(self, name: str, prepare: Callable[[Any], object]) -> None:
        self._name, self._prepare, self._searching = name, prepare, False

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if name != self._name or self._searching:
            return None
        self._searching = True
        try:
            spec: Any = importlib.util.find_spec(name)
        finally:
            self._searching = False
        if spec is not None and spec.loader is not None:
            spec.loader = _Loader(spec.loader, self._prepare)
        return spec


class _Loader:
    def __init__(self, loader: Any, prepare: Callable[[Any], object]) -> None:
        self._loader, self._prepare = loader, prepare

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        self._prepare(module)


def before(owner: Any, name: str, notice: Callable[..., object]) -> None:
    """Call `notice` with the arguments of each call of `owner.name`, and then make the call."""
    original = getattr(owner, name)

    def watched(*arguments: Any, **keywords: Any) -> Any:
        notice(*arguments, **keywords)
        return original(*arguments, **keywords)

    _replace(owner, name, watched)


def after(owner: Any, name: str, notice: Callable[..., object]) -> None:
    """Call `notice` with the result and the arguments of each call that returns."""
    original = getattr(owner, name)

    def watched(*arguments: Any, **keywords: Any) -> Any:
        result = original(*arguments, **keywords)
        notice(result, *arguments, **keywords)
        return result

    _replace(owner, name, watched)


def _replace(owner: Any, name: str, watched: Callable[..., Any]) -> None:
    functools.update_wrapper(watched, getattr(owner, name))
    if isinstance(owner, ModuleType):
        watched.__module__ = owner.__name__  # where pickle will find it
    setattr(owner, name, watched)
