"""Repeating in a worker what a test's set-up changed in pytest's process.

A value that cannot be pickled is replaced by a tripwire, so the trial is an error only if the
body uses it.
"""

import contextlib
import functools
import importlib
import io
import pickle
import sys
from collections.abc import Callable, Iterator, MutableMapping
from types import FrameType
from typing import Any, NamedTuple

from gpurepro._model.problems import SetupLost

SELF, ARGUMENTS = "self", "the fixtures"  # the roots that are no module
MISSING: Any = object()


class Place(NamedTuple):
    root: str
    steps: tuple[Any, ...] = ()  # attributes, or keys where the owner is a mapping

    def child(self, step: Any) -> "Place":
        return Place(self.root, (*self.steps, step))

    @property
    def parent(self) -> "Place":
        return Place(self.root, self.steps[:-1])

    def __str__(self) -> str:
        path = ".".join(map(str, self.steps))
        return f"the fixture {path}" if self.root == ARGUMENTS else f"{self.root}.{path}"


class Change(NamedTuple):
    place: Place
    kind: str  # "set", "delete", "refill" for a list or an array, or "call" for a setter
    value: bytes | None  # None if it cannot be pickled


class Setup(NamedTuple):
    changes: list[Change]
    inspected: list[tuple[Place, str]]  # each with the teardown that checks it


def get(owner: Any, step: Any) -> Any:
    if owner is MISSING:
        return MISSING
    if isinstance(owner, MutableMapping):
        return owner.get(step, MISSING)
    if isinstance(owner, type) and step in vars(owner):
        return vars(owner)[step]  # a staticmethod stays one
    return getattr(owner, step, MISSING)


class FixtureChanges:
    def __init__(self, setup: Setup, instance: object, arguments: dict[str, Any]) -> None:
        self._roots = {SELF: instance, ARGUMENTS: arguments}
        self._tripped: list[str] = []
        self._calls: list[tuple[Callable[..., object], Any]] = []
        # All are loaded first, since a value may name something that another change replaces.
        values = [self._load(change) for change in setup.changes]
        for change, value in zip(setup.changes, values, strict=True):
            if (owner := self._find(change.place.parent)) is not MISSING:
                self._apply(change, owner, value)
        self._inspected = [(place, by, self._state(place)) for place, by in setup.inspected]

    @contextlib.contextmanager
    def around_body(self) -> Iterator[None]:
        for setter, value in self._calls:  # in each rank, as some settings are a thread's own
            setter(**value) if isinstance(value, dict) else setter(value)
        try:
            yield
        finally:
            if self._tripped:  # even if the body caught the tripwire's exception
                raise SetupLost(self._tripped[0])
        for place, teardown, before in self._inspected:
            if self._state(place) != before:
                raise SetupLost(
                    f"the body changed {place}, which {teardown} checks afterwards; that check "
                    "runs in pytest's process and cannot see the change, so move it into the body"
                )

    def _find(self, place: Place) -> Any:
        found = self._roots.get(place.root, sys.modules.get(place.root, MISSING))
        # The body may import the module later. No body imports a conftest.py that late.
        if found is MISSING and not place.root.endswith("conftest"):
            with contextlib.suppress(ImportError):
                found = importlib.import_module(place.root)
        return functools.reduce(get, place.steps, found)

    def _find_pickled(self, place: Place) -> Any:
        if (found := self._find(place)) is MISSING:
            raise pickle.UnpicklingError(f"there is no {place}")
        return found

    def _load(self, change: Change) -> Any:
        class Loader(pickle.Unpickler):
            persistent_load = self._find_pickled

        with contextlib.suppress(Exception):
            if change.value is not None:
                return Loader(io.BytesIO(change.value)).load()
        return MISSING

    def _apply(self, change: Change, owner: Any, value: Any) -> None:
        step, is_mapping = change.place.steps[-1], isinstance(owner, MutableMapping)
        old = get(owner, step)
        if change.kind == "call":
            self._calls.append((old, value))
        elif change.kind == "delete":
            with contextlib.suppress(KeyError, AttributeError):
                owner.pop(step) if is_mapping else delattr(owner, step)
        elif change.kind == "refill" and value is not MISSING and type(old) is type(value):
            _refill(old, value)
        elif value is not MISSING or change.place.root != ARGUMENTS:
            value = _tripwire(change.place, old, self._tripped) if value is MISSING else value
            owner.__setitem__(step, value) if is_mapping else setattr(owner, step, value)

    def _state(self, place: Place) -> object:
        value = self._find(place)
        try:
            return pickle.dumps(value)
        except Exception:
            return repr(value), repr(getattr(value, "__dict__", None))


def _refill(old: Any, new: Any) -> None:
    """In place, since other modules may hold the same object."""
    if isinstance(old, set | dict):
        old.clear()
        old.update(new)
    elif hasattr(old, "extend"):
        old.clear()
        old.extend(new)
    else:
        old[...] = new


_USES = """call getattr setattr get bool len iter next contains getitem setitem enter exit eq lt
le gt ge str format int float index add radd sub rsub mul rmul matmul truediv instancecheck"""


def _tripwire(place: Place, original: Any, tripped: list[str]) -> object:
    message = (
        f"the test's set-up changed {place} in pytest's process, and the new value cannot reach "
        "the body's process; make that change in the body"
    )

    def method(name: str) -> Callable[..., Any]:
        def use(self: object, *arguments: Any, **keywords: Any) -> Any:
            if not _is_the_harness(sys._getframe(1)):
                tripped.append(message)
                raise SetupLost(message)
            if name == "__getattr__":
                return getattr(original, *arguments)
            if name == "__get__" and not hasattr(original, name):
                return original
            return getattr(type(original), name)(original, *arguments, **keywords)

        return use

    methods = {f"__{name}__": method(f"__{name}__") for name in _USES.split()}
    return type("LostSetup", (), {**methods, "__hash__": object.__hash__})()


def _is_the_harness(frame: FrameType | None) -> bool:
    """gpurepro needs the real `time.monotonic` or `open`, whatever a fixture put there."""
    while frame:
        package: str = frame.f_globals.get("__name__", "").partition(".")[0]
        if package not in sys.stdlib_module_names:
            return package == "gpurepro"
        frame = frame.f_back
    return True
