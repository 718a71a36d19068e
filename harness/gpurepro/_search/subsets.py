"""The fewest of some items that still fail, and the last position that does.

`fails` runs one trial. It may miss a failure, and now and then report one that has another cause.
When it raises `OutOfTime`, the best answer so far is given.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from gpurepro._search.shrink import OutOfTime

Item = TypeVar("Item")

_PASSES = 3  # over the smallest parts, before no item counts as removable
_CHECKS = 3  # misses in a row, after which an earlier failure counts as a fluke


class Fewest(NamedTuple, Generic[Item]):
    items: list[Item]
    is_settled: bool  # if not, time ran out and fewer may do


def fewest(items: Sequence[Item], fails: Callable[[list[Item]], bool]) -> Fewest[Item]:
    """All of `items` are known to fail together. Earlier ones are preferred, and one is kept."""
    trail = [list(items)]  # each has failed, and is smaller than the one before
    with contextlib.suppress(OutOfTime):
        while True:
            if smaller := next(filter(fails, _parts_of(trail[-1])), None):
                trail.append(smaller)
            elif len(trail) == 1 or any(fails(trail[-1]) for _ in range(_CHECKS)):
                return Fewest(trail[-1], True)
            else:
                trail.pop()
                while len(trail) > 1 and not any(fails(trail[-1]) for _ in range(_CHECKS)):
                    trail.pop()
    return Fewest(trail[-1], False)


def _parts_of(items: list[Item]) -> Iterator[list[Item]]:
    """Halves, and then all but a quarter, all but an eighth, and so on down to all but one."""
    if len(items) < 2:
        return
    sizes = [(len(items) + 1) // 2]
    while sizes[-1] > 1:
        sizes.append((sizes[-1] + 1) // 2)
    for size in [*sizes, *[1] * (_PASSES - 1)]:
        for start in reversed(range(0, len(items), size)):
            yield items[:start] + items[start + size :]


def last(positions: range, fails: Callable[[int], bool]) -> int:
    """A position that fails while the next does not. The first is known to fail.

    It steps further each time and then bisects, since the answer is usually near the start.
    """
    low = positions.start
    with contextlib.suppress(OutOfTime):
        while True:
            high, step = positions.stop, 1
            while high - low > 1:
                probe = min(low + step, (low + high) // 2)
                if fails(probe):
                    low, step = probe, 2 * step
                else:
                    high = probe
            if high == positions.stop or not fails(high):  # one miss could have been chance
                break
            low = high
    return low
