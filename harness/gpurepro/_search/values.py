"""Which values of one axis show a fault, and the least that does. Knows nothing of GPUs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gpurepro._search.shrink import Counts, minimise, repeat_once, trials_to_see

AT_ONCE = 8  # values that take turns; of a longer axis, so many are tried at even steps


@dataclass
class Survey:
    """Values are given by their places on the axis."""

    least: int
    counts: dict[int, Counts]  # of those that the search came to
    needed: int  # trials without the fault that clear a value

    def clean(self, signature: str) -> list[int]:
        return sorted(place for place, counts in self.counts.items() if not counts.seen[signature])

    def unsettled(self, signature: str) -> list[int]:
        """Those that were neither seen to fail nor cleared."""
        return [place for place in self.clean(signature) if self.counts[place].trials < self.needed]


def survey(
    attempts: Sequence[Callable[[], str | None]],
    start: int,
    is_ordered: bool,
    known: Counts,
    signature: str,
    at_least: int = 0,
) -> Survey:
    """The value at `start` is `known` to fail. Only on an ordered axis is a lesser one sought."""
    needed = max(at_least, trials_to_see(known.seen[signature], known.trials))
    found = Survey(start, {start: known}, needed)
    below = range(start if is_ordered else 0)
    while below:
        steps = _spread(below)
        known = found.counts[found.least]
        minimum = minimise(
            [*steps, found.least], known, signature, lambda p: attempts[p](), at_least
        )
        found.least, found.needed = minimum.smallest, max(found.needed, minimum.needed)
        lesser = [step for step in steps if step < found.least]
        found.counts |= {step: minimum.counts[step] for step in [*lesser, found.least]}
        # The fault begins between the last step that was clean and the first that was not.
        is_late = any(not minimum.counts[step].cannot_run for step in minimum.unsettled)
        below = range(lesser[-1] + 1, found.least) if lesser and not is_late else range(0)

    for place in _spread(range(len(attempts))):
        found.counts.setdefault(place, Counts())
    while waiting := [p for p in found.unsettled(signature) if not found.counts[p].cannot_run]:
        for place in waiting:
            counts = found.counts[place]
            if not repeat_once(attempts[place], counts) and not counts.cannot_run:
                return found
            if is_ordered and counts.seen[signature]:
                found.least = min(found.least, place)
    return found


def _spread(places: range) -> list[int]:
    """At even steps, with both ends."""
    if len(places) <= AT_ONCE:
        return list(places)
    return [places[step * (len(places) - 1) // (AT_ONCE - 1)] for step in range(AT_ONCE)]
