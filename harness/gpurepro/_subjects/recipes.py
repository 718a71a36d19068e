"""What a worker needs in order to make pytest's own fixtures for itself."""

import contextlib
import logging
import pickle
from typing import Any

import pytest

from gpurepro._execution.worker.own_fixtures import Recipe


def recipe_for(item: pytest.Function, name: str, value: Any) -> Recipe | None:
    """By the value's type, since a project may give a fixture of its own one of these names."""
    if isinstance(value, pytest.MonkeyPatch):
        return Recipe("monkeypatch")
    if isinstance(value, pytest.WarningsRecorder):
        return Recipe("recwarn")
    if isinstance(value, pytest.CaptureFixture):
        return Recipe("capture", value.captureclass)
    if isinstance(value, pytest.LogCaptureFixture):
        return Recipe("caplog", _logging_of(value))
    if isinstance(value, pytest.FixtureRequest):
        return Recipe("request", _facts_of(item))
    if name == "tmp_path" and _is_only_the_bodys(item, name):
        return Recipe("tmp_path", str(value))
    return None


def _is_only_the_bodys(item: pytest.Function, name: str) -> bool:
    """Another fixture may have put files in the folder, or may look in it afterwards."""
    used = item._request._fixture_defs
    is_pytests = name in used and used[name].func.__module__.startswith("_pytest.")
    is_empty = is_pytests and not any(item.funcargs[name].iterdir())  # type: ignore[attr-defined]
    return is_empty and not any(name in fixture.argnames for fixture in used.values())


def _logging_of(caplog: pytest.LogCaptureFixture) -> tuple[dict[str, int], int, Any]:
    loggers = {"": logging.root, **logging.root.manager.loggerDict}
    levels = {name: level for name, each in loggers.items() if (level := getattr(each, "level", 0))}
    formatter = caplog.handler.formatter or logging.Formatter()
    return levels, caplog.handler.level, (formatter._fmt, formatter.datefmt)


def _facts_of(item: pytest.Function) -> dict[str, Any]:
    config, marks = item.config, list(item.iter_markers())
    options = {name: _pickled(value) for name, value in vars(config.option).items()}
    for group in [*config._parser._groups, config._parser._anonymous]:
        options |= {flag: options.get(o.dest) for o in group.options for flag in o.names()}
    keys = [f"{mark.name} #{number}" for number, mark in enumerate(marks)]
    # A copy of a value that the body has itself, or must make itself, would not be the same one.
    fixtures = {
        name: _pickled(value)
        for name, value in item.funcargs.items()
        if name not in ("rank", "fixed", "tmp_path")
        and not type(value).__module__.startswith("_pytest.")
    }
    return {
        "node": {name: getattr(item, name) for name in ("name", "nodeid", "originalname", "path")},
        "rootpath": config.rootpath,
        "fixturenames": list(item.fixturenames),
        "fixture": fixtures,
        "option": options,
        "mark": dict(zip(keys, map(_pickled, marks), strict=True)),
        "names of marks": {key: mark.name for key, mark in zip(keys, marks, strict=True)},
    }


def _pickled(value: object) -> bytes | None:
    with contextlib.suppress(Exception):
        return pickle.dumps(value)
    return None
