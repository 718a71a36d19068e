"""A comparison of two runs, in words."""

import itertools
from collections.abc import Iterator, Sequence

from gpurepro._reports.text import one_line, printable
from gpurepro._results.changes import Change, Comparison

TITLES = {
    "new_failure": "New failures",
    "changed_fault": "Changed faults",
    "no_longer_reproduces": "Faults that no longer reproduce",
    "lost_coverage": "Lost coverage",
    "old_failure": "Old failures, which the baseline has too",
    "rate_moved": "Rates that moved by more than chance",
    "now_known": "Newly marked as known bugs",
    "not_seen": "Faults not seen this time, on too little evidence to be gone",
    "fewer_trials": "Fewer trials",
    "fixed": "Fixed",
}
_EITHER_WAY = ("changed_fault", "no_longer_reproduces", "rate_moved")
_MAX_LINES = 50  # of each kind
_MAX_COMMANDS = 5


def overview(comparison: Comparison) -> str:
    failing = len({change.id for change in comparison.changes if change.fails})
    text = f"{count(failing, 'cell')} worse or still failing" if failing else "Nothing is worse"
    text += f". Compared {count(comparison.compared, 'cell')} with the run of {comparison.baseline}"
    text += f"; {comparison.added} added" if comparison.added else ""
    return text + (f"; {comparison.left_out} left out on purpose." if comparison.left_out else ".")


def sections(comparison: Comparison) -> Iterator[tuple[str, list[Change]]]:
    for (kind, fails), same in itertools.groupby(comparison.changes, lambda c: (c.kind, c.fails)):
        group = list(same)
        harmless = ", not failing" if kind in _EITHER_WAY and not fails else ""
        yield f"{TITLES[kind]} ({len(group)}{harmless})", group


def surroundings(comparison: Comparison) -> Iterator[tuple[str, list[str]]]:
    """What changed apart from the results."""
    for move in comparison.environment:
        old, new = ", ".join(move.old_machines), ", ".join(move.new_machines)
        title = f"Environment on {new}" if old == new else f"Environment from {old} to {new}"
        yield title, [one_line(str(each)) for each in move.differences] or ["no difference"]
    if comparison.sources:
        yield "Sources that changed", list(map(one_line, comparison.sources))
    if commands := list(map(printable, comparison.bisect)):
        more = len(commands[_MAX_COMMANDS:])
        rest = [f"and {more} more, which `gpurepro compare --json` lists"] * bool(more)
        yield "To find the change that broke it", [*commands[:_MAX_COMMANDS], *rest]


def machine(change: Change) -> str:
    return (change.new and change.new.machine) or "-"


def lines(notices: Sequence[str], comparison: Comparison | None) -> Iterator[str]:
    """For the terminal."""
    yield from map(one_line, notices)
    if comparison is None:
        return
    for title, group in sections(comparison):
        yield from ("", title)
        for change in group[:_MAX_LINES]:
            where = f" on {change.new.machine}" if change.new and change.new.machine else ""
            yield f"  {one_line(change.id + where)}"
            yield f"    {one_line(change.detail)}"
            if change.fails and change.kind != "lost_coverage":
                yield f"    rerun: {one_line(change.rerun)}"
        if more := len(group[_MAX_LINES:]):
            yield f"  and {more} more, which `gpurepro compare --json` lists"
    for title, items in surroundings(comparison):
        yield from ("", one_line(title), *(f"  {item}" for item in items))
    yield from ("", one_line(overview(comparison)))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
