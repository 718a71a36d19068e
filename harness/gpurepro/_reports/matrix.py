"""Each case's cells as a matrix, faulty beside fixed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import get_args

from gpurepro._model.cell import spell_layout
from gpurepro._model.observed import Fault
from gpurepro._model.rates import spell_interval, spell_warm
from gpurepro._model.verdict import Verdict
from gpurepro._reports import failures
from gpurepro._reports.text import one_line
from gpurepro._results.faults import short_name
from gpurepro._results.run import CellResult

_LAST = ("device", "faulty", "fixed", "plain")
_MAX_FAULTS = 3


def rows(cells: Sequence[CellResult]) -> list[tuple[dict[str, str], dict[str, CellResult]]]:
    """Each point's axes and evidence, and its cells by variant."""
    found: dict[str, tuple[dict[str, str], dict[str, CellResult]]] = {}
    for cell in cells:
        plan = cell.plan
        others = [*plan.params.items(), *plan.env.items()]
        fields = {"gpus": str(plan.gpus), "threads": spell_layout(plan.layout)}
        for name, value in others:  # the mark keeps an axis from replacing a column of ours
            taken = name in (*fields, *_LAST)
            fields[f"{name}'" if taken else name] = "unset" if value is None else one_line(value)
        fields["device"] = plan.device or "-"
        axes, variants = found.setdefault(plan.twin or plan.id, (fields, {}))
        variants[plan.variant] = cell
        if axes["device"] != fields["device"]:  # twins that ran on different machines
            axes["device"] += f", {fields['device']}"
    return list(found.values())


def columns(names: Iterable[str]) -> list[str]:
    distinct = dict.fromkeys(names)
    return [name for name in distinct if name not in _LAST] + [n for n in _LAST if n in distinct]


def grid(cells: Sequence[CellResult]) -> tuple[list[str], list[list[str]]]:
    texts = [axes | {v: entry(cell) for v, cell in each.items()} for axes, each in rows(cells)]
    heading = columns(name for row in texts for name in row)
    return heading, [[row.get(name, "-") for name in heading] for row in texts]


def entry(cell: CellResult) -> str:
    """Such as "reproduced: cudaErrorIllegalAddress (700), 3/6 hit (11.8% to 88.2%)"."""
    groups, left_out = failures.shown_faults(cell, _MAX_FAULTS)
    notes = [_fault_note(group, sum(cell.plan.layout) > 1) for group in groups]
    notes[1:] = [f"then {note}" for note in notes[1:]]
    if left_out:
        notes.append(f"and {left_out} more")
    if cell.verdict == "pass" and cell.plan.expectation.unaffected:
        notes.append("fixed upstream")
    if cell.verdict == "reproduced" and cell.plan.expectation.known:
        notes.append("known")
    if (tally := cell.tally).trials > 1:
        rate = spell_interval(tally.hits, tally.trials)
        notes.append(f"{tally.hits}/{tally.trials} hit ({rate}){spell_warm(tally.warm)}")
        if len(tally.signatures) > 1:
            notes += [f"{n} x {s.rpartition(':')[2]}" for s, n in tally.signatures.most_common()]
    if tally.without_evidence:
        notes.append(f"no evidence from {tally.without_evidence} of {tally.taken}")
    return one_line(f"{cell.verdict}: {', '.join(notes)}" if notes else cell.verdict)


def _fault_note(group: list[Fault], several_ranks: bool) -> str:
    fault, *echoes = group
    note = fault.message.partition(", over")[0] if fault.outcome == "leak" else short_name(fault)
    if fault.rank is not None and several_ranks:
        note += f" in rank {fault.rank}"
    return note + (f" (+{len(echoes)} alike)" if echoes else "")


def totals(results: Sequence[CellResult]) -> str:
    verdicts = Counter(result.verdict for result in results)
    evidence = Counter(result.plan.device for result in results if result.tally.trials)
    text = ", ".join(f"{verdicts[v]} {v}" for v in get_args(Verdict) if verdicts[v])
    ran = ", ".join(f"{count} {device}" for device, count in evidence.items())
    ran = ran or "none" * any(result.tally.without_evidence for result in results)
    return f"{text or 'no cells'} ({'evidence: ' + ran if ran else 'no cell ran'})"
