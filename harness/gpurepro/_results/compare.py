"""Comparing a run with an earlier one, cell by cell."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, get_args

from gpurepro._model.options import OPTIONS
from gpurepro._model.problems import BadInput
from gpurepro._model.verdict import FINDINGS, Tally
from gpurepro._results import bisecting
from gpurepro._results.changes import Change, Comparison, Kind, Move, Side
from gpurepro._results.environments import Difference, differences, facts
from gpurepro._results.run import CellResult, Run, when
from gpurepro._results.selection import LeftOut, function_of

STRENGTH: Mapping[str | None, int] = {"hardware": 3, "host": 3, "shared": 2, "emulated": 1, None: 0}
FAILING = (*FINDINGS, "error")
# The chance that a comparison of two like runs reports any rate as moved, however many it has.
_FALSE_ALARM = 0.01
_FREE_SETTINGS = {name for name, option in OPTIONS.items() if not option.affects_results}

_Found = tuple[Kind, bool, str]


def compare(old: Run, new: Run) -> Comparison:
    before = {result.plan.id: result for result in old.results()}
    after = {result.plan.id: result for result in new.results()}
    pairs = [(before[cell_id], now) for cell_id, now in after.items() if cell_id in before]
    level = _FALSE_ALARM / max(1, sum(_could_differ(was.tally, now.tally) for was, now in pairs))
    left_out = LeftOut(new)
    spared = {cell_id for cell_id in before.keys() - after.keys() if cell_id in left_out}

    changes = []
    for cell_id, cell in (before | after).items():
        was, now = before.get(cell_id), after.get(cell_id)
        if now is None and (row := after.get(function_of(cell_id))) and row.verdict == "skipped":
            now = row  # a case whose module skipped has one row for all its cells
        if cell_id not in spared:
            changes += [
                Change(cell_id, *found, _side(was), _side(now), cell.plan.rerun)
                for found in _changes(was, now, level)
            ]
    changes.sort(key=lambda change: (not change.fails, get_args(Kind).index(change.kind)))
    broken = {change.id for change in changes if change.kind == "new_failure"}
    return Comparison(
        baseline=f"{when(old.started)} on {old.machine}",
        changes=changes,
        environment=_moves(old, new, pairs),
        sources=changed_sources(old.about.get("sources", {}), new.about.get("sources", {})),
        compared=len(pairs),
        added=len(after) - len(pairs),
        left_out=len(spared),
        bisect=bisecting.commands(old, new, [pair for pair in pairs if pair[1].plan.id in broken]),
    )


def read_baseline(folder: Path, out: Path | None) -> Run:
    if out and folder.resolve() == out.resolve():
        raise BadInput("--baseline and --out are the same folder")
    try:
        baseline = Run(folder)
    except BadInput as problem:
        raise BadInput(f"--baseline: {problem}") from None
    if not any(tally.trials for tally in baseline.tallies.values()):
        raise BadInput(f"--baseline: no cell ran in {folder}, so nothing could be missed")
    return baseline


def changed_sources(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    """Only files that both have: which others a run has depends on what it selected."""
    return sorted(path for path in old.keys() & new.keys() if old[path] != new[path])


def _changes(was: CellResult | None, now: CellResult | None, level: float) -> Iterator[_Found]:
    lost = _loss(was, now) if was and _ran(was) else None
    if now and now.verdict in FAILING:
        yield _failure(was, now)
    if lost:
        yield "lost_coverage", True, lost
    if lost or not (was and now and _ran(now)):
        return  # weaker evidence cannot show that anything is fixed
    moved = _ran(was) and _could_differ(was.tally, now.tally) and _p(was.tally, now.tally) < level
    other = None if now.verdict in FAILING else _without_failure(was, now, moved)
    if other:
        yield other
    elif moved and was.tally.hits and now.tally.hits:
        rose = now.tally.hits * was.tally.trials > was.tally.hits * now.tally.trials
        yield "rate_moved", rose, f"{'rose' if rose else 'fell'} {_rates(was, now)}"
    elif _ran(was) and now.tally.trials < was.tally.trials and now.verdict not in FAILING:
        yield "fewer_trials", False, f"{now.tally.trials} trials, after {was.tally.trials}"


def _ran(cell: CellResult) -> bool:
    return cell.tally.trials > 0 and cell.verdict != "skipped"


def _loss(was: CellResult, now: CellResult | None) -> str | None:
    if now is None:
        return f"was {was.verdict}, and is no longer in the run"
    if now.verdict == "skipped" or (now.verdict == "not_run" and was.verdict != "not_run"):
        return f"was {was.verdict}, now {now.verdict}: {now.reason}"
    if not now.tally.trials:
        return None if now.verdict == "error" else f"ran before, now {now.verdict}: {now.reason}"
    if STRENGTH[now.plan.device] < STRENGTH[was.plan.device]:
        return f"evidence was {was.plan.device}, now {now.plan.device}"
    return None


def _failure(was: CellResult | None, now: CellResult) -> _Found:
    if was is None:
        return "new_failure", True, f"a new cell: {now.reason}"
    if was.verdict == now.verdict and (now.verdict != "fail" or _faults(now) <= _faults(was)):
        return "old_failure", True, now.reason
    if now.verdict == "not_reproduced" and was.verdict == "reproduced":
        return "no_longer_reproduces", True, now.reason
    if now.verdict == "fail" and was.tally.hits and not _faults(now) <= _faults(was):
        return "changed_fault", True, f"was {was.fault or was.verdict}; {now.reason}"
    return "new_failure", True, f"was {was.verdict}; {now.reason}"


def _without_failure(was: CellResult, now: CellResult, moved: bool) -> _Found | None:
    if now.verdict == "not_run":
        return None
    if now.verdict == "reproduced":
        if now.plan.expectation.known and not was.plan.expectation.known:
            return "now_known", False, f"was {was.verdict}; {now.reason}"
        if was.verdict == "reproduced" and not _faults(now) & _faults(was):
            return "changed_fault", False, f"was {was.fault}, now {now.fault}; both are expected"
        return ("fixed", False, f"was {was.verdict}") if was.verdict in FAILING else None
    if was.verdict == "reproduced" and now.verdict == "inconclusive":
        chance = "more than chance explains" if moved else "chance can explain that"
        return "no_longer_reproduces", moved, f"{_rates(was, now)}; {chance}"
    if was.verdict not in (*FAILING, "reproduced"):
        return None
    if now.verdict == "inconclusive":
        return "not_seen", False, f"was {was.verdict}; {now.reason}"
    if 0 < was.tally.hits < was.tally.trials and _p(was.tally, now.tally) >= _FALSE_ALARM:
        return "not_seen", False, f"{_rates(was, now)}; chance can explain that"
    expected = was.plan.expectation
    if was.verdict == "reproduced" and not (expected.known or now.plan.expectation.unaffected):
        return "no_longer_reproduces", False, f"the case no longer expects {expected}"
    return "fixed", False, f"was {was.verdict}" + (f"; {now.reason}" if now.reason else "")


def _faults(cell: CellResult) -> set[str]:
    return set(cell.tally.signatures)


def _rates(was: CellResult, now: CellResult) -> str:
    old, new = (
        f"{t.hits}/{t.trials}" + (f" ({t.warm} in a warm process)" if t.warm else "")
        for t in (was.tally, now.tally)
    )
    return f"from {old} to {new} hit"


def _could_differ(one: Tally, other: Tally) -> bool:
    """With too few trials for any split to be significant, a cell does not dilute the test."""
    trials, hits = one.trials + other.trials, one.hits + other.hits
    if not (one.trials and other.trials and 0 < hits < trials):
        return False
    return trials > 100 or math.comb(trials, one.trials) * _FALSE_ALARM > 1


def _p(one: Tally, other: Tally) -> float:
    if one.hits * other.trials == other.hits * one.trials:
        return 1.0
    return _fisher(one.hits, one.trials, other.hits, other.trials)


@cache
def _fisher(hits: int, trials: int, other_hits: int, other_trials: int) -> float:
    from scipy.stats import fisher_exact

    return float(fisher_exact([[hits, trials - hits], [other_hits, other_trials - other_hits]])[1])


def _side(cell: CellResult | None) -> Side | None:
    if cell is None:
        return None
    signature = cell.fault.signature if cell.fault else None
    tally = cell.tally
    return Side(cell.verdict, signature, cell.plan.device, cell.machine, tally.hits, tally.trials)


def _moves(old: Run, new: Run, pairs: list[tuple[CellResult, CellResult]]) -> list[Move]:
    routes = {(was.machine, now.machine) for was, now in pairs if was.machine and now.machine}
    routes = routes or {(one, other) for one in old.machines for other in new.machines}
    grouped: dict[tuple[Difference, ...], list[tuple[str, str]]] = {}
    for source, target in sorted(routes):
        found = differences(conditions(old, source), conditions(new, target))
        if found or source not in new.machines or target not in old.machines:
            grouped.setdefault(tuple(found), []).append((source, target))
    return [
        Move(sorted({one for one, _ in same}), sorted({other for _, other in same}), list(found))
        for found, same in grouped.items()
    ]


def conditions(run: Run, machine: str) -> dict[str, str]:
    """A machine's environment, and the options that bear on a cell's result."""
    given = {k: v for k, v in options(run.about).items() if k not in ("--shard", "--scheduler")}
    return facts(run.environment(machine)) | given


def options(about: Mapping[str, Any]) -> dict[str, str]:
    settings = about.get("settings", {})
    return {"gpurepro": str(about.get("gpurepro"))} | {
        f"--{name.replace('_', '-')}": "yes" if value is True else str(value)
        for name, value in settings.items()
        if name not in _FREE_SETTINGS and (value or (name, value) == ("seed", 0))
    }
