"""What a subject is, and how the settings turn one of its points into a plan and a job."""

from collections.abc import Collection
from dataclasses import replace
from typing import Protocol

from gpurepro import _instruments
from gpurepro._execution.instrument import trials_wanted, turns
from gpurepro._execution.job import STARTUP_TIMEOUT, Job
from gpurepro._execution.schedule.executor import Needs
from gpurepro._machine.placement import Placement
from gpurepro._model.matrix import Axes
from gpurepro._model.options import Settings
from gpurepro._model.plan import Evidence, PlannedCell
from gpurepro._model.point import Point


class Subject(Protocol):
    """What runs. It knows nothing of machines, instruments or run folders."""

    @property
    def name(self) -> str: ...

    @property
    def root(self) -> str:
        """Paths in reports are relative to this folder."""

    @property
    def secrets(self) -> Collection[str]:
        """Values that must stay out of the run folder."""

    @property
    def axes(self) -> Axes:
        """With every value of its params and env, whether or not it was selected."""

    def points(self) -> list[Point]:
        """Those that were selected. The other methods also take them at another layout."""

    def id_of(self, point: Point) -> str: ...

    def describe(self, point: Point) -> PlannedCell | None:
        """With the subject's own trials and timeout. None where it has no such point."""

    def needs(self, point: Point) -> Needs: ...

    def job(self, point: Point) -> Job: ...

    def rerun(self, point: Point, evidence: Evidence | None, settings: Settings) -> str:
        """The command that runs only this point, from the folder that this run started in."""


def needs_of(subject: Subject, point: Point) -> Needs:
    return replace(subject.needs(point), instruments=_instruments.load(point.instruments))


def plan_of(
    subject: Subject, point: Point, placement: Placement, settings: Settings
) -> PlannedCell | None:
    if (plan := subject.describe(point)) is None:
        return None
    instruments, expected = _instruments.load(point.instruments), plan.expectation
    provoked = any(each.provokes for each in instruments)
    seed = settings.seed if placement.evidence == "emulated" else None
    plan = replace(
        plan,
        expectation=replace(
            expected,
            unaffected=placement.unaffected if expected.patterns else None,
            provoked=provoked,
        ),
        trials=settings.trials or max(plan.trials, trials_wanted(instruments, {})),
        timeout=settings.timeout or plan.timeout,
        env=plan.env | {k: v for each in instruments for k, v in each.variables.items()},
        device=placement.evidence,
        skip=placement.skip,
        instruments=dict(point.instruments),
        seed=settings.seed or 0 if provoked else seed,
    ).ruling_out(settings.rule_out)
    plan = replace(plan, trials=1 if settings.inline else plan.trials * turns(instruments))
    if not point.experiment:
        return replace(plan, rerun=subject.rerun(point, plan.device, settings))
    timeout = plan.timeout * max(each.slowdown for each in instruments)
    return replace(plan, timeout=timeout, params=plan.params | {"experiment": point.experiment})


def job_of(subject: Subject, point: Point, plan: PlannedCell, settings: Settings) -> Job:
    job = subject.job(point)
    # The emulator's order and an instrument's plan are a process's, for its life.
    varies = point.instruments or (plan.device == "emulated" and settings.seed is not None)
    return replace(
        job,
        instruments=(*job.instruments, *_instruments.load(point.instruments)),
        reusable=job.reusable and not varies,
        evidence=plan.device or "host",
        timeout=plan.timeout,
        startup_timeout=settings.startup_timeout or STARTUP_TIMEOUT,
        has_known_bug=plan.expectation.known,
        seed=settings.seed,
        peer_access=not settings.no_peer_access,
    )
