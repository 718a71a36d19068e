"""The answer, as bisect.json and in words."""

import re
from collections.abc import Iterator
from typing import Any

from gpurepro._model.rates import interval, percent
from gpurepro._reports.changes import count
from gpurepro._reports.text import one_line, printable
from gpurepro._search.bisect import Answer, Search
from gpurepro._search.shrink import Counts
from gpurepro._tools.bisect.request import Setup

EXIT_STATUS = {"found": 0, "range": 1, "bad_end_passes": 1, "good_end_fails": 1}
_MOST_LISTED = 20
_HEADLINES = {
    "bad_end_passes": "The fault did not show at the bad end, so there is nothing to bisect.",
    "good_end_fails": "The fault is older than the good end, or has another cause. It shows at",
    "end_cannot_run": "An end could not be confirmed:",
}


def summarise(setup: Setup, answer: Answer, search: Search | None, target: str) -> dict[str, Any]:
    history, journal, releases = setup.history, setup.journal, setup.steps.releases
    fault, counts = journal.chosen[1] if journal.chosen else None, journal.counts(target)
    order = {step: index for index, step in enumerate(history.steps)}
    tried = [step for step, each in counts.items() if each.trials or each.cannot_run]
    tried.sort(key=lambda step: order.get(step, -1))
    is_answered = answer.outcome in ("found", "range")
    first_bad = answer.suspects[-1] if answer.outcome == "found" else None
    last_good = answer.last_good[0] if answer.last_good else None

    def step_record(step: str) -> dict[str, Any]:
        folders = (b.folder for b in journal.batches if (b.step, b.target) == (step, target))
        status = "cannot_run" if counts[step].cannot_run else "open"
        return {
            "step": step,
            "title": setup.steps.title(step),
            "status": search.status(step) if search else status,
            "hits": counts[step].seen[fault] if fault else 0,
            "trials": counts[step].trials,
            "other_faults": counts[step].others(fault),
            "cannot_run": counts[step].cannot_run,
            "folders": list(filter(None, folders)),
        }

    also: dict[str, list[str | None]] = {}
    if releases and is_answered and last_good:
        old, new = (journal.packages.get(s, {}) for s in (last_good, answer.suspects[-1]))
        users = {
            name: each.version for name, each in setup.steps.environment.users.packages.items()
        }
        for name in sorted((old.keys() | new.keys()) - {releases.name}):
            was, now = (side.get(name, users.get(name)) for side in (old, new))
            also |= {name: [was, now]} if was != now else {}
    return {
        "outcome": answer.outcome,
        "first_bad": first_bad,
        "last_good": last_good,
        "suspects": answer.suspects,
        "confidence": answer.confidence,
        "unconfirmed_end": answer.end,
        "package": releases.name if releases else None,
        "also_changed": also,
        "good": history.goods[0],
        "bad": history.bad,
        "test": target.removeprefix("./") or None,
        "fault": fault,
        "messages": journal.messages,
        "device": next((b.device for b in journal.batches if b.target == target and b.taken), None),
        "steps": list(map(step_record, tried)),
        "notes": journal.notes,
    }


def evidence(counts: Counts, fault: str | None) -> str:
    parts = []
    if counts.trials:
        hits = counts.seen[fault] if fault else counts.trials - counts.seen[None]
        parts.append(f"{hits}/{counts.trials} hit")
    parts += [f"{number} x {other}" for other, number in counts.others(fault).items()][:3]
    if counts.cannot_run:
        parts.append(counts.cannot_run.partition("\n")[0].removesuffix(":"))
    return one_line("; ".join(parts))[:240]


def render(summary: dict[str, Any], setup: Setup, target: str) -> str:
    counts, fault = setup.journal.counts(target), summary["fault"]
    lines = []
    for step in summary["steps"]:
        word = {"different": "skipped", "cannot_run": "skipped", "open": "-"}.get(step["status"])
        title = one_line(step["title"])[:48]
        lines.append(
            f"  {word or step['status']:8}{title:50}{evidence(counts[step['step']], fault)}"
        )
    lines += [""] * bool(lines)
    lines += [f"Test: {summary['test']}"] if summary["test"] else []
    if fault:
        lines.append(f"Fault: {fault} (evidence: {summary['device']})")
        lines.append(f"  {one_line(summary['messages'].get(fault, ''))[:300]}")
    if fault and re.match(r"exception:(ModuleNotFound|Import|FileNotFound)Error", fault):
        lines.append("Note: Steps lack the files that git does not track; see --build and --keep.")
    lines += [f"Note: {note}" for note in summary["notes"]]
    return printable("\n".join([*lines, "", *_verdict(summary, setup, counts)])).strip("\n")


def _verdict(summary: dict[str, Any], setup: Setup, counts: dict[str, Counts]) -> Iterator[str]:
    outcome, suspects, end = summary["outcome"], summary["suspects"], summary["unconfirmed_end"]
    noun = "release" if summary["package"] else "commit"

    def title(step: str) -> str:
        return one_line(setup.steps.title(step))

    if outcome in _HEADLINES:
        yield _HEADLINES[outcome] + (f" {title(end)}" if outcome != "bad_end_passes" else "")
        yield from _advice(summary, counts[end])
        return
    if outcome == "found":
        yield f"First bad {noun}: {title(suspects[0])}"
    elif suspects:
        why = "Skipped steps leave" if outcome == "range" else "So far there are"
        yield f"{why} {count(len(suspects), noun)} that may be the first bad one:"
        yield from (f"  {title(step)}" for step in suspects[:_MOST_LISTED])
        yield from [f"  and {len(suspects) - _MOST_LISTED} more"] * bool(suspects[_MOST_LISTED:])
    if outcome == "unfinished":
        yield "The search is unfinished. The same command with --resume and this --out goes on."
        return
    good = summary["last_good"]
    bound = percent(interval(0, counts[good].seen[None])[1])
    yield f"Last good {noun}: {title(good)} (the rate there is under {bound})"
    for name, (old, new) in summary["also_changed"].items():
        yield f"Changed with it: {name} {old or '(none)'} -> {new or '(none)'}"
    # Rounded down, so that it never reads as certainty.
    sure = min(999, int(summary["confidence"] * 1000)) / 10
    yield f"Confidence: {sure:g}% that the last good {noun} hides no fault as frequent as this."


def _advice(summary: dict[str, Any], counts: Counts) -> Iterator[str]:
    if summary["outcome"] == "bad_end_passes":
        yield "More --trials, --shake or --guard may bring it out."
    elif summary["outcome"] == "good_end_fails":
        yield "Choose an earlier --good, or another fault with --fault."
        yield "A program or library that is installed outside the project is the same in each step."
    elif counts.cannot_run:
        yield from (f"  {line}" for line in counts.cannot_run.splitlines())
    else:
        yield "It fails in another way, which may hide this fault or be an earlier form of it:"
        for other in counts.others(None):
            yield f"  {other}: {one_line(summary['messages'].get(other, ''))[:300]}"
        yield "Choose another --good, or count both as one with --fault."
