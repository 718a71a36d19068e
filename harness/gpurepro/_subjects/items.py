"""Reading a pytest item as a cell."""

import inspect
import pickle
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import pytest

from gpurepro._execution.job import Body
from gpurepro._model.case import Case, Terms
from gpurepro._model.point import Point
from gpurepro._model.problems import BadInput
from gpurepro._subjects.recipes import recipe_for

_OURS = ("rank", "fixed")
_MOVE = "make it in the body, or move its class out of conftest.py"
_RENAME = "it hides the `params=` axis of the same name, so rename that axis"
_HARMLESS_PLUGINS = {"_hypothesis_pytestplugin", "_pytest", "anyio", "gpurepro", "xdist"}
_HARMLESS_PLUGINS |= {f"pytest_{n}" for n in ("asyncio", "benchmark", "cov", "forked", "timeout")}
SETUP_PLUGIN = "gpurepro-setup"
ABSENT = pytest.StashKey[dict[Path, list[str]]]()  # packages that each module imports in vain
COVERAGE = pytest.StashKey[dict[str, Any] | None]()  # how workers measure their code


@dataclass(frozen=True)
class CellItem:
    item: pytest.Function
    case: Case
    terms: Terms

    @property
    def id(self) -> str:
        return self.item.nodeid

    @property
    def name(self) -> str:
        return self.item.originalname.removeprefix("test_")

    @property
    def function_id(self) -> str:
        assert self.item.parent is not None
        return f"{self.item.parent.nodeid}::{self.item.originalname}"

    @cached_property
    def point(self) -> Point:
        """Its labels are as pytest spells them, with those of the user's own `parametrize`."""
        point = self.terms.point
        return replace(point, labels=self.item.callspec.id.partition(point.stem)[2])

    def id_of(self, point: Point) -> str:
        """The id that pytest would give the same test at another point."""
        start = self.id.rindex(self.point.name)
        return self.id[:start] + point.name + self.id[start + len(self.point.name) :]

    def twin_of(self, point: Point) -> str | None:
        return self.id_of(replace(point, variant="faulty")) if point.variant == "fixed" else None

    @property
    def twin(self) -> str | None:
        return self.twin_of(self.point)

    @property
    def requires(self) -> tuple[str, ...]:
        """The packages that it names, and those that its module could not import."""
        missed = self.item.config.stash.get(ABSENT, {}).get(self.item.path, ())
        return tuple(dict.fromkeys([*self.case.requires, *missed]))

    @property
    def parametrized(self) -> dict[str, Any]:
        """The values from the user's own `parametrize` marks and fixtures."""
        return {k: v for k, v in self.item.callspec.params.items() if k not in _OURS}

    @property
    def params_as_arguments(self) -> set[str]:
        """Those that the body names, unless a fixture, a mark or a default gives it a value."""
        info = self.item._fixtureinfo
        taken = {*_OURS, "request", *info.name2fixturedefs, *self.item.callspec.params}
        return self.case.axes.params.keys() & set(info.argnames) - taken

    def has_fixtures_of(self, other: "CellItem") -> bool:
        return all(value is other.parametrized[name] for name, value in self.parametrized.items())

    def stands_alone(self) -> bool:
        """Whether it can run before pytest sets it up: no fixture or mark has a say in it."""
        direct = set(_OURS)
        for mark in self.item.iter_markers():
            if mark.name in ("skip", "skipif", "xfail", "filterwarnings"):
                return False
            if (
                mark.name == "parametrize"
                and len(mark.args) == 2
                and not mark.kwargs.get("indirect")
            ):
                names = mark.args[0]
                direct.update(map(str.strip, names.split(",") if isinstance(names, str) else names))
        return direct.issuperset(self.item.fixturenames)

    def body(self, params: Mapping[str, Any]) -> Body:
        """With its fixtures' values if pytest has set it up, and otherwise it must stand alone."""
        wanted = inspect.signature(self.item.function).parameters.keys() - set(_OURS)
        values = self.parametrized | (self.item.funcargs or {})
        arguments = {name: value for name, value in values.items() if name in wanted}
        recipes = {n: r for n, v in arguments.items() if (r := recipe_for(self.item, n, v))}
        fixtures = {name: value for name, value in arguments.items() if name not in recipes}
        arguments |= recipes | {name: params[name] for name in self.params_as_arguments}
        pickled = {
            name: _pickled("params value", name, value, _MOVE) for name, value in params.items()
        }
        for name, value in arguments.items():
            is_hiding = name in params and name in fixtures
            _pickled("fixture", name, value, _RENAME if is_hiding else _MOVE)
        absent = self.item.config.stash.get(ABSENT, {}).values()
        setup: Any = self.item.config.pluginmanager.get_plugin(SETUP_PLUGIN)
        classes = [node.name for node in self.item.listchain() if isinstance(node, pytest.Class)]
        return Body(
            module=self.item.module.__name__,
            path=str(self.item.path),
            name=".".join([*classes, self.item.originalname]),
            params=pickled,
            arguments=_one_copy(pickle.dumps(arguments)),  # together, as they may share parts
            absent=tuple({name for names in absent for name in names}),
            warning_filters=_warning_filters(),
            setup=setup.for_worker(self.item, fixtures) if setup else b"",
            coverage=self.item.config.stash.get(COVERAGE, None),
        )


def _pickled(kind: str, name: str, value: object, advice: str) -> bytes:
    try:
        return _one_copy(pickle.dumps(value))
    except Exception as error:
        raise BadInput(
            f"the {kind} {name!r} cannot be pickled, so it cannot reach the body's process "
            f"({error}); {advice}"
        ) from None


@lru_cache(maxsize=64)
def _one_copy(data: bytes) -> bytes:
    """Of a large parameter, however many queued cells have it."""
    return data


def cell_item(item: pytest.Item) -> CellItem | None:
    cell = getattr(getattr(item, "callspec", None), "params", {}).get("rank")
    if isinstance(item, pytest.Function) and isinstance(cell, Terms):
        return CellItem(item, item.function.__gpurepro_case__, cell)
    return None


def is_placeholder(item: pytest.Item) -> bool:
    """What pytest leaves of a case when `where=` rejects every cell that a flag asked for."""
    is_case = "__gpurepro_case__" in getattr(getattr(item, "function", None), "__dict__", ())
    return is_case and hasattr(item, "callspec") and cell_item(item) is None


def project_hooks_into_items(config: pytest.Config) -> bool:
    """Such a hook may skip an item or prepare for it, so the item must wait for its turn."""
    return any(
        hook.function.__module__.split(".")[0] not in _HARMLESS_PLUGINS
        for stage in ("protocol", "setup", "call", "teardown")
        for hook in getattr(config.hook, f"pytest_runtest_{stage}").get_hookimpls()
    )


def _warning_filters() -> tuple[bytes, ...]:
    """They change a result only if one of them makes a warning an error."""
    filters = warnings.filters if any(each[0] == "error" for each in warnings.filters) else ()
    return tuple(pickle.dumps(each) for each in filters if "<locals>" not in repr(each[2]))
