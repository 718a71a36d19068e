"""What guarded trials add to a triage: the allocation behind the fault, and the launch."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from gpurepro._instruments.guard.culprit import Named
from gpurepro._model.observed import Fault
from gpurepro._model.point import Point
from gpurepro._search.shrink import Counts, repeat_once
from gpurepro._tools.triage.blame import Place
from gpurepro._tools.triage.budget import Budget, Sighting, Target
from gpurepro._tools.triage.experiments import GUARD, Experiment, sanitizer_reports


@dataclass(frozen=True)
class Guarded:
    culprit: dict[str, Any]  # the guard's own record of it
    fault: Fault  # of the guarded trial, which may have caught the same mistake earlier
    is_same_fault: bool

    def record(self) -> dict[str, Any] | None:
        """`allocation` in triage.json."""
        named = self.culprit["allocation"]
        if not (named or self.culprit["suspects"]):
            return None
        return (named or dict.fromkeys(("size", "made_at", "freed_at"))) | {
            "misuse": self.culprit["misuse"],
            "suspects": self.culprit["suspects"],
            "other_fault": None if self.is_same_fault else str(self.fault),
        }

    def advice(self) -> str | None:
        if not (named := self.culprit["allocation"]):
            return None
        also = "" if self.is_same_fault else " That may be this fault's cause, or another bug."
        misuse = self.culprit["misuse"]
        return f"Start from the allocation of {_named(named)}: it was {misuse}.{also}"

    def launch(self) -> Place | None:
        if not (self.is_same_fault and self.culprit["launched_at"]):
            return None
        evidence = "under the guard, waiting after each launch"
        return Place(self.culprit["launched_at"], self.culprit["launch_source"], evidence)


def needs_guard(sighting: Sighting) -> bool:
    """Whether the fault came in a guarded trial, and was not also seen with nothing guarded."""
    culprit = sighting.trial.learned.get("culprit")
    return culprit is not None and culprit["needs_guard"] is not False


def find_allocation(
    budget: Budget, target: Target, identity: str, say: Callable[[str], None]
) -> Guarded | None:
    """From the trial that showed the fault, or else from one more guarded trial for each side."""
    first = budget.sightings[target.plan.id, identity]
    known = _of(first, True)
    if known and not known.culprit["ran_out_of_time"]:
        return known
    if first.fault.outcome in ("hang", "leak") or target.plan.device == "emulated":
        return known
    seconds = round((budget.limit - budget.seconds) / (3 if known else 8))
    point = _unprovoked(target, guard_search=seconds)
    searching = budget.target(replace(point, experiment="guard_search"))
    if searching is None:
        return known
    say(f"Looking for the allocation, with {GUARD.title}")
    budget.allow(1 / 2 if known else 1 / 4)
    counts = Counts()
    while counts.trials < 2 and repeat_once(partial(budget.attempt, searching), counts):
        for seen in counts.others(None):
            found = _of(budget.sightings[searching.plan.id, seen], seen == identity)
            if found and found.record():
                return found
    return known


def guarded_experiments(
    budget: Budget, target: Target, fault: Fault, identity: str
) -> list[Experiment]:
    """The usual ones would mislead, as the pools are already off. A sanitizer adds a line."""
    tools = ("memcheck",) if fault.outcome == "cuda_error" else ("memcheck", "initcheck")
    return sanitizer_reports(budget, replace(target, point=_unprovoked(target)), tools, identity)


def lines_about(allocation: dict[str, Any]) -> Iterator[str]:
    """For triage.md."""
    if allocation["size"] is not None:
        yield f"allocation   {_named(allocation)}"
        yield f"{'':16} {allocation['misuse']}"
    for index, suspect in enumerate(allocation["suspects"]):
        yield f"{'' if index else 'its memory':12} {_named(suspect)}"
    if allocation["other_fault"]:
        yield f"{'':16} found with {GUARD.title}, as {allocation['other_fault']}"


def _named(row: dict[str, Any]) -> Named:
    return Named(row["size"], row["made_at"], row["freed_at"])


def _of(sighting: Sighting, is_same_fault: bool) -> Guarded | None:
    culprit = sighting.trial.learned.get("culprit")
    return Guarded(culprit, sighting.fault, is_same_fault) if culprit else None


def _unprovoked(target: Target, **added: object) -> Point:
    kept = {k: v for k, v in target.point.instruments.items() if k not in ("guard", "shake")}
    return replace(target.point, instruments=kept | added)
