"""The part that runs on a Dask worker: a copy of the project, and the ordinary runner."""

import asyncio
import io
import os
import platform
import shutil
import tempfile
import threading
import time
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from distributed import get_worker

from gpurepro._execution.job import Job, Report, launch_for
from gpurepro._execution.schedule.executor import Needs, looks_for_gpus, place_on
from gpurepro._execution.schedule.queue import Host
from gpurepro._execution.schedule.runner import Runner
from gpurepro._machine import environment
from gpurepro._machine.gpus import Machine, discover
from gpurepro._machine.placement import Placement
from gpurepro._model.observed import Fault
from gpurepro._model.options import Settings

RESOURCE = "GPU"


@dataclass(frozen=True)
class Parcel:
    """What a run sends to each worker, once."""

    archive: bytes
    path: tuple[str, ...]  # import folders, within the archive
    settings: Settings
    needs: tuple[Needs, ...]


@dataclass(frozen=True)
class Survey:
    token: str  # names this copy, which a restarted worker no longer has
    host: Host
    worker: str
    machine: Machine
    placements: Mapping[Needs, Placement]


@dataclass(frozen=True)
class _WorkerState:
    root: Path
    parcel: Parcel
    runner: Runner


_states: dict[str, _WorkerState] = {}


def open_state(task: str, parcel: Parcel) -> Survey:
    """The state lasts while Dask remembers `task`, so it ends with the run, however that ends."""
    worker = get_worker()
    machine = Machine()
    if looks_for_gpus(parcel.settings, any(each.gpus for each in parcel.needs)):
        machine = _offer_gpus(worker, discover())
    root = Path(tempfile.mkdtemp(prefix="gpurepro-", dir=worker.local_directory))
    token = root.name + os.urandom(8).hex()
    _states[token] = _WorkerState(root, parcel, Runner(machine))
    threading.Thread(target=_close_after, args=(worker, task, token), daemon=True).start()
    with zipfile.ZipFile(io.BytesIO(parcel.archive)) as archive:
        for member in archive.infolist():
            os.chmod(archive.extract(member, root), member.external_attr >> 16 & 0o700 | 0o600)
    host = Host(platform.node(), dict(environment.describe(machine, root)))
    placements = {each: place_on(machine, each, parcel.settings) for each in parcel.needs}
    for needs, placement in placements.items():
        if placement.error:
            placements[needs] = Placement(error=f"on {host.name}: {placement.error}")
    return Survey(token, host, str(worker.name), machine, placements)


def run_trials(
    token: str, job: Job, numbers: range, expected: Callable[[Fault], bool]
) -> list[Report] | None:
    """The job's paths are within the archive. None means that the state is gone.

    Dask quietly repeats a task on a worker that restarts at the same address. That is a loss
    too, which the run must count and report.
    """
    state = _states.get(token)
    if state is None:
        return None
    root, parcel = state.root, state.parcel
    (root / job.directory).mkdir(parents=True, exist_ok=True)
    body = replace(job.body, path=str(root / job.body.path))
    job = replace(job, program=body, directory=str(root / job.directory), root=str(root))
    launch = launch_for(job.cell.env, job.preload, [str(root / entry) for entry in parcel.path])
    reports = []
    for report in state.runner.run(job, launch, numbers, expected):
        reports.append(report)
        if report.trial.fault and not report.last:  # home at once: a loss must not erase it
            break
    return reports if token in _states else None


def _offer_gpus(worker: Any, machine: Machine) -> Machine:
    """A worker that was started with the resource keeps its number."""
    declared = worker.state.total_resources.get(RESOURCE)
    if declared is not None:
        return replace(machine, gpus=machine.gpus[: int(declared)])
    if machine.gpus:
        offer = worker.set_resources(**{RESOURCE: len(machine.gpus)})
        asyncio.run_coroutine_threadsafe(offer, worker.loop.asyncio_loop).result()
    return machine


def _close_after(worker: Any, task: str, token: str) -> None:
    while getattr(worker.state.tasks.get(task), "state", None) in ("executing", "memory"):
        time.sleep(0.2)
    state = _states.pop(token)
    state.runner.close()
    shutil.rmtree(state.root, ignore_errors=True)
