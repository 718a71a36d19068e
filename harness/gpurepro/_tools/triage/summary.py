"""A triage as plain data: triage.json, from which triage.md is written."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from gpurepro._logs.advice import advice
from gpurepro._logs.findings import Kind
from gpurepro._model.cell import spell_layout
from gpurepro._model.rates import interval
from gpurepro._search.shrink import HITS, Counts
from gpurepro._tools.similar import cases_with
from gpurepro._tools.triage import blame
from gpurepro._tools.triage.axes import Axis, plain_value, varied
from gpurepro._tools.triage.budget import Budget
from gpurepro._tools.triage.experiments import PROVOCATIONS, implication
from gpurepro._tools.triage.guarding import needs_guard
from gpurepro._tools.triage.kinds import suspected_kinds
from gpurepro._tools.triage.layouts import Layout
from gpurepro._tools.triage.race import implications_of
from gpurepro._tools.triage.steps import Findings

_EVIDENCE = {
    "shared": "Separate GPUs: the logical GPUs shared fewer real ones.",
    "emulated": "A real GPU: the emulator is no evidence about a driver or a card.",
}


def summarise(budget: Budget, findings: Findings, left_out: Sequence[str]) -> dict[str, Any]:
    subject = budget.subject
    summary: dict[str, Any] = {
        "subject": subject.name,
        "reproduced": findings.identity is not None,
        **dict.fromkeys(["fault", "confirmed", "smallest", "smallest_params", "device", "rerun"]),
        **dict.fromkeys(["reported_at", "caused_at", "kernel", "dump", "sanitizer_report"]),
        **dict.fromkeys(["race", "provoked", "allocation", "polluters", "alone"]),
        "layouts": [
            _layout(Layout.of(target.plan), counts, None) | {"cell": target.plan.id}
            for target, counts in findings.searched
        ],
        **{name: [] for name in ("axes", "experiments", "suggestions", "kinds", "similar_cases")},
        "not_done": list(_not_done(budget, findings, left_out)),
        "seconds": round(budget.seconds, 1),
        "budget": budget.limit,
        "environment": budget.session.about["environment"],
    }
    identity, first, minimum = findings.identity, findings.sighting, findings.minimum
    if not (identity and first and minimum and findings.start and findings.smallest):
        return summary

    fault, experiments, dumped = first.fault, findings.experiments, findings.dumped
    kind = Kind(fault.library, fault.code, fault.error or "") if fault.library else None
    is_command = subject.needs(findings.smallest.point).is_command
    suggestions = [implication(each, is_command) for each in experiments]
    if guarded := findings.guarded:
        summary["allocation"] = guarded.record()
        suggestions.insert(0, guarded.advice())
    places = {
        "reported_at": blame.reported_at(first),
        "caused_at": (guarded and guarded.launch())
        or blame.caused_at(first, experiments, subject.root),
        "kernel": blame.kernel_of(first, experiments, dumped.kernel if dumped else None),
    }
    if kind and not kind.sticky:  # for a sticky error, the usual advice is what triage just did
        suggestions.append(advice(kind))
    reports = (
        e.sighting.fault.details for e in experiments if e.result == "reports" and e.sighting
    )
    start, counts = findings.start
    there, axes = findings.there, findings.axes or []
    kinds = list(suspected_kinds(findings))
    # The catalogue's cases are all about GPUs.
    alike = cases_with(fault.signature, kinds) if minimum.smallest.gpus or kind else []
    rerun = budget.rerun(findings.smallest, there.seen[identity], there.trials)
    if race := findings.race:
        rerun = budget.rerun(race.target, race.replay.hits, race.replay.trials)
        summary["race"] = {
            "held": race.held,
            **_rate(race.replay.hits, race.replay.trials),
            "undelayed": asdict(race.undelayed),
            "delays_at_first": race.delays_at_first,
            "replay": rerun,
        }
        suggestions += implications_of(race)
    if plain := findings.unprovoked:
        change = next(each for each in PROVOCATIONS if each.name == start.point.experiment)
        unprovoked = {"hits": plain.seen[identity], "trials": plain.trials}
        summary["provoked"] = {"name": change.name, "title": change.title, "without": unprovoked}
    return summary | {
        "fault": {
            "signature": fault.signature,
            "description": str(fault),
            **{k: getattr(fault, k) for k in ("outcome", "library", "error", "code", "rank")},
            "sticky": bool(kind and kind.sticky),
            "xids": first.trial.xids,
            "details": fault.details,
        },
        "confirmed": _layout(Layout.of(start.plan), counts, identity) | {"cell": start.plan.id},
        "smallest": minimum.smallest.record(),
        "smallest_layout": str(minimum.smallest),
        "smallest_params": {
            name: plain_value(findings.smallest.plan.params[name]) for name in subject.axes.params
        },
        "axes": [_axis(each, identity) for each in axes],
        "device": findings.smallest.plan.device,
        "rerun": rerun,
        **{name: place and asdict(place) for name, place in places.items()},
        "dump": dumped and dumped.says,
        "sanitizer_report": next(reports, None),
        "layouts": [
            _layout(layout, counts, identity)
            for layout, counts in minimum.counts.items()
            if counts.trials and (layout.size <= minimum.smallest.size or counts.seen[identity])
        ],
        "experiments": [
            {"name": e.change.name, "title": e.change.title, "result": e.result, "reason": e.reason}
            | _rate(e.hits, e.counts.trials)
            | {"faults": e.counts.others(None)}
            for e in experiments
        ],
        "suggestions": list(filter(None, suggestions)),
        "kinds": kinds,
        "similar_cases": [case for case in alike if not case.endswith(f"#{subject.name}")],
    }


def _rate(hits: int, trials: int) -> dict[str, Any]:
    low, high = interval(hits, trials) if trials else (None, None)
    return {"hits": hits, "trials": trials, "rate_low": low, "rate_high": high}


def _layout(layout: Layout, counts: Counts, identity: str | None) -> dict[str, Any]:
    rate = _rate(counts.seen[identity] if identity else 0, counts.trials)
    others = {"other_faults": counts.others(identity)}
    return layout.record() | {"layout": spell_layout(layout.threads)} | rate | others


def _axis(axis: Axis, identity: str) -> dict[str, Any]:
    values = [
        {"value": axis.value(place)}
        | _rate(counts.seen[identity], counts.trials)
        | {"other_faults": counts.others(identity)}
        for place, counts in sorted(axis.found.counts.items())
        if counts.trials
    ]
    return {
        **{name: getattr(axis, name) for name in ("name", "kind", "is_numeric")},
        "matters": axis.matters(identity),
        "values": values,
        "untried": len(axis.targets) - len(values),
    }


def _axes_not_done(budget: Budget, findings: Findings) -> Iterator[str]:
    if findings.race and findings.axes is None and (names := varied(budget)):
        listed = ", ".join(name for _, name in names)
        yield f"Other values of {listed}, since a delay already explains the fault."
    for axis in findings.axes or []:
        if open_values := axis.found.unsettled(findings.identity or ""):
            counts = axis.found.counts[open_values[0]]
            reason = counts.cannot_run or f"no time for {axis.found.needed} trials of each"
            listed = ", ".join(str(axis.value(place)) for place in open_values)
            yield f"Values of {axis.name} that may fail too ({reason}): {listed}."


def _not_done(budget: Budget, findings: Findings, left_out: Sequence[str]) -> Iterator[str]:
    if budget.interrupted:
        yield "Triage was interrupted."
    yield from left_out
    titles = {each.name: each.title for each in PROVOCATIONS}
    obstacles = ((each.point.experiment, counts.cannot_run) for each, counts in findings.searched)
    for name, reason in dict.fromkeys(obstacles):
        if reason and name:
            yield f"Trials with {titles[name]} were no evidence: {reason}"
        elif reason:
            yield f"Some selected cells could not run: {reason}"
    if findings.sighting and needs_guard(findings.sighting):
        yield "Blocking launches and the pool, since the fault came in a guarded trial."
    if findings.dumped and findings.dumped.why_not:
        yield f"A GPU core dump: {findings.dumped.why_not}."
    if findings.no_race:
        yield f"A shaken trial failed, but no race is named: {findings.no_race}."
    smallest = findings.smallest
    if smallest and smallest.plan.device == "emulated" and "shake" in smallest.point.instruments:
        yield "Which operation came too late: triage cannot name a race on the emulator."
    if findings.race and not findings.race.is_settled:
        yield "Fewer delays may do: time ran out while they were shrunk."
    if findings.race and not findings.experiments:
        yield "The other experiments, since a delay already explains the fault."
    elif findings.start and findings.start[1].seen[findings.identity] < HITS:
        yield f"The rate is rough: the fault was not seen {HITS} times in its share of the budget."
    if minimum := findings.minimum:
        reasons: dict[str, list[str]] = {}
        for layout in minimum.unsettled:
            late = f"no time for the {minimum.needed} trials that would clear each"
            reasons.setdefault(minimum.counts[layout].cannot_run or late, []).append(str(layout))
        for reason, layouts in reasons.items():
            more = f" and {len(layouts) - 4} more" if layouts[4:] else ""
            yield f"Smaller layouts that may fail too ({reason}): {'; '.join(layouts[:4])}{more}."
    yield from _axes_not_done(budget, findings)
    for experiment in findings.experiments:
        if experiment.reason:
            state = "not finished" if experiment.counts.trials else "not run"
            yield f"The experiment with {experiment.change.title} was {state}: {experiment.reason}."
    if findings.smallest and not findings.smallest.plan.gpus:
        yield "The experiments: they change how CUDA behaves, and this cell has no GPU."
    if findings.smallest and findings.smallest.plan.device in _EVIDENCE:
        yield _EVIDENCE[findings.smallest.plan.device]
