"""Comparing the stacks of a hung trial's ranks, since the one that differs is usually to blame."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping


def odd_one_out(places: Mapping[int, Hashable]) -> int | None:
    """The only rank that is stuck, or the only one that is not where all the others wait."""
    if len(places) == 1:
        return next(iter(places))
    counts = Counter(places.values())
    alone = [rank for rank, place in places.items() if counts[place] == 1]
    return alone[0] if len(counts) == 2 and len(alone) == 1 and all(counts) else None


def grouped(stacks: Mapping[int, tuple[str, str]], blamed: int | None) -> list[str]:
    """Takes each rank's state and stack. The blamed rank's group is first, and then the rarest."""
    groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    for rank in sorted(stacks):
        groups[stacks[rank]].append(rank)
    order = sorted(groups, key=lambda k: (blamed not in groups[k], not k[1], len(groups[k])))
    return [
        spell_ranks(groups[state, stack]) + (state and f" ({state})") + (stack and f":\n{stack}")
        for state, stack in order
    ]


def spell_ranks(ranks: Iterable[int]) -> str:
    """Such as "rank 2", or "ranks 0-3 and 6"."""
    runs: list[list[int]] = []
    for rank in sorted(ranks):
        if not runs or runs[-1][-1] != rank - 1:
            runs.append([])
        runs[-1].append(rank)
    *most, last = [
        word for run in runs for word in ([f"{run[0]}-{run[-1]}"] if run[2:] else map(str, run))
    ]
    if most:
        return f"ranks {', '.join(most)} and {last}"
    return f"ranks {last}" if "-" in last else f"rank {last}"
