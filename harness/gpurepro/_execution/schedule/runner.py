"""Running a job on this machine: lease its GPUs, supervise it, and look after the GPUs."""

import math
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial

from gpurepro._execution.job import Job, Launch, Report
from gpurepro._execution.schedule.device_names import DeviceNames
from gpurepro._execution.schedule.fork_servers import ForkServers
from gpurepro._execution.schedule.instrumenting import instrumented
from gpurepro._execution.schedule.overlap import Turn
from gpurepro._machine.gpus import Gpu, Machine, malfunction
from gpurepro._machine.leases import Lease, Leases, Need
from gpurepro._machine.placement import suitable_gpus
from gpurepro._machine.xids import XidEvents
from gpurepro._model.observed import Fault, Trial
from gpurepro._model.problems import MachineProblem

_EXCLUSIVE_MODE = (
    "needs several processes on one GPU, and this machine's exclusive-process compute mode "
    "allows one"
)


class Runner:
    """Safe to use from several threads."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._fork_servers = ForkServers()
        self._leases = Leases()
        self._names = DeviceNames()
        self._xids = XidEvents(machine.gpus)
        self._broken: dict[str, str] = {}  # why, by UUID

    def foresee(self, job: Job, launch: Launch) -> None:
        if not job.instruments:  # only a trial's own instruments know which fork server it needs
            self._fork_servers.foresee(launch, job)

    def run(
        self,
        job: Job,
        launch: Launch,
        numbers: range,
        expected: Callable[[Fault], bool],
        turn: Turn | None = None,
    ) -> Iterator[Report]:
        """Reports of the first of these trials, and of more if its processes are reused.

        There is none only if the turn is unwanted.
        """
        turn = turn or Turn()
        count = min(job.cell.gpus, len(self._machine.gpus))
        gpus = suitable_gpus(self._machine, job.cell) if job.on_real_gpus else []
        if job.on_real_gpus and len(gpus) < count:
            yield Report(Trial(skipped=_EXCLUSIVE_MODE))
            return
        try:
            with (
                instrumented(replace(job, number=numbers[0])) as (job, collect),
                self._fork_servers.using(launch.adapted_to(job.process), job) as server,
            ):
                if not job.on_real_gpus:
                    for report in server.run(job, len(numbers), turn):
                        yield collect(report, partial(self._repeat, launch, None))
                    return
                follows = turn.after.lease if turn.after else None
                with self._lease(job, gpus, count, follows) as lease:
                    if lease is not follows and lease.was_alone():
                        self._xids.take(lease.gpus)  # those of earlier trials
                    turn.hold(lease)
                    job = replace(job, visible=self._names.of(lease.gpus, job))
                    for report in server.run(job, len(numbers), turn):
                        collected = collect(report, partial(self._repeat, launch, lease))
                        yield self._review(collected, lease, expected)
        except MachineProblem as problem:
            yield Report(Trial(error=str(problem)))

    def close(self) -> None:
        """Ends the trials in progress, and returns once their processes are gone."""
        self._leases.cancelled.set()
        self._fork_servers.close()

    def _repeat(self, launch: Launch, lease: Lease | None, job: Job) -> Report:
        job = replace(job, visible=self._names.of(lease.gpus, job)) if lease else job
        with self._fork_servers.using(launch.adapted_to(job.process), job) as server:
            (report,) = server.run(job, 1, Turn())
        return report

    def _lease(
        self, job: Job, gpus: list[Gpu], count: int, follows: Lease | None
    ) -> AbstractContextManager[Lease]:
        need = Need(count, math.ceil(job.cell.processes / count), job.needs_gpus_alone, follows)
        return self._leases.take(lambda: self._usable(gpus, count), need)

    def _usable(self, gpus: list[Gpu], count: int) -> list[Gpu]:
        usable = [gpu for gpu in gpus if gpu.uuid not in self._broken]
        if len(usable) < count:
            raise MachineProblem(next(iter(self._broken.values())))
        return usable

    def _review(self, report: Report, lease: Lease, expected: Callable[[Fault], bool]) -> Report:
        """No case is blamed for a fault until its GPUs have been seen to work."""
        trial = report.trial
        if trial.fault and lease.was_alone():
            trial = replace(trial, xids=self._xids.take(lease.gpus))
        surprise = trial.error or (trial.fault and not expected(trial.fault))
        for gpu in lease.gpus:
            if (report.interrupted or surprise) and not self._leases.cancelled.is_set():
                self._check(gpu)
            if gpu.uuid in self._broken:
                trial = replace(trial, error=self._broken[gpu.uuid])
        return replace(report, trial=trial)

    def _check(self, gpu: Gpu) -> None:
        if gpu.uuid not in self._broken and (why := malfunction(gpu)):
            self._broken[gpu.uuid] = (
                f"{gpu.name} ({gpu.uuid}) stopped working and is no longer used: {why}; "
                "check it with nvidia-smi"
            )
            self._names.forget()
