"""Which fault to chase, and the smallest candidate that shows it. Knows nothing of GPUs."""

import contextlib
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Candidate = TypeVar("Candidate", bound=Hashable)

HITS = 5  # enough to know a rate within a factor of about three
MISS = 0.005  # the chance of calling a candidate clean when it fails as often as was measured
MOST = 10_000
_THOROUGH = 29  # clean trials that put a rate under 10%
_WITHOUT_EVIDENCE = 3  # attempts in a row, after which a candidate counts as unable to run


class OutOfTime(Exception):
    """Raised by an attempt for which the budget has no room."""


class CannotRun(Exception):
    """Raised by an attempt that says nothing about the fault. The message says why."""


class NoEvidence(CannotRun):
    """The same, where the next attempt may do better."""


@dataclass
class Counts:
    """Trials by the signature of their fault. None counts the clean ones."""

    seen: Counter[str | None] = field(default_factory=Counter)
    cannot_run: str | None = None

    @property
    def trials(self) -> int:
        return self.seen.total()

    def others(self, signature: str | None) -> dict[str, int]:
        return {s: n for s, n in self.seen.most_common() if s is not None and s != signature}


def trials_to_see(hits: int, trials: int) -> int:
    """The clean trials that make a fault unlikely, given how often it showed elsewhere.

    The rate is itself a guess, so the chance of a miss is averaged over Beta(hits, misses + 1).
    """
    needed, miss = 0, 1.0
    while miss > MISS and needed < MOST:
        miss *= (trials - hits + 1 + needed) / (trials + 1 + needed)
        needed += 1
    return needed


def confirm(
    attempt: Callable[[], str | None], counts: Counts, weight: Callable[[str], int]
) -> str | None:
    """Repeat until one fault stands out, and give its signature. Weight 0 is never chosen.

    Stopping at the first fault would chase an unrelated crash whenever that came first.
    """
    while True:
        ranked = sorted(((weight(s), n, s) for s, n in counts.others(None).items()), reverse=True)
        ranked = [entry for entry in ranked if entry[0]]
        leader = ranked[0][2] if ranked else None
        if ranked:
            rival = max((n for w, n, _ in ranked[1:] if w == ranked[0][0]), default=0)
            if ranked[0][1] - rival >= HITS or ranked[0][1] >= 5 * HITS:
                return leader
        if counts.trials >= MOST or not repeat_once(attempt, counts):
            return leader


def repeat_once(attempt: Callable[[], str | None], counts: Counts) -> bool:
    """False where no more trials can be had."""
    try:
        counts.seen[_with_evidence(attempt)] += 1
    except OutOfTime:
        return False
    except CannotRun as reason:
        counts.cannot_run = str(reason)
        return False
    return True


def _with_evidence(attempt: Callable[[], str | None]) -> str | None:
    for _ in range(_WITHOUT_EVIDENCE - 1):
        with contextlib.suppress(NoEvidence):
            return attempt()
    return attempt()


@dataclass
class Minimum(Generic[Candidate]):
    smallest: Candidate
    counts: dict[Candidate, Counts]
    needed: int  # trials without the fault that clear a candidate
    unsettled: list[Candidate]  # smaller, and neither failing nor cleared


def minimise(
    candidates: Sequence[Candidate],
    known: Counts,
    signature: str,
    attempt: Callable[[Candidate], str | None],
    at_least: int = 0,
    spare_time: Callable[[], bool] = lambda: False,
) -> Minimum[Candidate]:
    """`candidates` go from the smallest to the one that is `known` to fail.

    Failure need not be monotonic, so nothing is inferred from a neighbour: every smaller candidate
    is tried. They take turns, which leaves the best answer so far when time runs out. A smaller
    one may fail more rarely than was measured, so `spare_time` goes on further trials.
    """
    counts = {candidate: Counts() for candidate in candidates} | {candidates[-1]: known}
    best = len(candidates) - 1
    needed = max(at_least, trials_to_see(known.seen[signature], known.trials))

    def short_of(trials: int) -> list[Candidate]:
        return [c for c in candidates[:best] if counts[c].trials < trials]

    def shows(candidate: Candidate) -> bool:
        try:
            found = _with_evidence(lambda: attempt(candidate))
        except CannotRun as reason:
            counts[candidate].cannot_run = str(reason)
            return False
        counts[candidate].seen[found] += 1
        return found == signature

    try:
        while True:
            wanted = max(needed, _THOROUGH) if spare_time() else needed
            waiting = [c for c in short_of(wanted) if not counts[c].cannot_run]
            leader = counts[candidates[best]]
            if waiting:
                hit = next((c for c in waiting if shows(c)), None)
                best = best if hit is None else candidates.index(hit)
            elif leader.seen[signature] < HITS and leader.trials < 10 * needed:
                if leader.cannot_run:
                    break
                shows(candidates[best])
            else:
                # A fault that grew rarer as the layout shrank may be hiding in a smaller one yet.
                again = trials_to_see(leader.seen[signature], leader.trials)
                if again <= needed or leader.seen[signature] < HITS:
                    break
                needed = again
    except OutOfTime:
        pass
    return Minimum(candidates[best], counts, needed, short_of(needed))
