"""The steps of a triage, and all that they found."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from gpurepro._model.point import Point
from gpurepro._model.problems import MachineProblem
from gpurepro._model.rates import trials_to_rule_out
from gpurepro._search import shrink
from gpurepro._search.shrink import Counts, Minimum, OutOfTime
from gpurepro._tools.triage.budget import Budget, Sighting, Target
from gpurepro._tools.triage.experiments import PROVOCATIONS, Change, Experiment, run_experiments
from gpurepro._tools.triage.layouts import Layout, up_to

DEFAULT_RULE_OUT = 0.01
_PLAIN_FIRST = 3  # trials of each cell, before any is provoked
_PLAIN_FOR_EACH_PROVOKED = 4  # after the first round, since a rare fault may need neither


@dataclass
class Findings:
    """Without `identity` no fault was found, and only `searched` is filled in."""

    searched: list[tuple[Target, Counts]] = field(default_factory=list)
    identity: str | None = None
    start: tuple[Target, Counts] | None = None
    minimum: Minimum[Layout] | None = None
    smallest: Target | None = None
    sighting: Sighting | None = None  # in the smallest cell
    experiments: list[Experiment] = field(default_factory=list)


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
    position = _look_for_fault(budget, findings.searched, weight, say)
    if position is None:
        if not any(counts.trials for _, counts in findings.searched):
            reasons = (counts.cannot_run for _, counts in findings.searched if counts.cannot_run)
            if budget.interrupted:
                raise MachineProblem("interrupted before any trial had finished")
            late = f"no trial finished within {budget.limit:g} s; give a larger --budget, or a "
            raise MachineProblem(next(reasons, f"{late}shorter --timeout if the fault is a hang"))
        return findings

    target, counts = findings.start = findings.searched[position]
    budget.allow(1 / 3)
    identity = shrink.confirm(partial(budget.attempt, target), counts, partial(weight, target))
    assert identity is not None
    findings.identity = identity
    rate = f"{counts.seen[identity]} of {counts.trials} trials"
    say(f"{identity} in {rate}, on {Layout.of(target.plan)}")
    _shrink(budget, findings, up_to(target.point, starts), counts, say)
    return findings


def _look_for_fault(
    budget: Budget,
    cells: list[tuple[Target, Counts]],
    weight: Callable[[Target, str], int],
    say: Callable[[str], None],
) -> int | None:
    """The cells take turns until one fails. Soon they are provoked too, and `cells` grows."""
    settings = budget.session.settings
    limit = settings.trials or trials_to_rule_out(DEFAULT_RULE_OUT)
    if settings.rule_out:
        limit = max(settings.trials or 0, trials_to_rule_out(settings.rule_out))
    plain = len(cells)

    def shows(position: int) -> bool:
        target, counts = cells[position]
        ran = counts.cannot_run or shrink.repeat_once(partial(budget.attempt, target), counts)
        if not ran and not counts.cannot_run:
            raise OutOfTime
        return any(weight(target, identity) for identity in counts.others(None))

    def order() -> Iterator[int]:
        for turn in range(1, limit + 1):
            yield from range(plain)
            if turn == min(limit, _PLAIN_FIRST):
                for target, change in list(_provoked(budget, cells)):
                    say(f"Trying it with {change.title}, on {Layout.of(target.plan)}")
                    cells.append((target, counts := Counts()))
                    while counts.trials < budget.round_of(target) and not counts.cannot_run:
                        yield len(cells) - 1
            elif turn % _PLAIN_FOR_EACH_PROVOKED == 0:
                yield from range(plain, len(cells))

    with contextlib.suppress(OutOfTime):
        return next(filter(shows, order()), None)
    return None


def _provoked(
    budget: Budget, cells: list[tuple[Target, Counts]]
) -> Iterator[tuple[Target, Change]]:
    for target, counts in cells:
        if counts.trials and target.plan.gpus and not target.plan.expectation.provoked:
            for change in PROVOCATIONS:
                if provoked := budget.target(change.of(target.point)):
                    yield provoked, change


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
    smallest = candidates[minimum.smallest]
    sighting = budget.sightings[smallest.plan.id, identity]
    findings.minimum, findings.smallest, findings.sighting = minimum, smallest, sighting
    if not smallest.plan.gpus:  # every experiment changes how CUDA behaves
        return say(f"Smallest: {minimum.smallest}")
    say(f"Smallest: {minimum.smallest}; now the experiments")
    there = minimum.counts[minimum.smallest]
    needed = max(at_least, shrink.trials_to_see(there.seen[identity], there.trials))
    findings.experiments = run_experiments(budget, smallest, sighting.fault, identity, needed)
