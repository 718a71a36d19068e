"""The state of the imported modules, kept so that a fixture's changes to it can be listed."""

import contextlib
import functools
import gc
import os
import sys
import threading
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from pathlib import Path
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from gpurepro._execution.worker.fixture_changes import MISSING, Place

_ATOMS = (type(None), bool, int, float, complex, str, bytes)
_MAX_ITEMS = 1000  # of a container that are compared one by one
_MAX_OWNERS = 50_000
_TEST_TOOLS = ("_pytest", "pytest", "pluggy", "gpurepro", "logging", "xdist", "coverage")
# Settings that a library keeps outside its Python modules: each getter and its setter.
SETTINGS = {
    ("numpy", "geterr"): "seterr",
    ("sys", "getrecursionlimit"): "setrecursionlimit",
    ("torch", "are_deterministic_algorithms_enabled"): "use_deterministic_algorithms",
    ("torch", "get_default_dtype"): "set_default_dtype",
    ("torch", "get_float32_matmul_precision"): "set_float32_matmul_precision",
    ("torch", "is_grad_enabled"): "set_grad_enabled",
    ("torch._C", "_get_cudnn_allow_tf32"): "_set_cudnn_allow_tf32",
    ("torch._C", "_get_cudnn_benchmark"): "_set_cudnn_benchmark",
    ("torch._C", "_get_cudnn_deterministic"): "_set_cudnn_deterministic",
    ("torch._C", "_get_cudnn_enabled"): "_set_cudnn_enabled",
}
# Modes that a worker cannot be put in: each package and mode, and how to read it without CUDA.
MODES: dict[tuple[str, str], Callable[[Any], object]] = {
    ("cupy", "CuPy's allocator"): lambda cupy: cupy.cuda.get_allocator(),
    ("torch", "torch.autocast"): lambda torch: torch._C._is_any_autocast_enabled(),
    ("torch", "torch.inference_mode"): lambda torch: torch.is_inference_mode_enabled(),
    ("torch", "PyTorch's default device or function mode"): lambda torch: (
        torch._C._len_torch_function_stack()
    ),
    ("torch", "PyTorch's dispatch mode"): lambda torch: torch._C._len_torch_dispatch_stack(),
    ("torch", "PyTorch's current stream"): lambda torch: (
        torch.cuda.current_stream().cuda_stream if torch.cuda.is_initialized() else 0
    ),
}


class Before(NamedTuple):
    """What a place held before any set-up changed it."""

    owner: Any
    value: Any
    contents: object
    explicit: bool = False  # by monkeypatch, mock.patch or an assignment in conftest.py


def is_atom(value: object) -> bool:
    return type(value) in _ATOMS


def is_mock(value: object) -> bool:
    return type(value).__module__ in ("unittest.mock", "mock.mock")


def contents(value: Any, depth: int = 3) -> object:
    """Unequal once the value has been replaced, or changed in place."""
    kind = type(value)
    if kind in _ATOMS:
        return kind, value
    if depth and issubclass(kind, list | tuple | set | deque | dict):
        items = list(value.items() if issubclass(kind, dict) else value)
        return len(items), [contents(item, depth - 1) for item in items[:_MAX_ITEMS]]
    if depth and is_mock(value):
        return contents(vars(value), depth)
    if depth and kind is ContextVar:
        return contents(value.get(MISSING), depth - 1)
    if kind is bytearray or (kind.__name__ == "ndarray" and kind.__module__ == "numpy"):
        return zlib.crc32(value if kind is bytearray else value.flat[: 1 << 18].tobytes())
    return id(value)


def settings() -> dict[tuple[str, str], object]:
    found = {}
    for module, getter in SETTINGS:
        with contextlib.suppress(KeyError, AttributeError, RuntimeError):
            found[module, getter] = getattr(sys.modules[module], getter)()
    for (module, mode), read in MODES.items():
        with contextlib.suppress(KeyError, AttributeError, RuntimeError):
            found[module, mode] = read(sys.modules[module])
    return found


def is_in_project(file: object, root: Path) -> bool:
    return isinstance(file, str) and file.startswith(f"{root}/") and "-packages/" not in file


class Snapshot:
    """It follows the project's modules into their classes, objects and dicts."""

    def __init__(self, root: Path, test_module: ModuleType | None) -> None:
        self._root, self._test_module = root, test_module
        self.places: dict[int, tuple[Place, Any]] = {}  # where the project keeps each object
        self.settings: dict[tuple[str, str], object] = {}
        self._own_modules: set[str] = set()
        self._modules: set[str] = set()
        self._owners: list[tuple[Place, Any, dict[Any, Before]]] = []
        self._libraries: list[tuple[str, ModuleType, dict[str, Any]]] = []
        self.add_new_modules()

    def add_new_modules(self) -> None:
        own = []
        for name, module in list(sys.modules.items()):
            if name in self._modules or not issubclass(type(module), ModuleType):
                continue
            self._modules.add(name)
            namespace = object.__getattribute__(module, "__dict__")  # a lazy module stays unloaded
            if name.partition(".")[0] in (*_TEST_TOOLS, "__main__"):
                continue
            if module is self._test_module or is_in_project(namespace.get("__file__"), self._root):
                own.append((Place(name), module))
            else:
                self._libraries.append((name, module, namespace.copy()))
        self._own_modules.update(place.root for place, _ in own)
        self.settings = settings() | self.settings
        # An object is known by its first place, which must be one that a worker has too.
        self._add(deque(each for each in own if not each[0].root.endswith("conftest")))
        self._add(deque(each for each in own if each[0].root.endswith("conftest")))

    def _add(self, waiting: deque[tuple[Place, Any]]) -> None:
        while waiting and len(self._owners) < _MAX_OWNERS:
            place, owner = waiting.popleft()
            entries = {}
            for step, value in self._entries(owner).items():
                is_owner = self._is_owner(value)
                entries[step] = Before(owner, value, None if is_owner else contents(value))
                is_shared = is_atom(value) or issubclass(type(value), ModuleType)
                if not is_shared and id(value) not in self.places:
                    self.places[id(value)] = (place.child(step), value)
                    if is_owner:
                        waiting.append((place.child(step), value))
            self._owners.append((place, owner, entries))

    def _is_owner(self, value: Any) -> bool:
        kind = type(value)
        if issubclass(kind, dict):
            return len(value) <= _MAX_ITEMS
        if issubclass(kind, type):
            return vars(value).get("__module__") in self._own_modules
        if kind is FunctionType:  # for its attributes
            return value.__module__ in self._own_modules
        if issubclass(kind, threading.local):
            return True
        if issubclass(kind, ModuleType) or is_mock(value) or value is os.environ:
            return False
        package = str(kind.__module__).partition(".")[0]
        is_plain = kind is SimpleNamespace or kind.__name__ == "Namespace"
        is_tool = package in sys.stdlib_module_names or package in _TEST_TOOLS
        return (is_plain or not is_tool) and bool(kind.__dictoffset__ or _slots(kind))

    def _entries(self, owner: Any) -> Mapping[Any, Any]:
        kind = type(owner)
        if issubclass(kind, dict):
            return dict(owner)
        if issubclass(kind, threading.local):
            return dict(vars(owner))
        names = {name: getattr(owner, name, MISSING) for name in _slots(kind)}
        with contextlib.suppress(AttributeError, TypeError):
            names |= object.__getattribute__(owner, "__dict__")
        # A library's private attributes are its caches.
        is_code = issubclass(kind, ModuleType | type | FunctionType)
        is_own = is_code or kind.__module__ in self._own_modules
        return {k: v for k, v in names.items() if not k.startswith(("__", "@") if is_own else "_")}

    def caches_holding(self, result: object) -> Iterator[Place]:
        """Each name that the project has for a `functools.cache` function that has returned it."""
        for place, _, entries in self._owners:
            for step, before in entries.items():
                if type(before.value) is functools._lru_cache_wrapper:
                    held = gc.get_referents(before.value)
                    held += [each for part in held if type(part) is dict for each in part.values()]
                    if any(each is result for each in held):
                        yield place.child(step)

    def changes(self) -> Iterator[tuple[Place, Before]]:
        for place, owner, entries in self._owners:
            now = self._entries(owner)
            for step in {**entries, **now}:
                before = entries.get(step) or Before(owner, MISSING, None)
                value = now.get(step, MISSING)
                is_submodule = value is sys.modules.get(f"{place.root}.{step}", now)
                if differs(before, value) and not is_submodule:
                    yield place.child(step), before
        for name, module, namespace in self._libraries:
            now = object.__getattribute__(module, "__dict__")
            for step, old in namespace.items():
                if (new := now.get(step, old)) is not old and self._is_patch(name, step, old, new):
                    yield Place(name, (step,)), Before(module, old, None)

    def _is_patch(self, library: str, name: str, old: Any, new: Any) -> bool:
        """Libraries rebind their own globals too, so only what looks like a user's doing counts."""
        if is_mock(new) or getattr(new, "__module__", None) in self._own_modules:
            return True
        is_setting = is_atom(old) and is_atom(new) and old is not None and name[0] != "_"
        return is_setting and library.partition(".")[0] not in sys.stdlib_module_names


def differs(before: Before, value: Any) -> bool:
    if value is before.value:
        return before.contents is not None and contents(value) != before.contents
    return not (is_atom(value) and contents(value) == contents(before.value))


def _slots(kind: type) -> list[str]:
    slots = vars(kind).get("__slots__", ())
    return [name for name in slots if name[0] != "_"] if isinstance(slots, tuple | list) else []
