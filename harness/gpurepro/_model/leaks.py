"""When growth in memory counts as a leak."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gpurepro._model.checks import whole
from gpurepro._model.problems import BadInput


@dataclass(frozen=True)
class LeakCheck:
    repeats: int = 6  # after one warm-up
    threshold: int = 1 << 20  # bytes per repeat


def leak_check_from(given: Any) -> LeakCheck | None:
    if isinstance(given, bool | None):
        return LeakCheck() if given else None
    try:
        check = LeakCheck(**given) if isinstance(given, Mapping) else LeakCheck(*given)
    except TypeError:
        form = "True, or {'repeats': count, 'threshold': bytes per repeat}"
        raise BadInput(f"leak_check must be {form}, not {given!r}") from None
    whole("leak_check repeats", check.repeats, 2, 1_000_000)
    whole("leak_check threshold", check.threshold, 1, 1 << 50)
    return check


def leaked_per_repeat(used: tuple[int, ...], threshold: int) -> int | None:
    """`used` is read after the warm-up and after each repeat.

    The driver hands out memory in large pages, so a steady leak can stand still for some repeats.
    A single step is something loading late, and memory that comes back down is not leaking.
    """
    steps = [used[index] - used[index - 1] for index in range(1, len(used))]
    mean = (used[-1] - used[0]) // len(steps)
    growing = sum(step > 0 for step in steps) >= 2 and used[-1] == max(used)
    return mean if growing and mean >= threshold else None
