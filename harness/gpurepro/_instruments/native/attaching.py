"""Putting the library into a trial, for the instruments that use it."""

import functools
import os
from collections.abc import Mapping
from dataclasses import dataclass, replace

from gpurepro._execution.instrument import BodyStep, ProcessSpec, TrialContext
from gpurepro._machine.gpus import Machine
from gpurepro._model.problems import MachineProblem

from .building import build
from .control import await_late_faults
from .plan import Plan, write_plan
from .reading import delay_so_far, read_records
from .record import Record

NO_CALLS = (
    "no process was seen to use CUDA, which also happens if it opens the driver by its full path "
    "or drops LD_PRELOAD"
)
_FOLDER = "native"  # only the files directly in a trial's folder are kept


def why_unavailable(machine: Machine) -> str | None:
    """For `Instrument.unavailable`. It builds the library, so that trials need not race to."""
    try:
        if machine.gpus:
            _library({})
    except MachineProblem as problem:
        return str(problem)
    return None


def attach(process: ProcessSpec, trial: TrialContext, plan: Plan) -> ProcessSpec:
    """For `Instrument.prepare`, in a cell that has real GPUs."""
    folder = trial.folder / _FOLDER
    return replace(
        process,
        libraries=(*process.libraries, _library(trial.cell.env)),
        variables={**process.variables, **write_plan(plan, folder)},
        time_lost=functools.partial(delay_so_far, folder),
    )


def awaiting_dumps(process: ProcessSpec, trial: TrialContext) -> ProcessSpec:
    """Keeps a process from ending before the driver has noticed its fault. See late_faults.c."""
    if not process.libraries:
        process = attach(process, trial, Plan(kernel_names=False))
    variables = {**process.variables, "GPUREPRO_AWAITS_DUMPS": "1"}
    return replace(process, variables=variables, steps=(*process.steps, _AwaitingDumps()))


@dataclass(frozen=True)
class _AwaitingDumps(BodyStep):
    def after_failure(self) -> None:
        await_late_faults()  # the failure may only follow from such a fault


def records_of(trial: TrialContext) -> list[Record]:
    """For `Instrument.collect`. With none, the reason is `NO_CALLS`. Raises `DamagedRecord`."""
    return read_records(trial.folder / _FOLDER)


def _library(env: Mapping[str, str | None]) -> str:
    """A cell's own library path may lead to another driver."""
    return _library_for(env.get("LD_LIBRARY_PATH", os.environ.get("LD_LIBRARY_PATH")) or "")


@functools.cache
def _library_for(path: str) -> str:
    return str(build({**os.environ, "LD_LIBRARY_PATH": path}))
