"""The first step of a history that shows a fault. Knows nothing of GPUs or git.

One hit proves a step bad, but a clean trial proves little. So every conclusion is drawn again from
the counts after each attempt, and a late hit on a step that had looked good reopens the search.
"""

import bisect
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gpurepro._search.shrink import HITS, Counts, trials_to_see

PATIENCE = 299  # trials without a fault that put its rate under 1%
_ALWAYS = 3  # trials that all failed in another way, after which a step is given up

Status = Literal["bad", "good", "different", "cannot_run", "open"]
Outcome = Literal[
    "found", "range", "bad_end_passes", "good_end_fails", "end_cannot_run", "unfinished"
]


class Need(NamedTuple):
    """More trials of a step. They may stop as soon as `enough` holds for its counts."""

    step: str
    trials: int
    enough: Callable[[Counts], bool]


class History:
    def __init__(self, parents: Mapping[str, Sequence[str]], goods: Sequence[str]) -> None:
        """`parents` has each suspect after its parents, so the bad end is last.

        A parent that is no suspect itself is one of the `goods`, or comes before them.
        """
        self.parents, self.goods, self.steps = parents, list(goods), list(parents)
        self.bad = self.steps[-1]
        self.bit = {step: 1 << index for index, step in enumerate(self.steps)}
        self.reach: dict[str, int] = {}  # the bits of a step and of all its ancestors
        for step in self.steps:
            self.reach[step] = self.bit[step]
            for parent in parents[step]:
                self.reach[step] |= self.reach.get(parent, 0)

    @classmethod
    def linear(cls, steps: Sequence[str]) -> "History":
        """From the good end to the bad end."""
        return cls({step: [steps[index]] for index, step in enumerate(steps[1:])}, steps[:1])

    def named(self, bits: int) -> list[str]:
        return [step for step in self.steps if bits & self.bit[step]]


@dataclass(frozen=True)
class Answer:
    outcome: Outcome
    suspects: list[str] = field(default_factory=list)  # the last is known to be bad
    last_good: list[str] = field(default_factory=list)  # several, for a merge
    confidence: float | None = None
    end: str | None = None  # the step that kept the search from starting


def leader(counts: Counts, wanted: Callable[[str], bool]) -> tuple[str | None, bool]:
    """The commonest wanted fault, and whether it is far enough ahead of the next to be chased."""
    ranked = [(fault, hits) for fault, hits in counts.others(None).items() if wanted(fault)]
    if not ranked:
        return None, False
    (fault, hits), rival = ranked[0], ranked[1][1] if ranked[1:] else 0
    return fault, hits - rival >= HITS or hits >= 5 * HITS


def to_choose_fault(
    step: str, counts: Counts, wanted: Callable[[str], bool], patience: int
) -> Need | None:
    """What the bad end still needs. A fault that has shown once gets longer to show again."""
    fault, stands_out = leader(counts, wanted)
    left = patience * (HITS if fault else 1) - counts.trials
    if stands_out or left <= 0 or counts.cannot_run:
        return None
    return Need(step, left, lambda seen: leader(seen, wanted)[1])


def chance_of_miss(hits: int, trials: int, clean: int) -> float:
    """That `clean` trials in a row hide a fault which showed this often elsewhere."""
    miss = 1.0
    for done in range(clean):
        miss *= (trials - hits + 1 + done) / (trials + 1 + done)
    return miss


class Search:
    """Ask `next` what to run, add the results to `counts`, and repeat until it gives None."""

    def __init__(
        self,
        history: History,
        counts: Mapping[str, Counts],
        fault: str,
        *,
        at_least: int = 0,
        patience: int = PATIENCE,
        alike: Callable[[str, str], bool] = lambda one, other: False,
    ) -> None:
        """`counts` is a defaultdict. Faults are `alike` if one could be the other, reworded."""
        self._history, self._counts, self._fault = history, counts, fault
        self._at_least, self._patience, self._alike = at_least, patience, alike

    def next(self) -> Need | None:
        return self._look()[0]

    def answer(self) -> Answer:
        """So far, where `next` still wants more."""
        return self._look()[1]

    def status(self, step: str) -> Status:
        counts, needed = self._counts[step], self._needed(self._history.bad)
        if counts.seen[self._fault]:
            return "bad"
        clean = counts.seen[None]
        if not clean and counts.trials >= _ALWAYS:
            return "different"
        if self._strange(step) and counts.trials >= needed:
            return "different"
        if clean >= needed:
            return "good"
        if counts.cannot_run:
            return "cannot_run"
        return "different" if counts.trials >= 4 * needed else "open"

    def _look(self) -> tuple[Need | None, Answer]:
        history = self._history
        tried = {step: self.status(step) for step, c in list(self._counts.items()) if _has_news(c)}
        for step in (*history.goods, *(each for each in tried if each not in history.bit)):
            status = tried.get(step, "open")
            if status == "bad":
                return None, Answer("good_end_fails", end=step)
            if status == "good" or step not in history.goods:
                continue
            if need := self._clear(step, history.bad) if status == "open" else self._explain(step):
                return need, Answer("unfinished")
            return None, Answer("end_cannot_run", end=step)

        # A fault can come and go. A good step after the earliest bad one clears nothing.
        head = next(step for step in history.steps if tried.get(step) == "bad")
        good = [step for step in history.steps if tried.get(step) == "good"]
        good = [step for step in good if not history.reach[step] & history.bit[head]]
        bits = history.reach[head]
        for step in good:
            bits &= ~history.reach[step]
        suspects = history.named(bits)
        border = self._border(suspects, good, tried)
        need = self._halve(suspects, bits, tried) or next(self._confirm(suspects, border), None)
        if need:
            return need, Answer("unfinished", suspects, [s for s in border if s in tried])
        at_head = self._counts[head]
        misses = (
            chance_of_miss(at_head.seen[self._fault], at_head.trials, self._counts[s].seen[None])
            for s in border
        )
        outcome: Outcome = "range" if suspects[1:] else "found"
        return None, Answer(outcome, suspects, border, max(0.0, 1 - sum(misses)))

    def _halve(self, suspects: list[str], bits: int, tried: Mapping[str, Status]) -> Need | None:
        """The step farthest from both ends, and from skipped steps, which come in runs."""
        place = {step: (self._history.reach[step] & bits).bit_count() for step in suspects}
        untried = [step for step in suspects if tried.get(step, "open") == "open"]
        walls = sorted([0, *(place[s] for s in suspects if tried.get(s, "open") != "open")])

        def room(step: str) -> int:
            after = bisect.bisect_left(walls, place[step])
            return min(place[step] - walls[after - 1], walls[after] - place[step])

        return self._clear(max(untried, key=room), self._history.bad) if untried else None

    def _border(
        self, suspects: list[str], good: list[str], tried: Mapping[str, Status]
    ) -> list[str]:
        """The steps just before the suspects. A later good step stands in for a skipped one."""
        history, inside, border = self._history, set(suspects), []
        for parent in (p for step in suspects for p in history.parents[step] if p not in inside):
            if tried.get(parent, "open") in ("open", "good"):
                border.append(parent)
            elif parent in history.bit:
                border.append(next(s for s in good if history.reach[s] & history.bit[parent]))
            else:
                border.append(history.goods[0])
        return list(dict.fromkeys(border or history.goods[:1]))

    def _confirm(self, suspects: list[str], border: list[str]) -> Iterator[Need]:
        """The fault may be rarer where it began, so the border is held to the rate found there."""
        head, fault = suspects[-1], self._fault
        counts = self._counts[head]
        left = HITS * max(self._patience, self._needed(self._history.bad)) - counts.trials
        if counts.seen[fault] < HITS and left > 0 and not counts.cannot_run:
            yield Need(head, left, lambda seen: seen.seen[fault] >= HITS)
        yield from filter(None, (self._clear(step, head) for step in border))
        yield from filter(None, map(self._explain, suspects[:-1]))

    def _clear(self, step: str, measured_at: str) -> Need | None:
        counts, needed = self._counts[step], self._needed(measured_at)
        if self.status(step) == "open":
            needed = max(needed, self._needed(self._history.bad))
        if counts.seen[None] >= needed or counts.cannot_run or counts.trials >= 4 * needed:
            return None

        def enough(seen: Counts) -> bool:
            return seen.seen[self._fault] > 0 or (not seen.seen[None] and seen.trials >= _ALWAYS)

        return Need(step, needed - counts.seen[None], enough)

    def _explain(self, step: str) -> Need | None:
        """Another fault that shows now and then may turn out to have been there all along."""
        counts = self._counts[step]
        for other in self._strange(step) if counts.seen[None] else ():
            most = min(trials_to_see(counts.seen[other], counts.trials), self._patience)
            end = next(end for end in self._witnesses(other) if not self._counts[end].seen[other])
            if (left := most - self._counts[end].trials) <= 0 or self._counts[end].cannot_run:
                return None
            return Need(end, left, lambda seen: seen.seen[other] > 0)  # noqa: B023
        return None

    def _strange(self, step: str) -> Collection[str]:
        """Its other faults, less those that are known to have nothing to do with ours."""
        return [
            other
            for other in self._counts[step].others(self._fault)
            if not all(self._counts[end].seen[other] for end in self._witnesses(other))
        ]

    def _witnesses(self, other: str) -> list[str]:
        """A fault is unrelated if the good end has it. One like ours must show beside ours too."""
        good, bad = self._history.goods[0], self._history.bad
        return [good, bad] if self._alike(other, self._fault) else [good]

    def _needed(self, measured_at: str) -> int:
        counts = self._counts[measured_at]
        return max(self._at_least, trials_to_see(counts.seen[self._fault], counts.trials))


def _has_news(counts: Counts) -> bool:
    return bool(counts.trials or counts.cannot_run)
