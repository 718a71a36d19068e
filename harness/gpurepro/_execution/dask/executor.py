"""The executor whose trials run on the workers of a Dask cluster."""

import io
import os
import sys
import zipfile
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache
from pathlib import Path

from gpurepro._execution.dask.dispatch import Dispatcher, Order
from gpurepro._execution.dask.worker_state import Parcel, Survey
from gpurepro._execution.job import STARTUP_TIMEOUT
from gpurepro._execution.schedule.executor import Executor, Needs, Unusable
from gpurepro._execution.schedule.queue import Batch, Host
from gpurepro._execution.sources import OUTSIDE, Sources
from gpurepro._machine.gpus import Machine
from gpurepro._machine.placement import Placement, unmet_requirement
from gpurepro._model.options import Settings
from gpurepro._model.problems import BadInput

MAX_PARCEL = 64 << 20


class DaskExecutor(Executor):
    """A cell runs only on workers where its placement is the best that any worker offers."""

    def __init__(self, settings: Settings, needs: Collection[Needs], sources: Sources) -> None:
        self.machine = Machine()
        self._settings, self._root = settings, sources.root
        self._names = {str(path): name for name, path in sources.files.items()}
        self._suits = cache(self._new_test)
        inside = [_relative(entry, sources.root) for entry in sys.path]
        path = dict.fromkeys([*filter(None, inside), *sources.import_roots, OUTSIDE])
        parcel = Parcel(_archive(sources), tuple(path), settings, tuple(needs))
        patience = settings.startup_timeout or STARTUP_TIMEOUT
        self._dispatcher = Dispatcher(str(settings.scheduler), parcel, settings.jobs, patience)
        try:
            self._surveys = self._dispatcher.connect()
        except BaseException:
            self.close()
            raise
        self._unusable = [
            Unusable(f"Dask worker {each.worker} is not used for GPU cells: {why}", each.host)
            for each in self._surveys
            if (why := self._unmet(each) or each.machine.problem)
        ]

    def place(self, needs: Needs) -> Placement:
        # A worker with too few GPUs is no error while another has enough. A broken one may be.
        able = [each for each in self._surveys if each.machine.problem or not self._unmet(each)]
        return max((each.placements[needs] for each in able or self._surveys), key=_worth)

    def submit(self, batch: Batch) -> None:
        job = replace(
            batch.job,
            program=replace(batch.job.body, path=self._names[batch.job.body.path]),
            directory=_relative(batch.job.directory, self._root) or ".",
        )
        self._dispatcher.submit(Order(batch, job, self._suits(batch.needs)))

    def close(self) -> None:
        self._dispatcher.close()

    def hosts(self) -> list[Host]:
        return [each.host for each in self._surveys]

    def take_unusable(self) -> list[Unusable]:
        taken, self._unusable = self._unusable, []
        return [*map(Unusable, self._dispatcher.take_refusals()), *taken]

    def _unmet(self, survey: Survey) -> str | None:
        return unmet_requirement(survey.machine, self._settings.device, self._settings.require_gpus)

    def _new_test(self, needs: Needs) -> Callable[[Survey], bool]:
        best = self.place(needs)
        return lambda survey: survey.placements[needs] == best


def _worth(placement: Placement) -> tuple[int, bool]:
    # A broken GPU outranks the emulator and a skip, either of which would hide it.
    kinds = [None, "emulated", "error", "shared", "hardware", "host"]
    kind = "error" if placement.error else placement.evidence
    return kinds.index(kind), placement.unaffected is None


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
