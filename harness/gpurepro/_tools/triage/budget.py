"""Running triage's trials in a session, for as long as its budget lasts."""

import math
import re
import time
from dataclasses import dataclass, replace

from gpurepro import _instruments
from gpurepro._execution.instrument import trials_wanted, turns
from gpurepro._execution.supervisor.output import KEPT
from gpurepro._instruments.shake.delays import ARTIFACT
from gpurepro._model.observed import Fault, Trial
from gpurepro._model.options import OPTIONS
from gpurepro._model.plan import PlannedCell
from gpurepro._model.point import Point
from gpurepro._model.verdict import Tally
from gpurepro._results.logs import excerpt
from gpurepro._results.run import Run
from gpurepro._search.shrink import CannotRun, NoEvidence, OutOfTime, trials_to_see
from gpurepro._session import Session
from gpurepro._subjects.subject import Subject


@dataclass(frozen=True)
class Target:
    point: Point
    plan: PlannedCell


@dataclass(frozen=True)
class Sighting:
    trial: Trial
    fault: Fault
    output: str  # of the process that failed first


def identity(fault: Fault) -> str:
    """A signature, sharpened where one would lump different faults together."""
    if fault.outcome in ("wrong_result", "exception") and fault.location:
        return f"{fault.signature} at {fault.location}"
    status = re.search(r"with status \d+", fault.message) if fault.outcome == "crash" else None
    return f"{fault.signature} {status[0]}" if status else fault.signature


def delays_file(trial: Trial) -> str | None:
    return next((name for name in trial.artifacts if name.endswith(f"-{ARTIFACT}")), None)


class Budget:
    def __init__(self, session: Session, subject: Subject, limit: float) -> None:
        self.session, self.subject, self.limit = session, subject, limit
        # By cell id and identity. Each is the first that had delays, or else the first of all.
        self.sightings: dict[tuple[str, str], Sighting] = {}
        self.errors: list[str] = []
        self.last = Trial()
        self.interrupted = False
        self._tried: dict[str, Target] = {}
        self._started = time.monotonic()
        self._allowed = limit

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def allow(self, share: float, at_most: float = math.inf) -> None:
        """Start trials only during this share of the time that is left."""
        self._allowed = self.seconds + min((self.limit - self.seconds) * share, at_most)

    def target(self, point: Point) -> Target | None:
        """None where the subject has no such point."""
        plan = self.session.plan(self.subject, point)
        return Target(point, plan) if plan else None

    def obstacle(self, point: Point) -> str | None:
        placement = self.session.placement(self.subject, point)
        return placement.skip or placement.error

    def attempt(self, target: Target) -> str | None:
        """One trial; gives the identity of its fault."""
        if obstacle := self.obstacle(target.point):
            raise CannotRun(obstacle)
        if self.interrupted or self.seconds >= self._allowed:
            raise OutOfTime
        self.last = trial = self._run(target)
        if not trial.counts:
            self.errors += [trial.error] if trial.error else []
            raise CannotRun(trial.error or trial.skipped)
        if trial.fault is None and trial.no_evidence:
            raise NoEvidence(trial.no_evidence)
        if trial.fault is None:
            return None
        found = identity(trial.fault)
        earlier = self.sightings.get(key := (target.plan.id, found))
        if earlier is None or (delays_file(trial) and not delays_file(earlier.trial)):
            self.sightings[key] = Sighting(trial, trial.fault, self._output(trial, trial.fault))
        return found

    def round_of(self, target: Target) -> int:
        """The trials in which its instruments do all that they would without --trials."""
        instruments = _instruments.load(target.point.instruments)
        return trials_wanted(instruments, self.session.learned(target.plan)) * turns(instruments)

    def rerun(self, target: Target, hits: int, trials: int) -> str:
        """With enough trials to see a fault again that showed this often."""
        if target.point.instruments.keys() - OPTIONS.keys():  # no option turns those on
            return ""
        count = trials_to_see(hits, trials) if hits else trials
        if target.plan.expectation.provoked:  # its trials differ, and only some show the fault
            count = max(count, self.round_of(target))
        settings = replace(self.session.settings, trials=count, rule_out=None)
        point = replace(target.point, experiment="")
        return self.subject.rerun(point, target.plan.device, settings)

    def close(self) -> None:
        self.session.close()
        run = Run(self.session.folder)
        tallies = ((target, run.tallies[cell_id]) for cell_id, target in self._tried.items())
        self.session.replan([self._listed(*each) for each in tallies if each[1].telling])

    def _run(self, target: Target) -> Trial:
        if target.plan.id not in self._tried:
            self._tried[target.plan.id] = target
            plain_id = self.subject.id_of(replace(target.point, experiment=""))
            if unchanged := self._tried.get(plain_id):
                self.session.teach(target.plan, unchanged.plan)
            self.session.replan([self._listed(each) for each in self._tried.values()])
        seen = {sighting.fault.signature for sighting in self.sightings.values()}
        try:
            future = self.session.submit(
                self.subject, target.point, 1, lambda f: f.signature in seen
            )
            trial = future.result(self.limit - self.seconds).telling
        except (KeyboardInterrupt, TimeoutError) as reason:
            self.interrupted = isinstance(reason, KeyboardInterrupt)
            raise OutOfTime from None
        assert trial is not None
        return trial

    def _listed(self, target: Target, seen: Tally | None = None) -> PlannedCell:
        """The plan expects nothing for certain, since triage is searching."""
        expected = target.plan.expectation
        expected = replace(expected, intermittent=bool(expected.patterns), rule_out=None)
        hits, trials = (seen.hits, max(1, seen.trials)) if seen else (0, 1)
        rerun = self.rerun(target, hits, trials)
        trials = max(1, seen.taken) if seen else 1
        return replace(target.plan, trials=trials, expectation=expected, rerun=rerun, twin=None)

    def _output(self, trial: Trial, fault: Fault) -> str:
        own = (name for name in trial.logs if name.endswith(f"-process{fault.process or 0}.log"))
        return "".join(excerpt(self.session.folder, name, 4 * KEPT) or "" for name in own)
