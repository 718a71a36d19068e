"""Noting what set-up changes in pytest's process, so that a worker can repeat it."""

import builtins
import contextlib
import io
import os
import pickle
import sys
from collections.abc import Callable, Generator, Iterator
from functools import cached_property, partial, reduce
from types import FunctionType, ModuleType
from typing import Any

import pytest

from gpurepro._execution.worker.fixture_changes import (
    ARGUMENTS,
    MISSING,
    SELF,
    Change,
    Place,
    Setup,
    get,
)
from gpurepro._model.problems import BadInput
from gpurepro._plugin import setup_code, setup_seeds
from gpurepro._plugin.setup_spies import spying
from gpurepro._plugin.snapshot import (
    MODES,
    SETTINGS,
    Before,
    Snapshot,
    differs,
    is_atom,
    is_in_project,
    is_mock,
    settings,
)
from gpurepro._subjects.items import CellItem, cell_item, project_hooks_into_items


class SetupChanges:
    def __init__(self, session: pytest.Session, cells: list[CellItem]) -> None:
        self._config = session.config
        self._wanted = {name for cell in cells for name in cell.item.fixturenames}
        self._has_hooks = project_hooks_into_items(session.config)
        # Kept for the whole session: a fixture may do its work only the first time.
        self._changed: dict[Place, Before] = {}
        self._in_caches: list[tuple[Place, Any, Before]] = []  # patches of a cached result
        self._seeded: set[str] = set()  # by the set-up of the current cell
        self._settings: dict[tuple[str, str], object] = {}
        self._watched_fixtures: set[object] = set()
        self._watching = False
        self._item: pytest.Item | None = None  # the cell that `_places` is for
        self._places: dict[int, tuple[Place, Any]] = {}

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Generator[None]:
        cell = cell_item(item)
        if not cell or (cell.stands_alone() and not self._has_hooks):
            return (yield)
        seeds = setup_seeds.watching(self._config.rootpath)
        with seeds as self._seeded, self._watch(cell.item.module) as snapshot:
            self._item, self._places = item, snapshot.places
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Generator[None, object, object]:
        """An ordinary test may be the first to ask for a fixture that a case shares."""
        is_repeat = fixturedef.scope == "function" and fixturedef in self._watched_fixtures
        if self._watching or is_repeat or fixturedef.argname not in self._wanted:
            return (yield)
        self._watched_fixtures.add(fixturedef)
        with self._watch(None):
            return (yield)

    @contextlib.contextmanager
    def _watch(self, test_module: ModuleType | None) -> Iterator[Snapshot]:
        from unittest import mock

        snapshot, depth = Snapshot(self._config.rootpath, test_module), 0

        def importing(original: Any, *arguments: Any, **keywords: Any) -> Any:
            """A fixture may import a module and then change it."""
            nonlocal depth
            count, depth = len(sys.modules), depth + 1
            try:
                return original(*arguments, **keywords)
            finally:
                depth -= 1
                if not depth and len(sys.modules) > count:
                    snapshot.add_new_modules()

        def patching(read: Callable[[Any], Any], original: Any, *given: Any, **named: Any) -> Any:
            result = original(*given, **named)
            for owner, step, old in read(given[0]):
                if owner is not os.environ and (place := _place_of(owner, snapshot.places)):
                    before = Before(owner, old, None, explicit=True)
                    self._changed.setdefault(place.child(step), before)
                elif owner is not os.environ:
                    for cache in snapshot.caches_holding(owner):
                        self._in_caches.append((cache, step, Before(owner, old, None)))
            return result

        attribute = partial(patching, lambda patcher: patcher._setattr[-1:])
        item = partial(patching, lambda patcher: patcher._setitem[-1:])
        patch = partial(patching, lambda p: [(p.target, p.attribute, p.temp_original)])
        entries = partial(
            patching, lambda p: [(p.in_dict, k, p._original.get(k, MISSING)) for k in p.values]
        )
        spies = [(pytest.MonkeyPatch, name, attribute) for name in ("setattr", "delattr")]
        spies += [(pytest.MonkeyPatch, name, item) for name in ("setitem", "delitem")]
        with contextlib.ExitStack() as stack:
            for spy in spies:
                stack.enter_context(spying(*spy))
            stack.enter_context(spying(mock._patch, "__enter__", patch))
            stack.enter_context(spying(mock._patch_dict, "_patch_dict", entries))
            stack.enter_context(spying(builtins, "__import__", importing))
            self._watching = True
            try:
                yield snapshot
            finally:
                self._watching = False
                self._changed = dict(snapshot.changes()) | self._changed
                changed = {k: v for k, v in snapshot.settings.items() if settings().get(k) != v}
                self._settings = changed | self._settings

    @cached_property
    def _by_conftests(self) -> dict[Place, Before]:
        """They run before anything can be watched, so their assignments are read from the text."""
        found = {}
        for plugin in self._config.pluginmanager.get_plugins():
            if is_in_project(getattr(plugin, "__file__", None), self._config.rootpath):
                for place in setup_code.assigned_by(plugin):
                    found[place] = Before(_find(place.parent), object(), None, explicit=True)
        return found

    def for_worker(self, item: pytest.Function, arguments: dict[str, Any]) -> bytes:
        is_set_up = item is self._item
        changed = self._by_conftests | (self._changed if is_set_up else {})
        values = dict(_current_values(changed))
        known, inspected = {}, []
        if is_set_up:
            known = self._shared_with_worker(values)
            fixtures = {Place(ARGUMENTS, (name,)): value for name, value in arguments.items()}
            attributes = getattr(item.instance, "__dict__", {})
            on_self = {Place(SELF, (name,)): value for name, value in attributes.items()}
            values |= {p: ("set", value) for p, value in fixtures.items() if id(value) in known}
            values |= {p: ("set", value) for p, value in on_self.items()}
            known = {id(value): p for p, value in fixtures.items() if not is_atom(value)} | known
            inspected = setup_code.inspected_by_teardowns(item, fixtures | on_self, self._places)
            values |= self._setter_calls() | setup_seeds.calls_for(self._seeded)
        changes = [Change(p, kind, _pickled(p, kind, v, known)) for p, (kind, v) in values.items()]
        changes = _without_lazy_resources(changes, changed) + self._patched_caches()
        return pickle.dumps(Setup(changes, inspected)) if changes or inspected else b""

    def _patched_caches(self) -> list[Change]:
        """A worker's call would make a new result, without the patch, so the function is lost."""
        self._in_caches = [
            (cache, step, before)
            for cache, step, before in self._in_caches
            if differs(before, get(before.owner, step))
        ]
        return [Change(cache, "set", None) for cache, _, _ in self._in_caches]

    def _setter_calls(self) -> dict[Place, tuple[str, Any]]:
        changed = {k: now for k, now in settings().items() if now != self._settings.get(k, now)}
        if lost := [mode for module, mode in changed if (module, mode) in MODES]:
            raise BadInput(
                f"the test's set-up changed {lost[0]} in pytest's process, which cannot reach the "
                "body's process; make that change in the body"
            )
        return {Place(key[0], (SETTINGS[key],)): ("call", now) for key, now in changed.items()}

    def _shared_with_worker(self, values: dict[Place, tuple[str, Any]]) -> dict[int, Place]:
        """Objects that a worker has too are sent by name, so that they keep their identity.

        A library's objects are copied instead, since a change inside one may have gone unseen.
        """
        replaced = {place for place, (kind, _) in values.items() if kind != "refill"}
        return {
            key: place
            for key, (place, value) in self._places.items()
            if not place.root.endswith("conftest")
            and replaced.isdisjoint(_ancestry(place))
            and not self._is_of_a_library(type(value).__module__)
        }

    def _is_of_a_library(self, module: str) -> bool:
        file = getattr(sys.modules.get(module), "__file__", None)
        is_standard = module.partition(".")[0] in sys.stdlib_module_names
        return not (is_standard or is_in_project(file, self._config.rootpath))


def _current_values(changed: dict[Place, Before]) -> Iterator[tuple[Place, tuple[str, Any]]]:
    """Each change that has not been undone, owners first, with its kind and its value."""
    for place, before in sorted(changed.items(), key=lambda each: len(each[0].steps)):
        if _find(place.parent) is before.owner:
            value = get(before.owner, place.steps[-1])
            if differs(before, value):
                kind = "refill" if value is before.value else "set"
                yield place, ("delete" if value is MISSING else kind, value)


def _without_lazy_resources(changes: list[Change], changed: dict[Place, Before]) -> list[Change]:
    """A pool or a kernel that a module made on first use, it makes again in the worker."""

    def is_lazy(place: Place, *unset: object) -> bool:
        before = changed.get(place)
        if not before or before.explicit or not any(before.value is each for each in unset):
            return False
        value = get(before.owner, place.steps[-1])
        is_given = isinstance(value, FunctionType) and value.__module__ != place.root
        return not (is_given or is_mock(value)) and setup_code.is_filled_on_demand(place)

    lazy = {c.place for c in changes if c.value is None and is_lazy(c.place, None, MISSING)}
    # A flag such as `started = True` would keep the module from making it.
    modules = {place.root for place in lazy}
    lazy |= {c.place for c in changes if c.place.root in modules and is_lazy(c.place, False)}
    return [change for change in changes if change.place not in lazy]


def _pickled(place: Place, kind: str, value: Any, known: dict[int, Place]) -> bytes | None:
    class Packer(pickle.Pickler):
        def persistent_id(self, part: Any) -> Place | None:
            if isinstance(part, ModuleType):
                return Place(part.__name__)
            if id(part) in known and not (kind == "refill" and part is value):
                return known[id(part)]
            if isinstance(getattr(type(part), "__del__", None), FunctionType):
                raise pickle.PicklingError("a copy would clean up what the original owns")
            return None

    if kind == "set" and callable(value) and place.root.split(".")[0] in sys.stdlib_module_names:
        return None  # the harness uses these too, and a tripwire lets it through
    data = io.BytesIO()
    try:
        Packer(data).dump(None if kind == "delete" else value)
    except Exception:
        return None
    return data.getvalue()


def _ancestry(place: Place) -> Iterator[Place]:
    return (Place(place.root, place.steps[: n + 1]) for n in range(len(place.steps)))


def _find(place: Place) -> Any:
    return reduce(get, place.steps, sys.modules.get(place.root, MISSING))


def _place_of(owner: Any, places: dict[int, tuple[Place, Any]]) -> Place | None:
    if isinstance(owner, ModuleType):
        return Place(owner.__name__)
    if id(owner) in places:
        return places[id(owner)][0]
    if isinstance(owner, type):
        place = Place(owner.__module__, tuple(owner.__qualname__.split(".")))
        if _find(place) is owner:
            return place
    for name, module in list(sys.modules.items()):
        if type(module) is ModuleType:
            for step, value in list(vars(module).items()):
                if value is owner:
                    return Place(name, (step,))
    return None
