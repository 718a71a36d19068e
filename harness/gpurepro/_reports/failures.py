"""What a reader needs to know about a cell that went wrong."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable

from gpurepro._model.observed import DUMP_ARTIFACT, Fault, Trial
from gpurepro._model.verdict import FINDINGS
from gpurepro._reports.text import printable
from gpurepro._results.faults import with_echoes
from gpurepro._results.run import CellResult

_SHOWN_LINES = 24
_MAX_FAULTS = 8
_MAX_NOTES = 6


def needs_attention(result: CellResult) -> bool:
    return result.verdict in (*FINDINGS, "error")


def headline(result: CellResult) -> str:
    return printable(f"{result.verdict} [{result.plan.device or 'not placed'}]: {result.reason}")


def account(result: CellResult, folder: str = "") -> str:
    """The error, the first failing rank and line, what followed, and how to see it again."""
    lines = [headline(result)]
    if trial := result.tally.telling:
        lines += _story(result, trial)
        lines += [f"note: {note}" for note in result.tally.notes]
        lines += [f"log: {folder and folder + '/'}{log}" for log in trial.logs[:4]]
        dumps = [name for name in trial.artifacts if name.endswith(DUMP_ARTIFACT)]
        lines += [f"dump: {folder and folder + '/'}{name}" for name in dumps]
    return printable("\n".join([*lines, f"rerun: {result.plan.rerun}"]))


def shown_faults(result: CellResult, limit: int) -> tuple[list[list[Fault]], int]:
    """The different faults of the cell's trial, each with its echoes, and how many are left out.

    The fault that decided the verdict is never left out.
    """
    groups = with_echoes(result.tally.telling) if result.tally.telling else []
    shown = groups[:limit] + [group for group in groups[limit:] if result.tally.fault in group]
    return shown, len(groups) - len(shown)


def _story(result: CellResult, trial: Trial) -> list[str]:
    fault = trial.fault
    if fault is None:
        return []
    lines = []
    groups, left_out = shown_faults(result, _MAX_FAULTS)
    for first, *echoes in groups:
        if first is not fault:
            lines.append(f"then{_where(first)}: {first}")
            lines += [f"    at {_line(first)}"] if first.location else []
        elif first.rank is not None or first.process is not None:
            lines.append(f"first{_where(first)}, {_line(first)}".rstrip(", "))
        if first is fault or first is result.tally.fault:
            lines += _details(first)
        if echoes:
            lines.append(f"then the same in {', '.join(dict.fromkeys(map(_who, echoes)))}")
        if result.tally.fault and any(echo is result.tally.fault for echo in echoes):
            lines += _details(result.tally.fault)  # its message is not the expected one
    if left_out:
        lines.append(f"other faults, which are in trials.jsonl: {left_out}")
    waiting = [str(index) for index, rank in enumerate(trial.ranks) if rank.state == "waiting"]
    if waiting and fault.outcome != "hang":
        lines.append(f"ranks left waiting: {', '.join(waiting)}")
    if fault.kernel:
        lines.append(f"kernel: {fault.kernel}")
    if trial.xids:
        lines.append(f"Xid: {', '.join(map(str, trial.xids))}")
    return lines


def _where(fault: Fault) -> str:
    owners = (("rank", fault.rank), ("process", fault.process))
    known = ", ".join(f"{name} {number}" for name, number in owners if number is not None)
    return known and f" in {known}"


def _who(fault: Fault) -> str:
    if fault.rank is not None:
        return f"rank {fault.rank}"
    return "an unknown rank" if fault.process is None else f"process {fault.process}"


def _line(fault: Fault) -> str:
    return ": ".join(filter(None, (fault.location, fault.source))) if fault.location else ""


def _details(fault: Fault) -> list[str]:
    details = fault.details.splitlines()
    if len(details) > _SHOWN_LINES:
        half = _SHOWN_LINES // 2
        details[half:-half] = ["[...] the rest is in trials.jsonl"]
    return [textwrap.indent(line[:300], "    ") for line in details]


def grouped(results: Iterable[CellResult]) -> list[list[CellResult]]:
    """Each finding stands alone; cells that one error of the machine stopped go together."""
    groups: dict[str, list[CellResult]] = defaultdict(list)
    for result in filter(needs_attention, results):
        groups[result.reason if result.verdict == "error" else result.plan.id].append(result)
    return list(groups.values())


def title(group: list[CellResult]) -> str:
    more = f" and {len(group) - 1} more" if len(group) > 1 else ""
    return printable(group[0].plan.id + more)


def other_notes(results: Iterable[CellResult]) -> list[str]:
    """The instruments' notes on the cells that get no account of their own."""
    quiet = (result for result in results if not needs_attention(result))
    notes = list(dict.fromkeys(note for result in quiet for note in result.tally.notes))
    if more := len(notes[_MAX_NOTES:]):
        notes[_MAX_NOTES:] = [f"And {more} more, in cells.csv."]
    return notes


def skip_reasons(results: Iterable[CellResult]) -> list[str]:
    return list(dict.fromkeys(r.reason for r in results if r.verdict == "skipped"))
