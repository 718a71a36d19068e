"""Rerunning the smallest failing cell with one thing changed, and what each result implies."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from gpurepro._model.observed import Fault
from gpurepro._model.point import Point
from gpurepro._search.shrink import Counts, repeat_once
from gpurepro._tools.triage.budget import Budget, Sighting, Target

_HITS = 2  # one shows that the fault survives; a second, that the first was no fluke


@dataclass(frozen=True)
class Change:
    """What an experiment does differently: the instruments that it adds."""

    name: str
    title: str
    instruments: Mapping[str, Any]

    def of(self, point: Point) -> Point:
        instruments = {**point.instruments, **self.instruments}
        return replace(point, instruments=instruments, experiment=self.name)


BLOCKING = Change("blocking", "blocking launches", {"blocking": True})
NO_POOL = Change("no_pool", "memory pool off", {"no_pool": True})
SHAKE = Change("shake", "streams held back", {"shake": True})
GUARD = Change("guard", "guarded memory", {"guard": True})
# What triage tries by itself when a fault will not show.
PROVOCATIONS = [SHAKE, GUARD]


def _under(tool: str, pool_off: bool) -> Change:
    added = NO_POOL.instruments if pool_off and tool != "memcheck" else {}  # it does so itself
    name = "sanitizer" if pool_off else "pooled_sanitizer"
    return Change(tool, tool + ", pool off" * pool_off, {**added, name: tool})


@dataclass
class Experiment:
    """`result` is one of survives, reports, changes, vanishes, unsettled and not_run."""

    change: Change
    counts: Counts = field(default_factory=Counts)
    hits: int = 0
    result: str = "not_run"
    reason: str | None = None  # why it was not run, or not finished
    sighting: Sighting | None = None

    @property
    def tool(self) -> str | None:
        added = self.change.instruments
        return added.get("sanitizer") or added.get("pooled_sanitizer")


def run_experiments(
    budget: Budget, target: Target, fault: Fault, identity: str, needed: int
) -> list[Experiment]:
    def changed(change: Change) -> Point:
        return change.of(target.point)

    def run(change: Change, share: float) -> Experiment:
        experiment = Experiment(change, reason=budget.obstacle(changed(change)))
        if experiment.reason is None and (tried := budget.target(changed(change))):
            budget.allow(share)
            _repeat(budget, tried, experiment, identity, needed)
        return experiment

    unavailable = budget.obstacle(changed(_under("memcheck", pool_off=False)))
    done = [run(BLOCKING, 1 / 2 if unavailable else 1 / 3)]
    done.append(run(NO_POOL, 1 if unavailable else 1 / 2))
    # A pool hides small overruns from memcheck, so it stays off unless the fault needs it.
    pool_off = done[-1].result == "survives"
    # The other tools find what corrupts results; only memcheck explains a status or a crash.
    others = (
        ("racecheck", "initcheck", "synccheck") if fault.outcome in ("wrong_result", "hang") else ()
    )
    for position, tool in enumerate(("memcheck", *others)):
        share = 1 / (1 + len(others) - position)
        done.append(run(_under(tool, pool_off), share))
        if unavailable or done[-1].result == "reports":
            break
    return done


def sanitizer_reports(
    budget: Budget, target: Target, tools: tuple[str, ...], identity: str
) -> list[Experiment]:
    """One trial under each tool until one reports, for a fault that plain trials do not show."""
    for tool in tools:
        change = _under(tool, pool_off=True)
        experiment = Experiment(change, reason=budget.obstacle(change.of(target.point)))
        if experiment.reason is None and (tried := budget.target(change.of(target.point))):
            budget.allow(1)
            _repeat(budget, tried, experiment, identity, 1)
        if experiment.result in ("reports", "not_run"):
            return [experiment]
    return []


def _repeat(budget: Budget, target: Target, it: Experiment, identity: str, needed: int) -> None:
    counts, tool = it.counts, it.tool

    def reports() -> list[str]:
        return [found for found in counts.others(None) if tool and found.startswith("sanitizer")]

    while counts.trials < needed and counts.seen[identity] < _HITS and not reports():
        if not repeat_once(partial(budget.attempt, target), counts):
            it.reason = counts.cannot_run or "no time was left"
            break
    others = list(counts.others(identity))
    shown = next(iter(reports()), identity if counts.seen[identity] else next(iter(others), ""))
    it.hits = counts.seen[identity] + sum(counts.seen[found] for found in reports())
    it.sighting = budget.sightings.get((target.plan.id, shown))
    if it.hits:
        it.result, it.reason = "reports" if reports() else "survives", None
    elif counts.trials and counts.seen[None] * 2 < counts.trials:
        it.result = "changes"
    elif counts.trials:
        it.result = "vanishes" if counts.trials >= needed else "unsettled"


def implication(it: Experiment, is_command: bool) -> str | None:
    if it.result == "changes" and it.sighting:
        return (
            f"With {it.change.title}, another fault shows instead ({it.sighting.fault}). It may "
            "hide this one, or be the same mistake caught earlier."
        )
    if it.change == BLOCKING:
        return {
            "vanishes": "The fault vanishes under blocking launches, which points to ordering: "
            "look for a missing event, wait or synchronisation between streams, threads or host.",
            "survives": "The fault survives blocking launches, so it does not need a launch to "
            "overlap the work after it. Threads and copies can still race.",
        }.get(it.result)
    if it.change == NO_POOL:
        own = " An allocator of the program's own was not turned off." if is_command else ""
        return {
            "vanishes": "The fault vanishes without the memory pool, so the allocator matters: "
            "look for a block that is reused while another stream still needs it. Freeing "
            "without a pool also synchronises, which can hide any race.",
            "survives": f"The fault survives without the memory pool, so the pool is not "
            f"the cause.{own}",
        }.get(it.result)
    tool = it.tool
    return {
        "reports": f"Start from {tool}'s report: the program's own error may only follow it.",
        "vanishes": f"The fault vanishes under {tool}, which slows kernels. That points to timing.",
        "survives": f"The fault shows under {tool} with no report, so it is not of the kind that "
        f"{tool} checks.",
    }.get(it.result)
