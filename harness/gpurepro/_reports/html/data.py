"""The cells of the page, as the JSON that its script reads."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from gpurepro._model.observed import Fault, Trial
from gpurepro._model.rates import interval, percent, spell_warm
from gpurepro._reports import changes, failures, matrix
from gpurepro._reports.html import keywords
from gpurepro._reports.html.top import spell_platform, spell_streak
from gpurepro._reports.text import printable, uncoloured
from gpurepro._results.changes import Comparison
from gpurepro._results.compare import FAILING
from gpurepro._results.faults import with_echoes
from gpurepro._results.history import History, Site, is_flaky, streak
from gpurepro._results.logs import excerpt
from gpurepro._results.run import CellResult, Run, by_case, when

_LOG_SIZE = 16_000  # bytes of each log
_LOGS_OF_A_CELL = 8
_LOG_BUDGET = 8_000_000  # of them all, spent on failures first


class _Texts:
    """Stacks and logs repeat from cell to cell, so the page has each once, by number."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {"": 0}

    def __call__(self, text: str | None) -> int:
        return self.numbers.setdefault(text or "", len(self.numbers))


def page_data(
    run: Run, results: Sequence[CellResult], comparison: Comparison | None, history: History | None
) -> dict[str, Any]:
    text = _Texts()
    cells = {result.plan.id: _cell(result, text) for result in results}
    _add_logs(run, results, cells, text)
    notes = defaultdict(list, {r.plan.id: r.tally.notes for r in results if r.tally.notes})
    for change in comparison.changes if comparison else ():
        notes[change.id].append(f"{changes.TITLES[change.kind]}: {change.detail}")
        if change.fails and change.id in cells:
            cells[change.id]["attention"] = True
    for incident in run.about.get("incidents", ()):
        notes[incident.get("id", "")].append(incident["message"])
    past = _add_history(history, cells, notes, text) if history else {"sites": [], "platforms": []}
    for cell_id in notes.keys() & cells.keys():
        cells[cell_id]["notes"] = list(map(text, notes[cell_id]))
    numbers = {cell_id: number for number, cell_id in enumerate(cells)}
    return {
        "cells": list(cells.values()),
        "cases": [_case(*each, numbers) for each in by_case(results).items()],
        "texts": list(map(uncoloured, text.numbers)),
        **past,
    }


def _case(name: str, cells: Sequence[CellResult], numbers: dict[str, int]) -> dict[str, Any]:
    rows = matrix.rows(cells)
    axes = matrix.columns(axis for point, _ in rows for axis in point)
    variants = matrix.columns(variant for _, each in rows for variant in each)
    return {
        "name": printable(name),
        "axes": list(map(printable, axes)),
        "variants": variants,
        "skips": list(map(uncoloured, failures.skip_reasons(cells))),
        "rows": [
            [
                [point.get(axis, "-") for axis in axes],
                [numbers[each[v].plan.id] if v in each else None for v in variants],
            ]
            for point, each in rows
        ],
    }


def _cell(result: CellResult, text: _Texts) -> dict[str, Any]:
    plan, tally, trial = result.plan, result.tally, result.tally.telling
    cell: dict[str, Any] = {
        "id": printable(plan.id),
        "verdict": result.verdict,
        "device": plan.device,
        "attention": failures.needs_attention(result) or result.verdict == "not_run",
        "brief": text(matrix.entry(result).partition(": ")[2]),
        "machine": text(result.machine),
        "reason": text(result.reason),
        "expected": text(str(plan.expectation)),
        "rate": text(_rate(tally.hits, tally.trials) + spell_warm(tally.warm)),
        "seconds": round(tally.seconds, 2),
        "source": text(plan.source),
        "fix": text(plan.fix),
        "rerun": printable(plan.rerun),
        "keywords": list(dict.fromkeys(map(text, _keywords(result)))),
    }
    if len(tally.signatures) > 1:
        cell["signatures"] = text(", ".join(f"{n} x {s}" for s, n in tally.signatures.items()))
    if trial:
        cell["ranks"] = _ranks(trial, text)
        cell["faults"] = [[_fault(fault, text) for fault in group] for group in with_echoes(trial)]
        cell["xids"] = trial.xids
    return {name: value for name, value in cell.items() if value}


def _keywords(result: CellResult) -> Iterator[str]:
    plan, tally = result.plan, result.tally
    yield keywords.of_axes(plan)
    yield plan.case
    yield from map(keywords.of_fault, plan.expectation.patterns)
    for trial in filter(None, (tally.first_unexpected, tally.first_matched)):
        yield from map(keywords.of_fault, filter(None, (trial.fault, *trial.consequences)))
        yield from (f"Xid {number}" for number in trial.xids)


def _ranks(trial: Trial, text: _Texts) -> list[list[int]]:
    """A hang's details have the ranks' stacks already."""
    shown = trial.fault.details if trial.fault and trial.fault.outcome == "hang" else ""
    return [[text(r.state), text("" if r.stack in shown else r.stack)] for r in trial.ranks]


def _fault(fault: Fault, text: _Texts) -> dict[str, Any]:
    return {
        "summary": text(str(fault)),
        "message": text(fault.message),
        "signature": text(fault.signature),
        "rank": fault.rank,
        "process": fault.process,
        "kernel": text(fault.kernel),
        "line": text(fault.location and f"{fault.location}: {fault.source or ''}"),
        "details": text(fault.details or fault.message),
    }


@cache
def _rate(hits: int, trials: int) -> str:
    if trials < 2:
        return f"{hits} of {trials} hit"
    low, high = map(percent, interval(hits, trials))
    return f"{hits} of {trials} hit; the rate is between {low} and {high} (95%)"


def _add_logs(
    run: Run, results: Sequence[CellResult], cells: dict[str, dict[str, Any]], text: _Texts
) -> None:
    room = _LOG_BUDGET
    for result in sorted(results, key=lambda r: (not failures.needs_attention(r), not r.fault)):
        trial = result.tally.telling
        if not trial or not trial.logs:
            continue
        guilty = f"process{trial.fault and trial.fault.process}.log"
        logs = cells[result.plan.id]["logs"] = []
        for index, name in enumerate(sorted(trial.logs, key=lambda n: not n.endswith(guilty))):
            fits = room > 0 and index < _LOGS_OF_A_CELL
            content = excerpt(run.folder, name, _LOG_SIZE) if fits else None
            if content and content not in text.numbers:
                room -= len(content)
            logs.append([printable(name), text(content)])


def _add_history(
    history: History, cells: dict[str, dict[str, Any]], notes: dict[str, list[str]], text: _Texts
) -> dict[str, Any]:
    platforms = history.platforms()
    sites: dict[Site, int] = {}
    for cell_id, cell in cells.items():
        sightings = history.cells.get(cell_id, [])
        cell["history"] = [
            [
                sites.setdefault(s.site, len(sites)),
                s.verdict,
                s.hits,
                s.trials,
                s.device,
                s.warm,
                text(s.fault.text if s.fault else None),
            ]
            for s in sightings
        ]
        if is_flaky(sightings):
            cell["flaky"] = True
        if cell["verdict"] in FAILING:
            notes[cell_id].append(spell_streak(streak(sightings, history.in_newest(sightings))))
    return {
        "platforms": [printable(spell_platform(platform)) for platform in platforms],
        "sites": [
            [printable(when(s.started)), printable(s.machine), platforms.index(s.platform)]
            for s in sites
        ],
    }
