"""pytest's fixtures that act on a process or belong to one trial, made anew for each run of a body.

pytest has no public way to make them outside a session, so this uses its private one.
"""

import contextlib
import os
import pickle
import threading
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from gpurepro._execution.job import Job
from gpurepro._model.problems import SetupLost


@dataclass(frozen=True)
class Recipe:
    """Travels among the body's arguments in place of the fixture's value."""

    kind: str  # a key of _MAKERS, or "tmp_path"
    data: Any = None


class OwnFixtures:
    """The threads of a process share them, from when the first enters until the last leaves."""

    def __init__(self, job: Job, recipes: dict[str, Recipe]) -> None:
        self._job, self._recipes = job, recipes
        self._lock, self._inside, self._runs = threading.Lock(), 0, Counter[int]()
        self._open, self._values = contextlib.ExitStack(), dict[str, Any]()
        if any(recipe.kind in _MAKERS for recipe in recipes.values()):
            __import__("pytest")  # now, since the deadline is for the body

    @contextlib.contextmanager
    def around_body(self, rank: int) -> Iterator[dict[str, Any]]:
        with self._lock:
            if not self._inside:
                self._values = {
                    name: self._open.enter_context(_MAKERS[recipe.kind](recipe.data))
                    for name, recipe in self._recipes.items()
                    if recipe.kind in _MAKERS
                }
            self._inside += 1
            self._runs[rank] += 1
        try:
            folders = {n: r.data for n, r in self._recipes.items() if r.kind == "tmp_path"}
            yield self._values | {n: self._folder(parent, rank) for n, parent in folders.items()}
        finally:
            with self._lock:
                self._inside -= 1
                if not self._inside:
                    self._open.close()

    def _folder(self, parent: str, rank: int) -> Path:
        """Every rank runs the body equally often, so all arrive at one name."""
        folder = Path(parent, f"{self._job.number}-{self._job.token}-{self._runs[rank]}")
        os.makedirs(folder, exist_ok=True)
        return folder


def _monkeypatch(_: None) -> contextlib.AbstractContextManager[Any]:
    import pytest

    return pytest.MonkeyPatch.context()


@contextlib.contextmanager
def _recwarn(_: None) -> Iterator[Any]:
    import pytest

    with pytest.WarningsRecorder(_ispytest=True) as recorder:
        warnings.simplefilter("default")
        yield recorder


@contextlib.contextmanager
def _capture(capture_class: Any) -> Iterator[Any]:
    import pytest

    @contextlib.contextmanager
    def disabled() -> Iterator[None]:
        fixture._suspend()
        try:
            yield
        finally:
            fixture._resume()

    manager = SimpleNamespace(global_and_fixture_disabled=disabled)
    plugins = SimpleNamespace(getplugin=lambda _: manager, get_plugin=lambda _: manager)
    request: Any = SimpleNamespace(config=SimpleNamespace(pluginmanager=plugins))
    fixture: Any = pytest.CaptureFixture(capture_class, request, _ispytest=True)
    fixture._start()
    with contextlib.closing(fixture):
        yield fixture


@contextlib.contextmanager
def _caplog(set_up: tuple[dict[str, int], int, Any]) -> Iterator[Any]:
    import logging

    import pytest
    from _pytest import logging as plugin

    levels, handler_level, formatter = set_up
    for name, level in levels.items():
        logging.getLogger(name).setLevel(level)
    handler = plugin.LogCaptureHandler()
    handler.setLevel(handler_level)
    handler.setFormatter(logging.Formatter(*formatter))
    stash = {
        plugin.caplog_handler_key: handler,
        plugin.caplog_records_key: {"call": handler.records},
    }
    item: Any = SimpleNamespace(stash=stash)
    fixture = pytest.LogCaptureFixture(item, _ispytest=True)
    with plugin.catching_logs(handler):
        try:
            yield fixture
        finally:
            fixture._finalize()


class _Part(SimpleNamespace):
    """What is missing makes the trial an error, where an AttributeError would pass for a fault."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "param":  # pytest's has none either
            raise AttributeError(name)
        raise SetupLost(f"{self._name}.{name} stays in pytest's process; use it in a fixture")


@contextlib.contextmanager
def _request(facts: dict[str, Any]) -> Iterator[Any]:
    def lookup(kind: str) -> Callable[[str], Any]:
        def value(name: str) -> Any:
            if (pickled := facts[kind].get(name)) is None:
                raise SetupLost(f"the {kind} {name!r} cannot reach the body's process")
            return pickle.loads(pickled)

        return value

    def getoption(name: str, *default: Any, **named: Any) -> Any:
        if name not in facts["option"] and (default or "default" in named):
            return default[0] if default else named["default"]
        return lookup("option")(name)

    def iter_markers(name: str | None = None) -> Iterator[Any]:
        names = [key for key, own in facts["names of marks"].items() if name in (None, own)]
        return map(lookup("mark"), names)

    with contextlib.ExitStack() as finalizers:
        node = _Part(_name="request.node", iter_markers=iter_markers, **facts["node"])
        node.get_closest_marker = lambda name, default=None: next(iter_markers(name), default)
        config = _Part(_name="request.config", getoption=getoption, rootpath=facts["rootpath"])
        request = _Part(_name="request", node=node, config=config, path=node.path, scope="function")
        request.fixturenames = facts["fixturenames"]
        request.getfixturevalue = lookup("fixture")
        request.addfinalizer = node.addfinalizer = finalizers.callback
        yield request


_MAKERS: dict[str, Callable[[Any], contextlib.AbstractContextManager[Any]]] = {
    "monkeypatch": _monkeypatch,
    "recwarn": _recwarn,
    "capture": _capture,
    "caplog": _caplog,
    "request": _request,
}
