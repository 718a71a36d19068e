"""Running a pytest session's cells, and recording them in its run folder."""

import contextlib
import functools
import itertools
import os
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest
from filelock import FileLock

from gpurepro._execution.job import STARTUP_TIMEOUT, Report, launch_for
from gpurepro._execution.schedule.queue import Batch
from gpurepro._execution.schedule.scheduler import Scheduler
from gpurepro._machine.gpus import Machine
from gpurepro._machine.leases import MAX_WAIT
from gpurepro._machine.placement import Placement
from gpurepro._model.observed import Trial
from gpurepro._model.plan import PlannedCell
from gpurepro._model.problems import BadInput
from gpurepro._plugin import planning
from gpurepro._plugin.items import CellItem, project_hooks_into_items
from gpurepro._plugin.selection import Selection
from gpurepro._reports import terminal
from gpurepro._results import resume, writer
from gpurepro._results.opening import about_run
from gpurepro._results.run import CellResult, Run
from gpurepro._settings import Settings


class Engine:
    def __init__(
        self,
        session: pytest.Session,
        cells: Sequence[CellItem],
        settings: Settings,
        folder: Path,
        meeting_place: Path | None,
        selection: Selection,
    ) -> None:
        """xdist workers each have an engine, and lock files in `meeting_place`."""
        planning.check_selection(cells, settings)
        self._session, self._settings, self._meeting_place = session, settings, meeting_place
        self.cells = {cell.id: cell for cell in cells}
        self._selection = selection
        planning.check_folders(settings)
        self._machine, self._placements = self._place([*cells, *selection.elsewhere])
        with self._alone("run"):
            self._resumed_on = self._open(folder)
            self._hold = resume.hold(folder)
        self.run = Run(folder)
        self._scheduler = Scheduler(self._machine, settings.jobs)
        self._batches: dict[str, Batch | None] = {}
        self._positions = {item.nodeid: index for index, item in enumerate(session.items)}
        self._may_run_early = not project_hooks_into_items(session.config)
        self._preload = (*_test_libraries_in(cells), *settings.preload)
        self.inline_error: BaseException | None = None
        if meeting_place:
            threading.Thread(
                target=self._follow_controller, args=[meeting_place], daemon=True
            ).start()

    def _follow_controller(self, meeting_place: Path) -> None:
        """xdist tells a busy worker nothing when its controller is interrupted or killed."""
        controller = os.getppid()
        while os.getppid() == controller and not (meeting_place / "interrupted").exists():
            time.sleep(0.2)
        self.close()

    def _place(self, cells: Sequence[CellItem]) -> tuple[Machine, dict[str, Placement]]:
        machine = planning.find_machine(list(self.cells.values()), self._settings)
        return machine, {c.id: planning.placement_of(c, machine, self._settings) for c in cells}

    def _open(self, folder: Path) -> str | None:
        """Returns this machine's name, where it resumes the run of another."""
        opened = self._meeting_place and self._meeting_place / "opened"
        if opened and opened.exists():
            return opened.read_text() or None
        plan, name = [*map(self._plan, self.cells.values()), *self._selection.skipped], None
        if self._settings.resume and not resume.never_started(folder):
            name = resume.reopen(folder, self._about(), plan)
        else:
            about = self._about()
            writer.claim(folder)
            writer.write_manifest(folder, about, plan)
        if opened:
            opened.write_text(name or "")
        return name

    def _plan(self, cell: CellItem) -> PlannedCell:
        plan = planning.plan_of(cell, self._placements[cell.id], self._machine, self._settings)
        return replace(plan, shard=self._selection.shards.get(cell.id))

    def _about(self) -> dict[str, Any]:
        about = about_run(self._settings, self._machine, self._session.config.rootpath)
        return about | self._selection.about(self._plan)

    def patience(self, cell_id: str) -> float:
        """Longer than the supervisor could ever need for this cell and its twin."""
        plan = self.run.plan[cell_id]
        each = plan.timeout + (self._settings.startup_timeout or STARTUP_TIMEOUT) + 120
        return min(2 * plan.trials * each + MAX_WAIT, 1e8)

    def result(self, cell: CellItem) -> CellResult:
        """Run the cell, unless it has run already: no plugin can retry it until it is green."""
        twin = self.cells.get(cell.twin or "")
        if twin and self._may_run_early and cell.stands_alone() and twin.stands_alone():
            self._finish(twin, twin.parametrized)  # the verdict depends on it
        self._finish(cell, cell.item.funcargs)
        return self.run.result(cell.id)

    def note(self, cell_id: str, trial: Trial) -> None:
        """Record that pytest skipped the cell, or that it broke, outside any trial."""
        writer.append_trial(self.run.folder, cell_id, None, trial)

    def close(self) -> None:
        self._scheduler.close()
        self._hold.close()

    def _finish(self, cell: CellItem, values: Mapping[str, Any]) -> None:
        with self._alone(cell.id):
            self.run.refresh()
            if cell.id not in self._batches:
                self._start(cell, values)
                self._start_those_after(cell)
            if batch := self._batches[cell.id]:
                if not self._meeting_place:
                    terminal.get_ready()
                batch.wait()
            self._batches[cell.id] = None
        self.run.refresh()

    def _start_those_after(self, cell: CellItem) -> None:
        """pytest runs one item at a time, so cells overlap only if they start before their turn.

        That stops at the first item that is anything else: it may want the GPU to itself.
        """
        if self._meeting_place or not self._may_run_early or not cell.stands_alone():
            return
        for item in itertools.islice(self._session.items, self._positions[cell.id] + 1, None):
            later = self.cells.get(item.nodeid)
            if later is None or not later.stands_alone():
                return
            if later.id not in self._batches:
                self._start(later, later.parametrized)

    def _start(self, cell: CellItem, values: Mapping[str, Any]) -> None:
        plan, tally = self.run.plan[cell.id], self.run.tallies[cell.id]
        self._batches[cell.id] = None
        if tally.finished:
            return
        if error := self._placements[cell.id].error:
            return self.note(cell.id, Trial(error=error))
        try:
            job = planning.job_of(cell, values, plan, self._settings)
        except BadInput as problem:
            return self.note(cell.id, Trial(error=str(problem)))
        if self._settings.inline:
            from gpurepro._execution.schedule.inline import run_inline

            trial, self.inline_error = run_inline(job, self._machine)
            return self._record(cell.id, 0, Report(trial))
        first = self.run.next_trial.get(cell.id, 0)
        batch = self._batches[cell.id] = Batch(
            job,
            launch_for(plan.env, self._preload),
            range(first, first + plan.trials - tally.trials),
            plan.expectation.accepts,
            functools.partial(self._record, cell.id),
        )
        self._submit(cell, batch)

    def _submit(self, cell: CellItem, batch: Batch) -> None:
        self._scheduler.submit(batch)

    def _record(self, cell_id: str, number: int, report: Report) -> None:
        trial = replace(report.trial, machine=self._resumed_on)
        writer.append_trial(self.run.folder, cell_id, number, trial, report.output)

    def _alone(self, name: str) -> contextlib.AbstractContextManager[object]:
        if self._meeting_place is None:
            return contextlib.nullcontext()
        return FileLock(self._meeting_place / f"{writer.file_name(name)}.lock")


def _test_libraries_in(cells: Sequence[CellItem]) -> list[str]:
    """Preloading pytest saves its import where cases use it, but slows each fork otherwise."""
    sources = [path.read_bytes() for path in {cell.item.path for cell in cells}]
    return [name for name in ("pytest", "unittest") if any(name.encode() in s for s in sources)]
