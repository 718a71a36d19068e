"""Running triage's trials within its budget, and keeping each in a run folder."""

import re
import threading
import time
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from gpurepro._execution.job import launch_for
from gpurepro._execution.schedule.runner import Runner
from gpurepro._model.observed import Fault, Trial
from gpurepro._results import hiding, writer
from gpurepro._results.opening import about_run
from gpurepro._search.shrink import CannotRun, OutOfTime, trials_to_see
from gpurepro._tools.triage.subject import Subject, Target


@dataclass(frozen=True)
class Sighting:
    trial: Trial
    fault: Fault
    output: str  # of the process that failed first


@dataclass(frozen=True)
class Change:
    """What an experiment does differently."""

    name: str
    env: dict[str, str] = field(default_factory=dict)
    pool: bool = True
    sanitizer: str | None = None

    def applied(self, target: Target) -> Target:
        assert target.job is not None
        plan, cell = target.plan, target.job.cell
        timeout = plan.timeout * (5 if self.sanitizer else 1)  # the tool slows kernels down
        plan = replace(plan, id=f"{plan.id[:-1]}-{self.name}]", timeout=timeout, rerun="")
        plan = replace(
            plan, env=plan.env | self.env, params=plan.params | {"experiment": self.name}
        )
        job = replace(target.job, cell=replace(cell, env={**cell.env, **self.env}), timeout=timeout)
        job = replace(job, pool=self.pool, sanitizer=self.sanitizer)
        return replace(target, plan=plan, job=job, rerun=lambda trials: "")


def identity(fault: Fault) -> str:
    """A signature, sharpened where one would lump different faults together."""
    if fault.outcome in ("wrong_result", "exception") and fault.location:
        return f"{fault.signature} at {fault.location}"
    status = re.search(r"with status \d+", fault.message) if fault.outcome == "crash" else None
    return f"{fault.signature} {status[0]}" if status else fault.signature


class Budget:
    def __init__(self, subject: Subject, folder: Path, budget: float) -> None:
        self.folder, self.limit = folder, budget
        self.about = about_run(subject.settings, subject.machine, Path(subject.root))
        self.sightings: dict[tuple[str, str], Sighting] = {}  # the first, by cell id and identity
        self.errors: list[str] = []
        self.interrupted = False
        self._subject = subject
        self._targets: dict[str, Target] = {}
        self._hits: Counter[str] = Counter()
        self._trials: Counter[str] = Counter()
        writer.claim(folder)
        self._write_manifest()
        self._runner = Runner(subject.machine)
        self._started = time.monotonic()
        self._allowed = budget
        # Closing the runner ends a trial in progress, wherever it is waiting.
        self._alarm = threading.Timer(budget, self._runner.close)
        self._alarm.daemon = True
        self._alarm.start()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def allow(self, share: float) -> None:
        """Start trials only during this share of the time that is left."""
        self._allowed = self.seconds + (self.limit - self.seconds) * share

    def attempt(self, target: Target) -> str | None:
        """One trial; gives the identity of its fault."""
        plan, job = target.plan, target.job
        if job is None:
            raise CannotRun(plan.skip)
        if self.interrupted or self.seconds >= self._allowed:
            raise OutOfTime
        number = self._trials[plan.id]
        job = replace(job, seed=None if job.seed is None else job.seed + number)
        launch = launch_for(job.cell.env, self._subject.settings.preload)
        seen = {sighting.fault.signature for sighting in self.sightings.values()}
        try:
            (report,) = self._runner.run(job, launch, 1, lambda fault: fault.signature in seen)
        except KeyboardInterrupt:
            self.interrupted = True
            raise OutOfTime from None
        hiding.keep_out(plan.id, target.secrets)
        known = hiding.secrets_of(plan.id)
        trial = hiding.hidden_trial(report.trial, known)
        if self.seconds >= self.limit:  # the alarm may have caused whatever the trial shows
            raise OutOfTime
        if plan.id not in self._targets:
            self._targets[plan.id] = target
            self._write_manifest()
        writer.append_trial(self.folder, plan.id, number, report.trial, report.output)
        if not trial.counts:
            self.errors += [trial.error] if trial.error else []
            raise CannotRun(trial.error or trial.skipped)
        self._trials[plan.id] += 1
        if trial.fault is None:
            return None
        self._hits[plan.id] += 1
        printed = report.output.get(trial.fault.process or 0, b"")
        output = hiding.hidden_output(printed, known).decode(errors="replace")
        found = identity(trial.fault)
        self.sightings.setdefault((plan.id, found), Sighting(trial, trial.fault, output))
        return found

    def close(self) -> None:
        self._alarm.cancel()
        self._runner.close()
        self._write_manifest()

    def _write_manifest(self) -> None:
        """The plan grows as triage goes. It expects nothing for certain, since it is searching."""
        plans = []
        for cell_id, target in self._targets.items():
            plan, hits, trials = target.plan, self._hits[cell_id], max(1, self._trials[cell_id])
            rerun = target.rerun(trials_to_see(hits, trials) if hits else trials)
            expected = replace(plan.expectation, intermittent=bool(plan.expectation.patterns))
            plans.append(replace(plan, trials=trials, expectation=expected, rerun=rerun))
        writer.write_manifest(self.folder, self.about, plans)
