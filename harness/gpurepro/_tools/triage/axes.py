"""A fault along its subject's params and env: the least numbers, and what makes no difference."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from gpurepro._model.matrix import along, number_in
from gpurepro._model.point import Point
from gpurepro._search.shrink import Counts
from gpurepro._search.values import Survey, survey
from gpurepro._tools.triage.budget import Budget, Target


@dataclass
class Axis:
    kind: str  # params or env
    name: str
    is_numeric: bool
    targets: list[Target]  # one for each value; numbers go from the least
    found: Survey

    @property
    def least(self) -> tuple[Target, Counts]:
        return self.targets[self.found.least], self.found.counts[self.found.least]

    def value(self, place: int) -> Any:
        return plain_value(getattr(self.targets[place].plan, self.kind)[self.name])

    def matters(self, identity: str) -> bool | None:
        """None where no value was cleared, but some may yet be."""
        clean = self.found.clean(identity)
        return None if clean and clean == self.found.unsettled(identity) else bool(clean)


def plain_value(text: str | None) -> Any:
    """A plan's text, as a number where that is spelled the same."""
    number = number_in(text)
    return number if number is not None and str(number) == text else text


def varied(budget: Budget) -> list[tuple[str, str]]:
    """The kind and name of each axis that has several values."""
    axes = budget.subject.axes
    both = (("params", axes.params), ("env", axes.env))
    return [(kind, name) for kind, each in both for name in each if len(each[name]) > 1]


def vary_axes(
    budget: Budget,
    target: Target,
    known: Counts,
    identity: str,
    at_least: int,
    say: Callable[[str], None],
) -> list[Axis]:
    """Each axis starts from the least failing value of the one before.

    Only declared values are tried, since another may not be valid for the program.
    """
    axes: list[Axis] = []
    names = varied(budget)
    for done, (kind, name) in enumerate(names):
        points, is_numeric = _in_order(budget, target.point, kind, name)
        targets = list(filter(None, map(budget.target, points)))
        if len(targets) < 2:  # `where=` leaves no other value here
            continue
        say(f"Trying other values of {name}")
        budget.allow(1 / (len(names) - done + 1))  # one share is left for the experiments
        start = [each.plan.id for each in targets].index(target.plan.id)
        attempts = [partial(budget.attempt, each) for each in targets]
        found = survey(attempts, start, is_numeric, known, identity, at_least)
        axes.append(Axis(kind, name, is_numeric, targets, found))
        target, known = axes[-1].least
    return axes


def _in_order(budget: Budget, point: Point, kind: str, name: str) -> tuple[list[Point], bool]:
    points = along(budget.subject.axes, point, kind, name)
    if kind == "env" or any(number_in(each.params[name]) is None for each in points):
        return points, False
    return sorted(points, key=lambda each: number_in(each.params[name]) or 0), True
