"""One trial in this very process, for a debugger. Nothing protects it, and it has no deadline."""

import os
import sys
import tempfile
import threading
import time
from dataclasses import replace
from typing import NoReturn

from gpurepro._execution.job import Job, Report
from gpurepro._execution.messages import Faulted, FromWorker, NoResult
from gpurepro._execution.schedule.device_names import DeviceNames
from gpurepro._execution.schedule.executor import Executor, Needs, place_on
from gpurepro._execution.schedule.queue import Batch
from gpurepro._execution.shared_state import SharedState
from gpurepro._execution.worker import setup
from gpurepro._execution.worker.loading import load
from gpurepro._execution.worker.ranks import Ranks
from gpurepro._execution.worker.uncaught import Uncaught
from gpurepro._machine.gpus import Machine
from gpurepro._machine.placement import Placement
from gpurepro._model.observed import Fault, Trial
from gpurepro._model.options import Settings


class _Notes:
    """Stands in for the supervisor."""

    def __init__(self) -> None:
        self.ranks: Ranks | None = None
        self.released = False
        self.faults: list[Fault] = []
        self.other: dict[str, str] = {}

    def send(self, message: FromWorker) -> None:
        match message:
            case Faulted(fault):
                # Ranks that we released from a barrier fail too; that is our doing.
                if not (self.released and fault.error == "BrokenBarrierError"):
                    self.faults.append(fault)
            case NoResult(kind, reason):
                self.other.setdefault(kind, reason)
            case _:
                return
        if self.ranks:
            self.released = True
            self.ranks.release()

    def meet(self, point: str) -> bool:
        return False

    def unmodelled(self, what: str) -> NoReturn:
        self.send(NoResult("unmodelled", f"the emulator does not model {what}"))
        raise SystemExit(what)


class InlineExecutor(Executor):
    def __init__(self, machine: Machine, settings: Settings) -> None:
        self.machine, self._settings = machine, settings
        self.first_error: BaseException | None = None  # with its frames, for a post-mortem

    def place(self, needs: Needs) -> Placement:
        return place_on(self.machine, needs, self._settings)

    def submit(self, batch: Batch) -> None:
        trial, self.first_error = _run(replace(batch.job, number=batch.trials[0]), self.machine)
        batch.record(batch.trials[0], Report(trial))
        batch.finish()

    def close(self) -> None:
        """Its trial ended when it was submitted."""


def _run(job: Job, machine: Machine) -> tuple[Trial, BaseException | None]:
    started, notes, shared_state = time.monotonic(), _Notes(), SharedState(job.cell.ranks)
    if job.on_real_gpus:
        job = replace(job, visible=DeviceNames().of(machine.gpus[: job.cell.gpus], job))
    if job.evidence == "emulated":
        _forget_real_cupy(job)
    for name, value in job.cell.env.items():
        os.environ.pop(name, None)
        os.environ.update({} if value is None else {name: value})
    with tempfile.TemporaryDirectory(prefix="gpurepro-") as scratch:
        setup.prepare(job, 0, scratch, notes.unmodelled)
        uncaught, before = Uncaught(job, notes, 0), set(threading.enumerate())
        body, cell = load(job)
        ranks = notes.ranks = Ranks(job, cell, 0, notes, shared_state, uncaught)
        ranks.run(body)
        for thread in set(threading.enumerate()) - before:
            if not thread.daemon and not notes.faults:
                thread.join(job.timeout)
        if not notes.faults:
            uncaught.report_unheard()
    shared_state.close()
    faults = notes.faults
    trial = Trial(
        fault=faults[0] if faults and "unmodelled" not in notes.other else None,
        consequences=tuple(faults[1:]),
        skipped=notes.other.get("unmodelled") or (None if faults else notes.other.get("skip")),
        error=notes.other.get("error"),
        seconds=round(time.monotonic() - started, 4),
    )
    return trial, ranks.first_error


def _forget_real_cupy(job: Job) -> None:
    """The project's modules were collected with the real CuPy; they must import the stand-in."""
    from gpurepro import _emulator

    for name, module in list(sys.modules.items()):
        path = str(vars(module).get("__file__") if module else "").removeprefix(f"{job.root}/")
        own = not os.path.isabs(path) and path.endswith(".py") and "-packages/" not in path
        if own and name.split(".")[0] != "gpurepro":
            del sys.modules[name]
    _emulator.install()
