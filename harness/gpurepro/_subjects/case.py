"""A case as a subject."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

import pytest

from gpurepro._catalogue import is_bundled
from gpurepro._execution.job import Job
from gpurepro._execution.schedule.executor import Needs
from gpurepro._model.case import Terms, terms_at
from gpurepro._model.matrix import Descriptions, describe, secrets_in
from gpurepro._model.options import Settings, instruments_in
from gpurepro._model.plan import Evidence, PlannedCell
from gpurepro._model.point import Point
from gpurepro._settings import read_settings
from gpurepro._subjects import preloading, rerun
from gpurepro._subjects.items import CellItem

_DESCRIPTIONS = pytest.StashKey[dict[int, Descriptions]]()


class CaseSubject:
    """Cells of one case that have the same fixtures. The first one's item supplies those."""

    def __init__(
        self, cells: Sequence[CellItem], settings: Settings, preload: tuple[str, ...] = ()
    ) -> None:
        self._first, self._case = cells[0], cells[0].case
        self._selected = {cell.point.name: (cell.point, cell.terms) for cell in cells}
        self._settings, self._preload = settings, (*preload, *settings.preload)
        self.name, self.root = self._first.name, str(self._first.item.config.rootpath)
        self.axes = self._case.axes

    @cached_property
    def secrets(self) -> set[str]:
        """Those of the whole case, since a traceback can quote its decorator."""
        values = self._first.parametrized.items()
        own = {each for name, value in values for each in secrets_in(value, name)}
        return own | self._descriptions.secrets if own else self._descriptions.secrets

    @property
    def _frameworks(self) -> tuple[str, ...]:
        """A case about start-up makes its own imports."""
        item = self._first.item
        return preloading.imported_by(item.module, self.root) if self._case.context else ()

    def points(self) -> list[Point]:
        own = {} if self._settings.inline else self._case.instruments
        instruments = instruments_in(replace(self._settings, **own))
        return [replace(point, instruments=instruments) for point, _ in self._selected.values()]

    def id_of(self, point: Point) -> str:
        return self._first.id_of(point)

    def describe(self, point: Point) -> PlannedCell | None:
        if (terms := self._terms(point)) is None:
            return None
        parametrized = {k: describe(value, k) for k, value in self._first.parametrized.items()}
        return PlannedCell(
            id=self.id_of(point),
            case=self.name,
            variant=point.variant,
            gpus=point.gpus,
            layout=point.layout,
            expectation=terms.expectation,
            trials=terms.trials,
            timeout=terms.timeout,
            params=self._descriptions.params(point) | parametrized,
            env=self._descriptions.env(point),
            twin=self._first.twin_of(point),
            source=self._case.source,
            fix=self._case.fix,
        )

    def needs(self, point: Point) -> Needs:
        affected = tuple((name, str(versions)) for name, versions in self._case.affected.items())
        return Needs(point.gpus, self._case.shared, False, self._first.requires, affected)

    def job(self, point: Point) -> Job:
        return Job(
            self._first.body(point.params),
            replace(point.cell, params={}),
            directory=os.getcwd(),
            root=self.root,
            leak_check=self._first.terms.leak_check,
            exclusive=self._case.exclusive,
            reusable=self._case.reusable,
            context=self._case.context,
            preload=(*self._preload, *self._frameworks),
        )

    def rerun(self, point: Point, evidence: Evidence | None, settings: Settings) -> str:
        config = self._first.item.config
        words = ["gpurepro", "run", shlex.quote(self._address(point))]
        is_moved = point.stem + point.labels not in self._selected  # its matrix may lack it
        if settings.gpus or is_moved:
            words += ["--gpus", str(point.gpus)]
        if settings.threads or settings.processes or is_moved:
            words += ["--threads", rerun.threads_of(point), "--processes", str(point.processes)]
        words += rerun.conditions("run", point, evidence, settings, _project(config.rootpath))
        return _pytest_options(config) + " ".join(words)

    def _terms(self, point: Point) -> Terms | None:
        selected = self._selected.get(point.stem + point.labels)
        return selected[1] if selected else terms_at(self._case, point)

    def _address(self, point: Point) -> str:
        item, cell_id = self._first.item, self.id_of(point)
        if is_bundled(item.config.rootpath):
            return cell_id
        path = os.path.relpath(item.path, item.config.invocation_params.dir)
        return f"{'./' if path.startswith('-') else ''}{path}::{cell_id.partition('::')[2]}"

    @cached_property
    def _descriptions(self) -> Descriptions:
        """Shared by all the cells of the case."""
        known, axes = self._first.item.config.stash.setdefault(_DESCRIPTIONS, {}), self._case.axes
        if id(axes) not in known:
            known[id(axes)] = Descriptions(axes)
        return known[id(axes)]


@cache
def _project(root: Path) -> Settings:
    return read_settings({}, root, root)


def _pytest_options(config: pytest.Config) -> str:
    """Those of pytest's own that reach the body, unless its configuration file gives them."""
    mode = config.getoption("importmode")
    given = [("-W", each) for each in config.getoption("pythonwarnings", None) or ()]
    given += [("--import-mode=", mode)] if mode != "prepend" else []
    configured = " ".join(config.getini("addopts"))
    words = [option + value for option, value in given if value not in configured]
    return f"PYTEST_ADDOPTS={shlex.quote(shlex.join(words))} " if words else ""
