"""One trial in this very process, for a debugger. Nothing protects it, and it has no deadline."""

import os
import sys
import tempfile
import threading
import time
from dataclasses import replace
from typing import Any, NoReturn

from gpurepro._execution.job import Job
from gpurepro._execution.shared_state import SharedState
from gpurepro._execution.worker import setup
from gpurepro._execution.worker.loading import load
from gpurepro._execution.worker.ranks import Ranks
from gpurepro._execution.worker.uncaught import Uncaught
from gpurepro._machine.gpus import Machine
from gpurepro._model.observed import Fault, Trial


class _Notes:
    """Stands in for the supervisor."""

    def __init__(self) -> None:
        self.ranks: Ranks | None = None
        self.released = False
        self.faults: list[Fault] = []
        self.other: dict[str, Any] = {}

    def send(self, kind: str, value: Any = None, at: float | None = None) -> None:
        if kind == "child":
            self.faults.append(value[1])
        elif kind == "fault":
            # Ranks that we released from a barrier fail too; that is our doing.
            if not (self.released and value.error == "BrokenBarrierError"):
                self.faults.append(value)
        else:
            self.other.setdefault(kind, value)
        if self.ranks and kind != "deadline":
            self.released = True
            self.ranks.release()

    def meet(self, point: str) -> bool:
        return False

    def unmodelled(self, what: str) -> NoReturn:
        self.send("unmodelled", f"the emulator does not model {what}")
        raise SystemExit(what)


def run_inline(job: Job, machine: Machine) -> tuple[Trial, BaseException | None]:
    """Also gives the first exception, with its frames, for a post-mortem."""
    started, notes, shared_state = time.monotonic(), _Notes(), SharedState(job.cell.ranks)
    if job.on_real_gpus:
        job = replace(job, visible=tuple(gpu.uuid for gpu in machine.gpus[: job.cell.gpus]))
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
