"""triage.md, ready to paste into a bug report."""

import re
from collections.abc import Iterator
from typing import Any

from gpurepro._instruments.kernel_names import shortened
from gpurepro._model.rates import spell_interval
from gpurepro._reports.environment import environment_lines
from gpurepro._reports.markdown import table
from gpurepro._reports.text import fenced, markdown
from gpurepro._tools.similar import SHOWN, installed, kinds_of
from gpurepro._tools.triage.guarding import lines_about

_SHOWN_LINES = 14
_SHOWN_DELAYS, _SHOWN_RIVALS = 4, 5
_RESULTS = {
    "survives": "the same fault",
    "reports": "a report",
    "changes": "another fault",
    "vanishes": "the fault vanished",
    "unsettled": "too few trials to tell",
    "not_run": "not run",
}


def render(summary: dict[str, Any]) -> str:
    parts = [f"# Triage of {markdown(summary['subject'])}"]
    parts += _found(summary) if summary["reproduced"] else _not_found(summary)
    if summary["not_done"]:
        parts += ["## Not checked", _bullets(summary["not_done"])]
    parts += ["## Environment", _bullets(environment_lines(summary["environment"]))]
    parts.append(f"Triage took {summary['seconds']:g} s of its {summary['budget']:g} s budget.")
    return "\n\n".join(parts) + "\n"


def _not_found(summary: dict[str, Any]) -> Iterator[str]:
    yield "The fault did not show. That does not prove it gone: these rates are still possible."
    yield "## Observed"
    rows = [[row["cell"], *_rate(row), _others(row)] for row in summary["layouts"]]
    yield table(["cell", "hits", "rate (95%)", "other faults"], rows)


def _found(summary: dict[str, Any]) -> Iterator[str]:
    fault = summary["fault"]
    rank = "" if fault["rank"] is None else f", first in rank {fault['rank']}"
    yield markdown(
        f"{fault['description']}{rank}. The smallest layout seen to fail is "
        f"{summary['smallest_layout']} ({summary['device']})."
    )
    if sentences := list(_about_axes(summary)):
        yield markdown(" ".join(sentences))
    if provoked := summary["provoked"]:
        plain = provoked["without"]["trials"]
        yield f"It showed with {provoked['title']}, and in none of {plain} plain trials."
    if polluters := summary["polluters"]:
        these = "this earlier test" if len(polluters) == 1 else f"these {len(polluters)} tests"
        yield f"It passed {summary['alone']['trials']} trials alone, and fails after {these}:"
        yield _bullets(polluters[:20] + ["and more, in triage.json"] * (len(polluters) > 20))
    yield fenced(summary["rerun"])
    if summary["race"]:
        yield from _race(summary["race"])
    yield "## Observed"
    if lines := list(_places(summary)):
        yield fenced("\n".join(lines))
    if summary["dump"]:
        yield markdown(summary["dump"])
    heading = ["GPUs", "processes", "threads", "hits", "rate (95%)", "other faults"]
    rows = [
        [str(row["gpus"]), str(row["processes"]), row["layout"], *_rate(row), _others(row)]
        for row in summary["layouts"]
    ]
    yield table(heading, rows)
    for axis in summary["axes"]:
        rows = [[_spelled(row["value"]), *_rate(row), _others(row)] for row in axis["values"]]
        yield table([axis["name"], "hits", "rate (95%)", "other faults"], rows)
    rows = [[e["title"], *_rate(e), _RESULTS[e["result"]]] for e in summary["experiments"]]
    if rows:
        yield table(["experiment", "hits", "rate (95%)", "result"], rows)
    for text in filter(None, (fault["details"], summary["sanitizer_report"])):
        yield fenced(_shortened(text))
    if summary["suggestions"] or summary["similar_cases"]:
        yield "## Suggested"
    if summary["suggestions"]:
        yield _bullets(summary["suggestions"])
    yield from _similar_cases(summary["similar_cases"], summary["kinds"])


def _similar_cases(cases: list[str], kinds: list[str]) -> Iterator[str]:
    """Those that share only a signature are shown where there are none of the same kind."""
    shared = {case: [kind for kind in kinds_of(case) if kind in kinds] for case in cases}
    if any(shared.values()):
        yield "gpurepro's catalogue has cases of the kind that triage suspects:"
        lines = (f"{installed(case)}  ({', '.join(it)})" for case, it in shared.items() if it)
        yield _first_few(list(lines))
    elif cases:
        yield "gpurepro's catalogue has cases with the same signature, though the cause may differ:"
        yield _first_few(list(map(installed, cases)))


def _first_few(cases: list[str]) -> str:
    more = [f"and {len(cases) - SHOWN} more, in triage.json"] if cases[SHOWN:] else []
    return fenced("\n".join([*cases[:SHOWN], *more]))


def _about_axes(summary: dict[str, Any]) -> Iterator[str]:
    for axis in summary["axes"]:
        name, tried = axis["name"], len(axis["values"])
        failing = [_spelled(row["value"]) for row in axis["values"] if row["hits"]]
        if axis["matters"] is False and axis["untried"]:
            among = f"all {tried} values that were tried, of {tried + axis['untried']}"
            yield f"It does not seem to depend on {name}: it showed at {among}."
        elif axis["matters"] is False:
            yield f"It does not depend on {name}: it showed at all {tried} values."
        elif axis["is_numeric"]:
            yield f"The least {name} seen to fail is {failing[0]}."
        elif axis["matters"]:
            yield f"It depends on {name}, and showed at {', '.join(failing)}."


def _spelled(value: object) -> str:
    return "unset" if value is None else str(value)


def _race(race: dict[str, Any]) -> Iterator[str]:
    held, plain = race["held"], race["undelayed"]
    delays = "this one delay" if len(held) == 1 else f"these {len(held)} delays"
    yield "## The race"
    yield (
        f"The command above makes only {delays}. The fault then showed in {race['hits']} of "
        f"{race['trials']} trials, against {plain['hits']} of {plain['trials']} with no delay."
    )
    for each in held[:_SHOWN_DELAYS]:
        again = ", in the body's second run" * (each["run"] > 1)
        lines = list(_operation("held back", each, f", by {each['seconds']:g} s{again}"))
        # A loop issues the same work many times.
        rivals = list({tuple(_operation("", work)): work for work in each["meanwhile"]}.values())
        for index, rival in enumerate(rivals[:_SHOWN_RIVALS]):
            lines += _operation("" if index else "meanwhile", rival)
        if more := len(rivals[_SHOWN_RIVALS:]):
            lines.append(f"{'':12} and {more} more, in triage.json")
        if each["operation"] and not each["meanwhile"]:
            lines.append("meanwhile    no work on this process's other streams")
        yield fenced("\n".join(lines))


def _operation(label: str, work: dict[str, Any], ending: str = "") -> Iterator[str]:
    rank = "" if work["rank"] is None else f" of rank {work['rank']}"
    name = shortened(work["operation"] or f"operation {work['position']}")
    yield f"{label:12} {name} on stream {work['stream']}{rank}{ending}"
    if work["place"]:
        yield f"{'':16} {work['place']}" + (f": {work['source']}" if work["source"] else "")


def _places(summary: dict[str, Any]) -> Iterator[str]:
    reported, caused, kernel = (summary[k] for k in ("reported_at", "caused_at", "kernel"))
    for label, place in (("reported at", reported), ("caused at", caused)):
        if place:
            evidence = f" ({place['evidence']})" if place is caused else ""
            yield f"{label:12} {place['location']}{evidence}"
            yield from [f"{'':16} {place['source']}"] if place["source"] else []
    if not caused and summary["fault"]["sticky"] and not summary["race"]:
        yield "caused at    not found: no experiment showed the launch"
    if kernel:
        yield f"kernel       {kernel['name']}" + (
            f" at {kernel['location']}" if kernel["location"] else ""
        )
    if summary["allocation"]:
        yield from lines_about(summary["allocation"])
    if summary["fault"]["xids"]:
        yield f"Xid          {', '.join(map(str, summary['fault']['xids']))}"


def _rate(row: dict[str, Any]) -> list[str]:
    hits, trials = row["hits"], row["trials"]
    return [f"{hits} of {trials}", spell_interval(hits, trials)] if trials else ["-", "-"]


def _others(row: dict[str, Any]) -> str:
    return ", ".join(f"{count} x {name}" for name, count in row["other_faults"].items()) or "-"


def _shortened(text: str) -> str:
    """The launch's line is given above, and a sanitizer's whole host stack would bury the rest."""
    lines = [
        line[:200] for line in text.splitlines() if not re.search("Host Frame|host back", line)
    ]
    if len(lines) > _SHOWN_LINES:
        lines[_SHOWN_LINES - 5 : -4] = ["[...] the rest is in triage.json"]
    return "\n".join(lines)


def _bullets(texts: list[str]) -> str:
    return "\n".join(f"- {markdown(text)}" for text in texts)
