"""Looking for the fault: in plain trials first, and then by provoking it."""

import contextlib
import math
from collections.abc import Callable, Iterator
from functools import partial

from gpurepro._model.rates import trials_to_rule_out
from gpurepro._search import shrink
from gpurepro._search.shrink import Counts, OutOfTime
from gpurepro._tools.triage.budget import Budget, Target, delays_file
from gpurepro._tools.triage.experiments import PROVOCATIONS, Change
from gpurepro._tools.triage.layouts import Layout

DEFAULT_RULE_OUT = 0.01
_PLAIN_FIRST = 3  # trials, and one of each cell, before any is provoked
_PLAIN_FOR_EACH_PROVOKED = 4  # after the first round, since a rare fault may need neither


def look_for_fault(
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
            if turn == min(limit, math.ceil(_PLAIN_FIRST / max(plain, 1))):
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


def one_round(budget: Budget, target: Target, identity: str) -> Counts:
    """Each of its plans once, or until the fault shows after a delay."""

    def came_after_a_delay() -> bool:
        sighting = budget.sightings.get((target.plan.id, identity))
        return bool(sighting and delays_file(sighting.trial))

    counts = Counts()
    while counts.trials < budget.round_of(target) and not came_after_a_delay():
        if not shrink.repeat_once(partial(budget.attempt, target), counts):
            break
    return counts
