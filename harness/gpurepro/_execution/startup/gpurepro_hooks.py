"""Start-up hooks. A swept program's Python may be old and lack gpurepro, so this stands alone."""

from __future__ import annotations

import functools
import importlib.util
import json
import os
import sys
from collections.abc import Callable
from typing import Any

VARIABLE = "GPUREPRO_HOOKS"


def install() -> None:
    """Once for each interpreter, though both sitecustomize and a worker may ask."""
    hooks = os.environ.get(VARIABLE)
    if hooks and vars(sys).get("_gpurepro_hooks") != hooks:
        vars(sys)["_gpurepro_hooks"] = hooks
        for statement, package in json.loads(hooks):
            when_imported(package or "sys", functools.partial(_run, statement))


def _run(statement: str, package: Any) -> None:
    exec(statement, {package.__name__: package})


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
