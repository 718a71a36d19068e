"""Running pytest's cells in a session: ahead of their items where that is safe, and under xdist."""

import contextlib
import itertools
import os
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

import pytest
from filelock import FileLock

from gpurepro._execution.job import STARTUP_TIMEOUT
from gpurepro._machine.leases import MAX_WAIT
from gpurepro._model.observed import Trial
from gpurepro._model.options import OPTIONS, Settings, instruments_in
from gpurepro._model.plan import PlannedCell
from gpurepro._model.point import Point
from gpurepro._model.problems import BadInput
from gpurepro._model.verdict import Tally
from gpurepro._plugin.selection import Selection
from gpurepro._results import writer
from gpurepro._results.compare import read_baseline
from gpurepro._results.run import CellResult
from gpurepro._session import Session, executor_for
from gpurepro._subjects.case import CaseSubject
from gpurepro._subjects.items import CellItem, project_hooks_into_items
from gpurepro._subjects.subject import needs_of

MAX_CELLS = 100_000


class CellRunner:
    def __init__(
        self,
        tests: pytest.Session,
        cells: Sequence[CellItem],
        settings: Settings,
        folder: Path,
        meeting_place: Path | None,
        selection: Selection,
    ) -> None:
        """xdist workers each have one, and lock files in `meeting_place`."""
        _check(cells, settings)
        self.cells = {cell.id: cell for cell in cells}
        self._items, self._meeting_place, self._selection = tests.items, meeting_place, selection
        self._futures: dict[str, Future[Tally]] = {}
        self._positions = {item.nodeid: index for index, item in enumerate(tests.items)}
        self._may_run_ahead = not project_hooks_into_items(tests.config)
        preload = _test_libraries_in(cells)
        self._work: dict[str, tuple[CaseSubject, Point]] = {}
        for cell in (*cells, *selection.elsewhere):
            subject = CaseSubject([cell], settings, preload)
            self._work[cell.id] = subject, subject.points()[0]
        needs = dict.fromkeys(needs_of(*each) for each in self._work.values())
        executor = executor_for(settings, needs, lambda: selection.sources, selection.machine)
        self.session = Session(settings, folder, tests.config.rootpath, executor)
        try:
            with self._alone("run"):
                self._open()
        except BaseException:
            self.session.close()
            raise
        if meeting_place:
            threading.Thread(target=self._follow_controller, daemon=True).start()

    def _open(self) -> None:
        opened = self._meeting_place and self._meeting_place / "opened"
        if opened and opened.exists():
            return self.session.join(opened.read_text() or None)
        plans = [*map(self._plan, self.cells.values()), *self._selection.skipped]
        rows = [(row, row.subject.points()[0]) for row in self._selection.ordinary]
        plans += filter(None, (self.session.plan(row.subject, point) for row, point in rows))
        self.session.open(plans, self._selection.about(self._plan))
        for row, point in rows:
            if row.instead:
                self.session.note(row.subject, point, row.instead)
        if opened:
            opened.write_text(self.session.resumed_on or "")

    def _plan(self, cell: CellItem) -> PlannedCell:
        plan = self.session.plan(*self._work[cell.id])
        assert plan is not None
        return replace(plan, shard=self._selection.shards.get(cell.id))

    def _follow_controller(self) -> None:
        """xdist tells a busy worker nothing when its controller is interrupted or killed."""
        assert self._meeting_place
        controller = os.getppid()
        while os.getppid() == controller and not (self._meeting_place / "interrupted").exists():
            time.sleep(0.2)
        self.session.close()

    def patience(self, cell_id: str) -> float:
        """Longer than the supervisor could ever need for this cell and its twin."""
        plan = self.session.run.plan[cell_id]
        each = plan.timeout + (self.session.settings.startup_timeout or STARTUP_TIMEOUT) + 120
        each *= 100 if plan.expectation.provoked else 1  # its instruments may add trials
        return min(2 * plan.trials * each + MAX_WAIT, 1e8)

    def result(self, cell: CellItem) -> CellResult:
        """Run the cell, unless it has run already: no plugin can retry it until it is green."""
        twin = self.cells.get(cell.twin or "")
        if twin and self._may_run_ahead and cell.stands_alone() and twin.stands_alone():
            self._finish(twin)  # the verdict depends on it
        self._finish(cell)
        return self.session.run.result(cell.id)

    def note(self, cell_id: str, trial: Trial) -> None:
        self.session.note(*self._work[cell_id], trial)

    def note_incident(self, kind: str, message: str) -> None:
        with self._alone("run"):
            writer.amend_manifest(
                self.session.folder, incidents=[{"kind": kind, "message": message}]
            )

    def _finish(self, cell: CellItem) -> None:
        with self._alone(cell.id):
            self.session.run.refresh()
            if cell.id not in self._futures:
                for each in (cell, *self._those_after(cell)):
                    self._futures[each.id] = self.session.submit(*self._work[each.id])
            self._futures[cell.id].result()
        self.session.run.refresh()

    def _those_after(self, cell: CellItem) -> list[CellItem]:
        """pytest runs one item at a time, so cells overlap only if they start before their turn.

        That stops at the first item that is anything else: it may want the GPU to itself.
        """
        found: list[CellItem] = []
        if self._may_run_ahead and not self._meeting_place and cell.stands_alone():
            for item in itertools.islice(self._items, self._positions[cell.id] + 1, None):
                later = self.cells.get(item.nodeid)
                if later is None or not later.stands_alone():
                    break
                found += [later] if later.id not in self._futures else []
        return found

    def _alone(self, name: str) -> contextlib.AbstractContextManager[object]:
        if self._meeting_place is None:
            return contextlib.nullcontext()
        return FileLock(self._meeting_place / f"{writer.file_name(name)}.lock")


def _check(cells: Sequence[CellItem], settings: Settings) -> None:
    """Before the cells run, which may take all night."""
    if len(cells) > MAX_CELLS:
        raise BadInput(f"{len(cells):,} cells are over the limit of {MAX_CELLS:,} for one run")
    if len({cell.id for cell in cells}) < len(cells):
        raise BadInput("a cell was selected twice; to repeat cells, use --trials")
    if settings.inline:
        if extra := [*instruments_in(settings), *["rule_out"] * bool(settings.rule_out)]:
            flags = " and ".join(f"--{OPTIONS[name].flag}" for name in extra)
            raise BadInput(f"--inline is one trial in this process; leave out {flags}")
        if len(cells) > 1:
            raise BadInput(
                f"--inline runs one cell, and {len(cells)} are selected; name one with -k"
            )
        if cells[0].point.processes > 1:
            raise BadInput("--inline cannot run a cell of several processes")
    if settings.resume and settings.out is None:
        raise BadInput("--resume needs --out, the folder of the run to finish")
    if settings.baseline:
        read_baseline(settings.baseline, settings.out)


def _test_libraries_in(cells: Sequence[CellItem]) -> tuple[str, ...]:
    """Preloading pytest saves its import where cases use it, but slows each fork otherwise."""
    sources = [path.read_bytes() for path in {cell.item.path for cell in cells}]
    return tuple(n for n in ("pytest", "unittest") if any(n.encode() in s for s in sources))
