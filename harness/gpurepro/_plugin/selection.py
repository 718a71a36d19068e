"""Which cells pytest runs here: taking a shard, and recording what was left out on purpose."""

import hashlib
import os
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pytest

from gpurepro._model.manifest import About
from gpurepro._model.matrix import describe
from gpurepro._model.observed import Trial
from gpurepro._model.options import Settings
from gpurepro._model.plan import PlannedCell
from gpurepro._plugin.case_text import Written
from gpurepro._plugin.skipped_cases import SkippedCase
from gpurepro._results.records import plan_record
from gpurepro._results.selection import function_of
from gpurepro._subjects.items import CellItem, cell_item

if TYPE_CHECKING:
    from gpurepro._execution.sources import Sources
    from gpurepro._machine.gpus import Machine
    from gpurepro._subjects.suite import SuiteSubject


class Row(NamedTuple):
    """For a protected test, or for a file of them that was not collected."""

    subject: "SuiteSubject"
    instead: Trial | None  # what stands for the file


class Selection:
    def __init__(self, config: pytest.Config, settings: Callable[[], Settings]) -> None:
        self._config, self._settings = config, settings
        self._deselected: set[str] = set()
        self._chosen: list[CellItem] = []  # of all shards
        self.shards: dict[str, str] = {}  # such as "2/3", by cell
        self.elsewhere: list[CellItem] = []
        self.skipped: list[PlannedCell] = []  # rows that have no pytest item
        self._skipped_elsewhere: list[PlannedCell] = []
        self._skipped_files: list[Path] = []
        self._dropped: list[CellItem] = []
        self.ordinary: list[Row] = []  # under --gpurepro-protect
        self.machine: Machine | None = None  # where that has looked at it already

    def pytest_deselected(self, items: list[pytest.Item]) -> None:
        # Without one of these options it is the project's code that drops cells: lost coverage.
        if any(map(self._config.getoption, ("keyword", "markexpr", "deselect"))):
            have_rows = self._config.getoption("gpurepro_protect")
            self._deselected.update(item.nodeid for item in items if have_rows or cell_item(item))

    @pytest.hookimpl(wrapper=True)  # after every other filter, so that the shards come out even
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> Generator[None]:
        collected = [cell for cell in map(cell_item, items) if cell]
        yield
        self._chosen = [cell for cell in map(cell_item, items) if cell]
        if not any(self._config.getoption(name, False) for name in ("lf", "stepwise")):
            accounted = self._deselected | {cell.id for cell in self._chosen}
            self._dropped = [cell for cell in collected if cell.id not in accounted]
        if not self._chosen or not (shard := self._settings().shard):
            return
        index, count = shard
        # Sorted, because the order of collection may differ between machines.
        pairs = sorted({cell.twin or cell.id for cell in self._chosen})
        dealt = {pair: f"{place % count + 1}/{count}" for place, pair in enumerate(pairs)}
        self.shards = {cell.id: dealt[cell.twin or cell.id] for cell in self._chosen}
        self.elsewhere = [c for c in self._chosen if self.shards[c.id] != f"{index}/{count}"]
        unwanted = {cell.item for cell in self.elsewhere}
        self._config.hook.pytest_deselected(items=list(unwanted))
        items[:] = [item for item in items if item not in unwanted]

    def add_skipped(self, cases: Sequence[SkippedCase]) -> None:
        """Plan rows for these cases, and for the cells that a hook dropped."""
        here = self._config.invocation_params.dir
        rows = {cell.id: _dropped_row(cell, here) for cell in self._dropped}
        for case in cases:
            if case.is_deselected(self._config):
                self._deselected.add(case.id)
            else:
                rows[case.id] = case.plan(here)
                self._skipped_files.append(case.path)
        self.skipped = list(rows.values())
        if rows and (shard := self._settings().shard):
            index, count = shard
            # They are dealt after the cells, whose shards then do not depend on what skips.
            first = len({cell.twin or cell.id for cell in self._chosen})
            ids = enumerate(sorted(rows), first)
            dealt = [replace(rows[i], shard=f"{place % count + 1}/{count}") for place, i in ids]
            self.skipped = [row for row in dealt if row.shard == f"{index}/{count}"]
            self._skipped_elsewhere = [row for row in dealt if row.shard != f"{index}/{count}"]

    @property
    def has_other_shards(self) -> bool:
        return bool(self.elsewhere or self._skipped_elsewhere)

    @cached_property
    def sources(self) -> "Sources":
        from gpurepro._execution.sources import Sources

        config = self._config
        starts = list(dict.fromkeys([*(c.item.path for c in self._chosen), *self._skipped_files]))
        starts += map(Path, dict.fromkeys(row.subject.path for row in self.ordinary))
        ours = config.inipath and config.inipath.is_relative_to(config.rootpath)
        starts += [config.inipath] if config.inipath and ours else []
        return Sources(config.rootpath, starts, self._settings().preload)

    def about(self, plan: Callable[[CellItem], PlannedCell]) -> About:
        """For run.json. Each shard knows the others' cells, so that a merge can miss them."""
        from gpurepro._machine.environment import installed

        kept = {function_of(cell.id) for cell in self._chosen}
        kept |= {function_of(row.subject.id) for row in self.ordinary}
        deselected = {
            cell_id if function_of(cell_id) in kept else function_of(cell_id)
            for cell_id in self._deselected - self.shards.keys()
        }
        packages = repr(sorted(installed().items())).encode()
        about: About = {
            "selection": {"paths": self._paths(), "deselected": sorted(deselected)},
            "sources": self.sources.digests(),
            "packages": hashlib.sha256(packages).hexdigest()[:16],
        }
        others = [*map(plan, self.elsewhere), *self._skipped_elsewhere]
        others = [replace(cell, device=None, skip=None) for cell in others]
        if others:
            about["other_shards"] = list(map(plan_record, others))
        return about

    def _paths(self) -> list[str]:
        """The ids that the arguments begin; none where they ask for all the cases there are."""
        config = self._config
        if config.args_source == config.ArgsSource.TESTPATHS:
            return []
        root, here = config.rootpath, config.invocation_params.dir
        paths = []
        for argument in config.args:
            file, separator, name = argument.partition("::")
            path = Path(os.path.abspath(here / file))
            if path in (root, root / "cases", here / "cases") or not path.is_relative_to(root):
                return []
            paths.append(f"{path.relative_to(root)}{separator}{name}")
        return paths


def _dropped_row(cell: CellItem, here: Path) -> PlannedCell:
    file_id, _, name = cell.id.partition("::")
    reason = "a pytest_collection_modifyitems hook dropped it"
    row, point = (
        SkippedCase(cell.item.path, file_id, Written(name), reason).plan(here),
        cell.point,
    )
    params = {
        name: describe(value, name)
        for name, value in (dict(point.params) | cell.parametrized).items()
    }
    row = replace(row, variant=point.variant, gpus=point.gpus, layout=point.layout, twin=cell.twin)
    return replace(row, params=params, env=dict(point.env), expectation=cell.terms.expectation)
