"""What the page says above the matrices."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from gpurepro._reports import attention, changes, failures
from gpurepro._reports.markdown import describe
from gpurepro._reports.matrix import entry, totals
from gpurepro._reports.text import one_line, printable
from gpurepro._results.changes import Comparison
from gpurepro._results.compare import FAILING, conditions
from gpurepro._results.faults import with_echoes
from gpurepro._results.history import History, Sighting, Site, Streak, is_flaky, streak, suspects
from gpurepro._results.run import CellResult, Run, when
from gpurepro._results.selection import function_of

_MAX_ITEMS = 100  # of a group; the matrices have every cell
_MIN_UNFOLDED, _MAX_UNFOLDED = 3, 12
_LABELS = {"new_failure": "new", "no_longer_reproduces": "new", "old_failure": "old"}


@dataclass
class Item:
    id: str
    text: str
    machine: str = ""
    label: str = ""
    linked: bool = True

    @property
    def link(self) -> str:
        return f"#cell={quote(printable(self.id), safe='/:')}"


@dataclass
class Group:
    title: str
    items: list[Item] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def parts(self) -> tuple[list[Item], list[Item]]:
        """The items in view, and those behind "more". One case's cells hide no other case."""
        firsts: dict[str, Item] = {}
        rest = []
        for item in self.items:
            if firsts.setdefault(function_of(item.id), item) is not item:
                rest.append(item)
        ordered = [*firsts.values(), *rest]
        shown = min(max(len(firsts), _MIN_UNFOLDED), _MAX_UNFOLDED)
        return ordered[:shown], ordered[shown:]


def top(
    run: Run, results: Sequence[CellResult], comparison: Comparison | None, history: History | None
) -> dict[str, Any]:
    status = attention.status(results, comparison)
    urgent = _failures(results, comparison, history)
    others: list[Group] = []
    if history and (elsewhere := _elsewhere(history)):
        urgent += elsewhere
        number = changes.count(sum(len(group.items) for group in elsewhere), "failure")
        opening = "Needs attention: " if status.good else f"{status.text}, and "
        status = attention.Status(False, f"{opening}{number} in other runs")
    for title, group in changes.sections(comparison) if comparison else ():
        items = [
            Item(change.id, change.detail, changes.machine(change), linked=change.id in run.plan)
            for change in group
            if not (change.new and change.new.verdict in FAILING)  # those are listed by cause
        ]
        if items:
            (urgent if group[0].fails else others).append(Group(title, items))
    unfinished = [Item(r.plan.id, r.reason, r.machine) for r in results if r.verdict == "not_run"]
    if unfinished:
        urgent.append(Group(f"Did not run ({len(unfinished)})", unfinished))
    return {
        "status": status,
        "description": describe(run),
        "totals": totals(results),
        "runs": len(history.runs) if history else 1,
        "notices": attention.notices(run, results),
        "urgent": urgent,
        "others": others,
        "flaky": _flaky(run, history) if history else None,
        "overview": comparison and changes.overview(comparison),
        "surroundings": list(changes.surroundings(comparison)) if comparison else [],
        "machines": {name: conditions(run, name) for name in run.machines},
        "limit": _MAX_ITEMS,
    }


def _failures(
    results: Sequence[CellResult], comparison: Comparison | None, history: History | None
) -> list[Group]:
    """By cause; those with a new failure first, then the largest."""
    labels = {
        change.id: _LABELS.get(change.kind, "changed")
        for change in (comparison.changes if comparison else ())
        if change.kind in (*_LABELS, "changed_fault")
    }
    alike: dict[str, list[CellResult]] = defaultdict(list)
    for result in filter(failures.needs_attention, results):
        alike[attention.cause(result)].append(result)
    groups = []
    for cause, cells in alike.items():
        items = [Item(c.plan.id, _why(c), c.machine, labels.get(c.plan.id, "")) for c in cells]
        items.sort(key=lambda item: item.label == "old")
        machines = ", ".join(dict.fromkeys(cell.machine for cell in cells))
        notes = []
        if history:
            seen = [history.cells[cell.plan.id] for cell in cells]
            notes = _since([(sightings, history.in_newest(sightings)) for sightings in seen])
        groups.append(
            Group(f"{cause} in {changes.count(len(cells), 'cell')} on {machines}", items, notes)
        )
    return sorted(groups, key=lambda group: (group.items[0].label == "old", -len(group.items)))


def _why(result: CellResult) -> str:
    """The reason names one fault, so the trial's other faults go beside it."""
    trial = result.tally.telling
    if trial and len(with_echoes(trial)) > 1:
        return f"{result.reason}; in order: {entry(result).partition(': ')[2]}"
    return result.reason


def _elsewhere(history: History) -> list[Group]:
    """A pass on one kind of machine must not hide the last word from another."""
    failing = defaultdict(list)
    for cell_id, sightings, last in history.failures_elsewhere():
        text = "; rerun: ".join(last.problem or ())
        item = Item(cell_id, text, last.site.machine, linked=cell_id in history.newest.plan)
        failing[last.site.platform].append((item, (sightings, last)))
    return [
        Group(
            f"Failing when last run on {spell_platform(platform)} ({len(found)})",
            [item for item, _ in found],
            _since([failure for _, failure in found]),
        )
        for platform, found in failing.items()
    ]


def _since(failed: list[tuple[list[Sighting], Sighting]]) -> list[str]:
    """The newest beginnings, each with the number of cells that share it."""
    streaks = Counter(streak(*each) for each in failed)
    newest = sorted(streaks, key=lambda each: each.runs)[:3]
    if len(streaks) == 1:
        return [spell_streak(newest[0])]
    return [f"{streaks[each]} of these. {spell_streak(each)}" for each in newest]


def spell_streak(found: Streak) -> str:
    bad, good = found.first_bad, found.last_good
    text = f"First bad run: {when(bad.started)} on {bad.machine}"
    text += f", {found.runs} bad runs in a row." if found.runs > 1 else "."
    if good is None:
        text += " No earlier run on this GPU model is good."
    else:
        text += f" Changed since the last good one, {when(good.started)}: {_changed(good, bad)}."
    if found.change:
        first, before, was = found.change
        text += f" It has failed this way since {when(first.started)}; before that it was {was}."
        text += f" Changed between those runs: {_changed(before, first)}."
    return text


def _changed(old: Site, new: Site) -> str:
    found = [one_line(str(each)) for each in suspects(old, new)]
    return "; ".join(found[:8]) + (f"; {len(found) - 8} more" if found[8:] else "") or "nothing"


def _flaky(run: Run, history: History) -> Group | None:
    items = []
    for cell_id, sightings in history.cells.items():
        if cell_id in run.plan and is_flaky(sightings):
            bad = [each for each in sightings if each.problem]
            machines = ", ".join(dict.fromkeys(each.site.machine for each in bad))
            items.append(Item(cell_id, f"failed in {len(bad)} of {len(sightings)} runs", machines))
    return Group(f"Flaky cells ({len(items)})", items) if items else None


def spell_platform(platform: tuple[str, str]) -> str:
    model, driver = platform
    return f"{model}, driver {driver}" if driver else model
