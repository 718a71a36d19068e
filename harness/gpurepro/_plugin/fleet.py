"""The engine of a run whose cells go to the workers of a Dask cluster."""

import io
import os
import sys
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from gpurepro._execution.job import STARTUP_TIMEOUT, Report
from gpurepro._execution.schedule.queue import Batch
from gpurepro._machine.gpus import Machine
from gpurepro._machine.placement import Placement, unmet_requirement
from gpurepro._model.plan import PlannedCell
from gpurepro._model.problems import BadInput
from gpurepro._plugin.engine import Engine
from gpurepro._plugin.items import CellItem
from gpurepro._plugin.planning import placement_of
from gpurepro._results import writer
from gpurepro._results.environments import enrol
from gpurepro._subjects.sources import OUTSIDE, Sources

try:
    from gpurepro._execution.dask.dispatch import Dispatcher, Order
    from gpurepro._execution.dask.worker_state import Affected, Parcel, Survey
except ModuleNotFoundError as error:
    raise BadInput(f"--scheduler needs {error.name}: pip install 'gpurepro[fleet]'") from None

MAX_PARCEL = 64 << 20


class _Need(NamedTuple):
    gpus: int
    shared: bool
    affected: Affected


class _Offer(NamedTuple):
    """What a cell would be on one worker. It runs only where that is what the plan says."""

    placement: Placement
    unaffected: str | None

    def worth(self) -> tuple[int, bool]:
        # A broken GPU outranks the emulator and a skip, either of which would hide it.
        kinds = [None, "emulated", "error", "shared", "hardware", "host"]
        kind = "error" if self.placement.error else self.placement.evidence
        return kinds.index(kind), self.unaffected is None


class FleetEngine(Engine):
    _dispatcher: Dispatcher | None = None

    def __init__(self, *arguments: Any) -> None:
        self._suits = cache(self._new_test)
        self._reported = 0
        try:
            super().__init__(*arguments)
        except BaseException:
            if self._dispatcher:
                self._dispatcher.close()
            raise

    def close(self) -> None:
        assert self._dispatcher
        self._dispatcher.close()
        super().close()
        if late := self._refusals():
            writer.amend_manifest(self.run.folder, incidents=late)

    # Planning

    def _place(self, cells: Sequence[CellItem]) -> tuple[Machine, dict[str, Placement]]:
        settings = self._settings
        if settings.inline:
            raise BadInput("--inline runs in pytest's own process; leave out --scheduler")
        patience = settings.startup_timeout or STARTUP_TIMEOUT
        parcel = self._parcel(cells)
        self._dispatcher = Dispatcher(
            str(settings.scheduler), parcel, self, settings.jobs, patience
        )
        self._surveys = self._dispatcher.connect()
        self._examples = {_need(cell): cell for cell in cells}
        # A worker with too few GPUs is no error while another has enough. A broken one may be.
        able = [each for each in self._surveys if each.machine.problem or not self._unmet(each)]
        self._best = {
            need: max((self._offer(need, each) for each in able or self._surveys), key=_Offer.worth)
            for need in self._examples
        }
        return Machine(), {cell.id: self._best[_need(cell)].placement for cell in cells}

    def _unmet(self, survey: Survey) -> str | None:
        return unmet_requirement(survey.machine, self._settings.device, self._settings.require_gpus)

    def _offer(self, need: _Need, survey: Survey) -> _Offer:
        placement = placement_of(self._examples[need], survey.machine, self._settings)
        if placement.error:
            placement = Placement(error=f"on {survey.host}: {placement.error}")
        emulated = placement.evidence == "emulated"
        return _Offer(placement, None if emulated else survey.unaffected[need.affected])

    def _plan(self, cell: CellItem) -> PlannedCell:
        """The versions that count are the worker's."""
        plan = super()._plan(cell)
        unaffected = self._best[_need(cell)].unaffected if plan.expectation.patterns else None
        return replace(plan, expectation=replace(plan.expectation, unaffected=unaffected))

    def _about(self) -> dict[str, Any]:
        about = super()._about()
        machines: dict[str, Any] = {}
        incidents = self._refusals()
        for survey in self._surveys:
            name = enrol(machines, survey.host, _environment(survey, about))
            if why := self._unmet(survey) or survey.machine.problem:
                message = f"Dask worker {survey.worker} is not used for GPU cells: {why}"
                incidents.append({"kind": "unusable_worker", "machine": name, "message": message})
        return about | {"machines": machines, "incidents": incidents}

    def _refusals(self) -> list[dict[str, str]]:
        assert self._dispatcher
        fresh = self._dispatcher.refusals[self._reported :]
        self._reported += len(fresh)
        return [{"kind": "unusable_worker", "message": message} for message in fresh]

    def _parcel(self, cells: Sequence[CellItem]) -> Parcel:
        settings, sources = self._settings, self._selection.sources
        inside = [_relative(entry, sources.root) for entry in sys.path]
        path = [*filter(None, inside), *sources.import_roots, OUTSIDE]
        asked = settings.device == "cuda" or bool(settings.require_gpus)
        return Parcel(
            archive=_archive(sources),
            path=tuple(dict.fromkeys(path)),
            preload=settings.preload,
            affected=tuple({_need(cell).affected for cell in cells}),
            wants_gpus=asked or (settings.device == "auto" and any(_need(c).gpus for c in cells)),
        )

    # Running

    def _submit(self, cell: CellItem, batch: Batch) -> None:
        assert self._dispatcher
        job = replace(
            batch.job,
            body=replace(batch.job.body, path=self._names[cell.item.path]),
            directory=_relative(batch.job.directory, self._selection.sources.root) or ".",
        )
        self._dispatcher.submit(Order(cell.id, batch, job, self._suits(_need(cell))))

    @cached_property
    def _names(self) -> dict[Path, str]:
        return {path: name for name, path in self._selection.sources.files.items()}

    def _new_test(self, need: _Need) -> Callable[[Survey], bool]:
        return lambda survey: self._offer(need, survey) == self._best[need]

    def trial(self, cell_id: str, number: int, report: Report, where: Survey | None) -> None:
        trial = replace(report.trial, machine=self._name_of(where) if where else None)
        writer.append_trial(self.run.folder, cell_id, number, trial, report.output)

    def loss(self, cell_id: str, where: Survey, message: str) -> None:
        incident = {"kind": "lost_worker", "id": cell_id, "machine": self._name_of(where)}
        writer.amend_manifest(self.run.folder, incidents=[incident | {"message": message}])

    def _name_of(self, survey: Survey) -> str:
        machines = self.run.machines
        known = len(machines)
        name = enrol(machines, survey.host, _environment(survey, self.run.about))
        if len(machines) > known:  # a worker that joined later
            writer.amend_manifest(self.run.folder, machines)
        return name


def _need(cell: CellItem) -> _Need:
    affected = tuple((name, str(versions)) for name, versions in cell.case.affected.items())
    return _Need(cell.cell.cell.gpus, cell.case.shared, affected)


def _environment(survey: Survey, about: dict[str, Any]) -> dict[str, Any]:
    """The code came from here, and so does its commit."""
    return survey.environment | {key: about["environment"][key] for key in ("commit", "modified")}


def _relative(path: str, root: Path) -> str | None:
    whole = Path(os.path.abspath(path))
    return str(whole.relative_to(root)) if whole.is_relative_to(root) else None


def _archive(sources: Sources) -> bytes:
    data = io.BytesIO()
    try:
        sizes = {name: path.stat().st_size for name, path in sources.files.items()}
        if sum(sizes.values()) > MAX_PARCEL:
            raise BadInput(
                f"the cases and the files beside them are over the {MAX_PARCEL >> 20} MiB that "
                f"--scheduler sends; the largest is {max(sizes, key=sizes.__getitem__)}. Install "
                "large packages on the workers, and keep data on a shared file system"
            )
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for name, path in sources.files.items():
                archive.write(path, name)
    except OSError as error:
        raise BadInput(f"cannot send {error.filename} to the workers: {error.strerror}") from None
    return data.getvalue()
