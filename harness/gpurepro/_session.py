"""The one owner of a run: its folder, its trials' numbers and its executor.

Running cases, sweeping and triage differ only in which points they submit.
"""

import contextlib
import itertools
import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from gpurepro._execution.job import Job, Report, launch_for
from gpurepro._execution.schedule.executor import Executor, Needs, find_machine
from gpurepro._execution.schedule.queue import Batch, Host
from gpurepro._execution.schedule.scheduler import LocalExecutor
from gpurepro._execution.sources import Sources
from gpurepro._machine.gpus import Machine
from gpurepro._machine.placement import Placement
from gpurepro._model.manifest import About, Incident
from gpurepro._model.observed import Fault, Trial
from gpurepro._model.options import Settings
from gpurepro._model.plan import PlannedCell
from gpurepro._model.point import Point
from gpurepro._model.problems import BadInput
from gpurepro._model.verdict import Tally
from gpurepro._results import hiding, resume, writer
from gpurepro._results.environments import enrol
from gpurepro._results.opening import about_run
from gpurepro._results.run import Run
from gpurepro._subjects.subject import Subject, job_of, needs_of, plan_of

_MOST_CONTROLS = 8  # in case an instrument never learns what it wants to know


def executor_for(
    settings: Settings,
    needs: Collection[Needs],
    sources: Callable[[], Sources],
    machine: Machine | None = None,
) -> Executor:
    if settings.scheduler and needs:
        if settings.inline:
            raise BadInput("--inline runs in pytest's own process; leave out --scheduler")
        try:
            from gpurepro._execution.dask.executor import DaskExecutor
        except ModuleNotFoundError as error:
            why = f"--scheduler needs {error.name}: pip install 'gpurepro[fleet]'"
            raise BadInput(why) from None
        return DaskExecutor(settings, needs, sources())
    machine = machine or find_machine(settings, any(each.gpus for each in needs))
    if settings.inline:
        from gpurepro._execution.schedule.inline import InlineExecutor

        return InlineExecutor(machine, settings)
    return LocalExecutor(machine, settings, settings.jobs)


class Session:
    """Plan points, `open` the folder with their plans, `submit` them, and `close`."""

    run: Run  # as it was when last refreshed
    about: About

    def __init__(self, settings: Settings, folder: Path, root: Path, executor: Executor) -> None:
        self.settings, self.folder, self.executor = settings, folder, executor
        self.resumed_on: str | None = None  # this machine's name, in another machine's run
        self._root = root
        self._place = cache(executor.place)
        self._plans: dict[str, PlannedCell | None] = {}
        self._next_trial: dict[str, int] = {}
        self._tallies: dict[str, Tally] = {}
        self._manifest, self._counting = threading.Lock(), threading.Lock()
        self._open = contextlib.ExitStack()

    def placement(self, subject: Subject, point: Point) -> Placement:
        return self._place(needs_of(subject, point))

    def plan(self, subject: Subject, point: Point) -> PlannedCell | None:
        """None where the subject has no such point."""
        if (cell_id := subject.id_of(point)) not in self._plans:
            hiding.keep_out(cell_id, subject.secrets)
            placement = self.placement(subject, point)
            self._plans[cell_id] = plan_of(subject, point, placement, self.settings)
        return self._plans[cell_id]

    def open(self, plans: Sequence[PlannedCell], details: About | None = None) -> None:
        """Start the run, or with --resume take it up again. `details` go into its manifest."""
        about = self.about = about_run(self.settings, self.executor.machine, self._root)
        about.update(details or {})
        if hosts := self.executor.hosts():
            machines = about["machines"] = {}
            for host in hosts:
                self._enrol(machines, host)
            about["incidents"] = self._unusable(machines)
        if self.settings.resume and not resume.never_started(self.folder):
            return self.join(resume.reopen(self.folder, about, plans))
        writer.claim(self.folder)
        writer.write_manifest(self.folder, about, plans)
        self.join(None)

    def join(self, resumed_on: str | None) -> None:
        """Take part in a run that is open, as all but the first of xdist's workers do."""
        self.resumed_on = resumed_on
        self._open.enter_context(resume.hold(self.folder))
        self.run = Run(self.folder)
        self._open.callback(self._note_late_incidents)

    def replan(self, plans: Sequence[PlannedCell]) -> None:
        """For a search, whose plan grows as it goes."""
        writer.write_manifest(self.folder, self.about, plans)

    def submit(
        self,
        subject: Subject,
        point: Point,
        trials: int | None = None,
        expected: Callable[[Fault], bool] | None = None,
        executor: Executor | None = None,
    ) -> Future[Tally]:
        """Run this many more trials, by default all that the plan still lacks, and tally those.

        After a fault that is not `expected`, the GPU is checked before the cell is blamed.
        An `executor` takes the place of the session's own.
        """
        plan = self.plan(subject, point)
        assert plan is not None
        earlier = self._tally_of(plan)
        may_grow = trials is None and not self.settings.trials
        if trials is None:
            trials = 0 if earlier.finished else earlier.planned - earlier.taken
        tally, future = Tally(plan.expectation, trials), Future[Tally]()
        taken_before, controls = earlier.taken, itertools.count()

        def record(number: int | None, report: Report, host: Host | None = None) -> None:
            trial = self._record(plan.id, number, report, host)
            with self._counting:
                earlier.add(trial)
                tally.add(replace(trial, raises_plan_to=None))
                if may_grow:
                    tally.planned = earlier.planned - taken_before

        def start(job: Job) -> None:
            """A control, or else all the trials that are still wanted."""
            is_control = any(each.wants_control(earlier.learned) for each in job.instruments)
            is_control = is_control and next(controls) < _MOST_CONTROLS
            numbers = self._numbers(plan.id, 1 if is_control else tally.planned - tally.taken)
            job = replace(job, learned=dict(earlier.learned), is_control=is_control)
            batch = Batch(
                replace(job, unplanned=numbers[0] - earlier.taken, may_grow=may_grow),
                launch,
                numbers,
                expected or plan.expectation.accepts,
                needs_of(subject, point),
                record,
                lambda host, message: self._record_loss(plan.id, host, message),
                Future(),
                tally,
            )
            (executor or self.executor).submit(batch)
            batch.future.add_done_callback(lambda done: go_on(job, done))

        def go_on(job: Job, done: Future[Tally]) -> None:
            try:
                if done.result().finished:
                    future.set_result(tally)
                else:
                    start(job)
            except BaseException as failure:  # it is raised again in whoever waits
                future.set_exception(failure)

        try:
            error = self.placement(subject, point).error
            if trials and not error:
                job = job_of(subject, point, plan, self.settings)
                launch = launch_for(point.env, job.preload)
                start(job)
                return future
        except BadInput as problem:
            error = str(problem)
        except Exception as failure:  # whoever waits for this cell must get an answer
            error = f"the cell could not be started: {failure!r}"
        if trials:
            record(None, Report(Trial(error=error)))
        future.set_result(tally)
        return future

    def learned(self, plan: PlannedCell) -> Mapping[str, Any]:
        """What the cell's instruments have found out so far."""
        return self._tally_of(plan).learned

    def teach(self, plan: PlannedCell, like: PlannedCell) -> None:
        """Spare a cell the controls that were run for another, which runs the same program."""
        tally = self._tally_of(plan)
        tally.learned = {**self.learned(like), **tally.learned}

    def _tally_of(self, plan: PlannedCell) -> Tally:
        """Of all the cell's trials, since `run` is not refreshed while they go on."""
        known, recorded = self._tallies.get(plan.id), self.run.tallies.get(plan.id)
        if recorded and (known is None or recorded.was_stopped or recorded.taken > known.taken):
            known = replace(recorded, signatures=recorded.signatures.copy())
        self._tallies[plan.id] = known or Tally(plan.expectation, plan.trials)
        return self._tallies[plan.id]

    def note(self, subject: Subject, point: Point, trial: Trial) -> None:
        """Record that the cell was skipped, or that it broke, outside any trial."""
        self.plan(subject, point)  # which names its secrets
        self._record(subject.id_of(point), None, Report(trial), None)

    def record(self, cell_id: str, report: Report) -> None:
        """A trial that no executor ran, such as that of a protected test."""
        self._record(cell_id, self._numbers(cell_id, 1)[0], report, None)

    def close(self) -> None:
        """Trials that this cuts short are not recorded, and whoever waits is interrupted."""
        self.executor.close()
        self._open.close()

    def _numbers(self, cell_id: str, trials: int) -> range:
        first = max(self.run.next_trial.get(cell_id, 0), self._next_trial.get(cell_id, 0))
        self._next_trial[cell_id] = first + trials
        return range(first, first + trials)

    def _record(self, cell_id: str, number: int | None, report: Report, host: Host | None) -> Trial:
        trial = replace(report.trial, machine=self._name_of(host) if host else self.resumed_on)
        files = report.output, report.artifacts
        return writer.append_trial(self.folder, cell_id, number, trial, *files)

    # The machines of a cluster

    def _enrol(self, machines: dict[str, Any], host: Host) -> str:
        """The code came from here, and so does its commit."""
        ours: Mapping[str, Any] = self.about["environment"]
        commit = {key: ours[key] for key in ("commit", "modified")}
        return enrol(machines, host.name, host.environment | commit)

    def _name_of(self, host: Host) -> str:
        with self._manifest:
            machines = self.run.machines
            known, name = len(machines), self._enrol(machines, host)
            if len(machines) > known:  # a worker that joined later
                writer.amend_manifest(self.folder, machines)
        return name

    def _unusable(self, machines: dict[str, Any]) -> list[Incident]:
        incidents: list[Incident] = []
        for message, host in self.executor.take_unusable():
            incidents.append({"kind": "unusable_worker", "message": message})
            if host:
                incidents[-1]["machine"] = self._enrol(machines, host)
        return incidents

    def _record_loss(self, cell_id: str, host: Host, message: str) -> None:
        name = self._name_of(host)
        loss = Incident(kind="lost_worker", id=cell_id, machine=name, message=message)
        with self._manifest:
            writer.amend_manifest(self.folder, incidents=[loss])

    def _note_late_incidents(self) -> None:
        if late := self._unusable(self.run.machines):
            writer.amend_manifest(self.folder, incidents=late)
