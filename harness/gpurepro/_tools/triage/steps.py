"""The steps of a triage, and all that they found."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from gpurepro._model.point import Point
from gpurepro._model.problems import MachineProblem
from gpurepro._model.rates import trials_to_rule_out
from gpurepro._search import shrink
from gpurepro._search.shrink import Counts, Minimum
from gpurepro._tools.triage import guarding
from gpurepro._tools.triage.axes import Axis, vary_axes
from gpurepro._tools.triage.budget import Budget, Sighting, Target
from gpurepro._tools.triage.dumping import Dumped, take_dump
from gpurepro._tools.triage.experiments import SHAKE, Experiment, run_experiments
from gpurepro._tools.triage.layouts import Layout, up_to
from gpurepro._tools.triage.looking import look_for_fault, one_round
from gpurepro._tools.triage.race import NotNamed, Race, Rate, delays_of, name_race

_SHAKEN_LAYOUTS = 15.0  # seconds for smaller layouts, since naming the race matters more


@dataclass
class Findings:
    """Without `identity` no fault was found, and only `searched` is filled in."""

    searched: list[tuple[Target, Counts]] = field(default_factory=list)
    identity: str | None = None
    start: tuple[Target, Counts] | None = None
    minimum: Minimum[Layout] | None = None
    smallest: Target | None = None
    sighting: Sighting | None = None  # in the smallest cell
    there: Counts = field(default_factory=Counts)  # its trials
    axes: list[Axis] | None = None  # None where they were not looked at
    experiments: list[Experiment] = field(default_factory=list)
    dumped: Dumped | None = None
    guarded: guarding.Guarded | None = None
    race: Race | None = None
    no_race: str | None = None  # why the delays of a shaken trial that failed named none
    unprovoked: Counts | None = None  # of the first failing cell, if triage had to provoke it


def investigate(
    budget: Budget, starts: Sequence[Point], only: str | None, say: Callable[[str], None]
) -> Findings:
    """`only` limits the search to faults with that text in their signature."""
    findings = Findings()
    findings.searched = [(target, Counts()) for point in starts if (target := budget.target(point))]

    def weight(target: Target, identity: str) -> int:
        """A GPU's fault goes before a crash that may have nothing to do with it."""
        fault, expected = budget.sightings[target.plan.id, identity].fault, target.plan.expectation
        if only and only.lower() not in f"{identity} {fault.code}".lower():
            return 0
        return 1 + (fault.outcome in ("cuda_error", "sanitizer")) + 2 * expected.accepts(fault)

    say("Looking for the fault")
    position = look_for_fault(budget, findings.searched, weight, say)
    if position is None:
        if not any(counts.trials for _, counts in findings.searched):
            reasons = (counts.cannot_run for _, counts in findings.searched if counts.cannot_run)
            if budget.interrupted:
                raise MachineProblem("interrupted before any trial had finished")
            late = f"no trial finished within {budget.limit:g} s; give a larger --budget, or a "
            raise MachineProblem(next(reasons, f"{late}shorter --timeout if the fault is a hang"))
        return findings

    target, counts = findings.start = findings.searched[position]
    identity = max(counts.others(None), key=partial(weight, target))
    points = up_to(target.point, starts)
    if target.point.experiment:
        findings.unprovoked = _unprovoked(findings, target)[1]
    if target.point.experiment == SHAKE.name:  # its control may have met the race by chance
        budget.allow(1 / 4)
        counts.seen += one_round(budget, target, identity).seen
    if delays_of(budget, budget.sightings[target.plan.id, identity].trial):
        say(f"{identity} in a shaken trial, on {Layout.of(target.plan)}")
        _shrink_shaken(budget, findings, points, identity)
        assert findings.smallest
        _find_race(budget, findings, findings.smallest, say)
        if race := findings.race:
            findings.dumped = take_dump(budget, race.target, identity, race.replay, say)
            return findings

    budget.allow(1 / 3)
    confirmed = shrink.confirm(partial(budget.attempt, target), counts, partial(weight, target))
    identity = findings.identity = confirmed or identity
    if findings.unprovoked and _shows_unprovoked(budget, findings, identity):
        target, counts = findings.start = _unprovoked(findings, target)
        findings.unprovoked = findings.no_race = None
        budget.allow(1 / 3)
        shrink.confirm(partial(budget.attempt, target), counts, lambda seen: seen == identity)
    rate = f"{counts.seen[identity]} of {counts.trials} trials"
    say(f"{identity} in {rate}, on {Layout.of(target.plan)}")
    _shrink(budget, findings, up_to(target.point, starts), counts, say)
    return findings


def _unprovoked(findings: Findings, provoked: Target) -> tuple[Target, Counts]:
    cell = provoked.point.stem + provoked.point.labels
    return next(each for each in findings.searched if each[0].point.name == cell)


def _shows_unprovoked(budget: Budget, findings: Findings, identity: str) -> bool:
    """A rare fault may have come in a provoked trial by chance."""
    assert findings.start
    provoked, rate = findings.start
    target, counts = _unprovoked(findings, provoked)
    needed = shrink.trials_to_see(rate.seen[identity], rate.trials)
    budget.allow(1 / 4)
    while counts.trials < needed and not counts.seen[identity]:
        if not shrink.repeat_once(partial(budget.attempt, target), counts):
            break
    return bool(counts.seen[identity])


def _shrink_shaken(
    budget: Budget, findings: Findings, points: dict[Layout, Point], identity: str
) -> None:
    """One round of plans for each smaller layout, since a plan that fails nearly always does."""
    assert findings.start
    smallest, counts = findings.start
    *smaller, best = points
    tried, unsettled = {}, []
    budget.allow(1 / 4, at_most=_SHAKEN_LAYOUTS)
    for layout in smaller:
        if target := budget.target(points[layout]):
            tried[layout] = one_round(budget, target, identity)
            sighting = budget.sightings.get((target.plan.id, identity))
            if sighting and delays_of(budget, sighting.trial):
                smallest, best = target, layout
                break
            unsettled += [layout] * (tried[layout].trials < budget.round_of(target))
    tried[Layout.of(findings.start[0].plan)] = counts
    findings.identity, findings.smallest = identity, smallest
    findings.sighting = budget.sightings[smallest.plan.id, identity]
    findings.minimum = Minimum(best, tried, budget.round_of(smallest), unsettled)
    findings.there = tried[best]


def _find_race(
    budget: Budget, findings: Findings, shaken: Target, say: Callable[[str], None]
) -> None:
    assert findings.identity
    sighting = budget.sightings.get((shaken.plan.id, findings.identity))
    if sighting and (kept := delays_of(budget, sighting.trial)):
        try:
            findings.race = name_race(budget, shaken, findings.identity, kept, say)
        except NotNamed as reason:
            findings.no_race = str(reason)


def _shrink(
    budget: Budget,
    findings: Findings,
    points: dict[Layout, Point],
    counts: Counts,
    say: Callable[[str], None],
) -> None:
    identity = findings.identity
    assert identity is not None
    candidates = {
        each: target for each, point in points.items() if (target := budget.target(point))
    }
    budget.allow(2 / 3)
    known = Counts(counts.seen.copy())  # the first estimate stays as it was reported
    rule_out, spare_until = (
        budget.session.settings.rule_out,
        budget.seconds + min(budget.limit / 10, 20),
    )
    at_least = trials_to_rule_out(rule_out) if rule_out else 0
    minimum = shrink.minimise(
        list(candidates),
        known,
        identity,
        lambda layout: budget.attempt(candidates[layout]),
        at_least,
        lambda: budget.seconds < spare_until,
    )
    smallest, there = candidates[minimum.smallest], minimum.counts[minimum.smallest]
    findings.axes = vary_axes(budget, smallest, there, identity, at_least, say)
    if findings.axes:
        smallest, there = findings.axes[-1].least
    sighting = budget.sightings[smallest.plan.id, identity]
    findings.minimum, findings.smallest, findings.sighting = minimum, smallest, sighting
    findings.there = there
    if not smallest.plan.gpus:  # every experiment changes how CUDA behaves
        return say(f"Smallest: {minimum.smallest}")
    say(f"Smallest: {minimum.smallest}; now the experiments")
    rate = Rate(there.seen[identity], there.trials)
    findings.dumped = take_dump(budget, smallest, identity, rate, say)
    if guarding.needs_guard(sighting):
        findings.guarded = guarding.find_allocation(budget, smallest, identity, say)
        findings.experiments = guarding.guarded_experiments(
            budget, smallest, sighting.fault, identity
        )
        return
    can_shake = smallest.plan.device != "emulated" and not smallest.plan.expectation.provoked
    if can_shake and there.seen[identity] < there.trials:  # a delay may make it certain
        shaken = budget.target(SHAKE.of(smallest.point))
        budget.allow(1 / 4)
        if shaken and one_round(budget, shaken, identity).seen[identity]:
            _find_race(budget, findings, shaken, say)
    if not findings.race:
        findings.guarded = guarding.find_allocation(budget, smallest, identity, say)
    needed = max(at_least, shrink.trials_to_see(there.seen[identity], there.trials))
    findings.experiments = run_experiments(budget, smallest, sighting.fault, identity, needed)
