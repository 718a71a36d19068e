"""The fewest earlier tests that break a test which passes alone."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from gpurepro._execution.suite.isolated import IsolatedExecutor
from gpurepro._model.point import Point
from gpurepro._search import shrink
from gpurepro._search.shrink import CannotRun, Counts
from gpurepro._search.subsets import fewest
from gpurepro._subjects.suite import SuiteSubject, after
from gpurepro._tools.triage.budget import Budget, Target

_ALONE, _IN_THE_SUITE = 3, 3  # trials, before the next thing is tried


@dataclass
class Pollution:
    start: Point  # for the rest of triage
    polluters: list[SuiteSubject] = field(default_factory=list)
    alone: Counts = field(default_factory=Counts)
    not_done: list[str] = field(default_factory=list)


def find_polluters(
    budget: Budget, earlier: list[SuiteSubject], only: str | None, say: Callable[[str], None]
) -> Pollution:
    """`only` limits the search to faults with that text in their signature."""
    found = Pollution(plain := budget.subject.points()[0])

    def attempt(tests: list[SuiteSubject]) -> str | None:
        return budget.attempt(_target(budget, after(plain, tests)))

    def wanted(counts: Counts) -> str | None:
        return next((s for s in counts.others(None) if (only or "").lower() in s.lower()), None)

    def look(tests: list[SuiteSubject], counts: Counts, trials: int) -> str | None:
        while counts.trials < trials and not wanted(counts):
            if not shrink.repeat_once(partial(attempt, tests), counts):
                break
        return wanted(counts)

    if not earlier:
        return found
    say("Running the test alone")
    if look([], found.alone, _ALONE) or found.alone.trials < _ALONE:
        return found
    say(f"It passes alone; now after the {len(earlier):,} tests before it")
    budget.allow(3 / 4)
    executor, earlier = budget.session.executor, list(earlier)
    assert isinstance(executor, IsolatedExecutor)
    while not (identity := look(earlier, in_suite := Counts(), _IN_THE_SUITE)):
        fatal = [test for test in earlier if test.key == executor.ended_by]
        if not (fatal and in_suite.cannot_run):
            why = in_suite.cannot_run or f"it passed {in_suite.trials} of {in_suite.trials} trials"
            why = why if in_suite.cannot_run or in_suite.trials else "no trial finished in time"
            found.not_done.append(f"Earlier tests were not seen to break it: {why}.")
            budget.allow(1)
            return found
        earlier.remove(fatal[0])
        found.not_done.append(f"{fatal[0].id} was left out, since it ends the process.")

    def fails(tests: list[SuiteSubject]) -> bool:
        try:
            return attempt(tests) == identity
        except CannotRun:
            return False

    say(f"{identity} after them; looking for the fewest")
    least, together = fewest(earlier, fails), Counts()
    if not least.is_settled:
        found.not_done.append("Fewer earlier tests may do: time ran out while they were shrunk.")
    # A test that fails now and then by itself would otherwise be put down to any other.
    budget.allow(1 / 2)
    shrink.confirm(partial(attempt, least.items), together, lambda seen: seen == identity)
    needed = shrink.trials_to_see(together.seen[identity] + 1, together.trials + 1)
    is_own_fault = look([], found.alone, needed) == identity
    budget.allow(1)
    if not is_own_fault:
        found.start, found.polluters = after(plain, least.items), least.items
        if found.alone.trials < needed:
            found.not_done.append(f"No time for the {needed} trials that would clear it alone.")
    return found


def _target(budget: Budget, point: Point) -> Target:
    target = budget.target(point)
    assert target
    return target
