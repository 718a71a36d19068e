"""What `gpurepro explain` prints."""

import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime, timedelta, timezone
from typing import Any

from gpurepro._logs.advice import advice
from gpurepro._logs.causes import first_to_follow
from gpurepro._logs.events import Event
from gpurepro._logs.files import Account
from gpurepro._logs.findings import vague
from gpurepro._logs.sightings import LIMIT
from gpurepro._tools.similar import SHOWN, cases_with, installed

_ROLES = {
    "cause": "First cause",
    "separate": "Also",
    "echo": "Probably an echo",
    "survived": "Survived",
}
_ROWS_OF_A_KIND = 4  # in a row; a job of a thousand ranks says most things a thousand times


def findings_json(account: Account, with_log: bool) -> list[dict[str, Any]]:
    """Programs take an empty list to mean no GPU error, so a signal alone does not fill it."""
    return [
        _record(each) | {"ranks": each.ranks} | ({"log": each.log} if with_log else {})
        for each in (account.findings if account.has_gpu_error else [])
    ]


def timeline_json(account: Account) -> dict[str, Any]:
    def record(event: Event) -> dict[str, Any]:
        when = {"time": _time(event, account), "stamp": event.stamp and event.stamp.text}
        return _record(event) | when | {"log": event.log, "host": event.host, "text": event.text}

    cause, first = account.cause, _first_rank(account)
    return {
        "cause": cause and record(cause),
        "first_rank": first and first.rank,
        "events": [record(event) for event in account.events],
        "clocks": [asdict(caveat) for caveat in account.clocks.caveats()],
    }


def findings_text(account: Account) -> str:
    parts = ["\n".join(_described(each, account)) for each in account.findings]
    if not account.has_gpu_error:
        survived = any(event.of_gpu for event in account.events)
        parts.insert(0, "No GPU error stopped the job." if survived else "No GPU error found.")
    if _rivals(account):
        parts.append("Not all of these can be put in order; --timeline says why.")
    return "\n\n".join(parts)


def timeline_text(account: Account) -> str:
    if not account.events:
        return "No GPU error, signal, out-of-memory kill or collective timeout found."
    parts = ["\n".join(_table(account))]
    if cause := account.cause:
        lines = list(_described(cause, account, "Likely first cause"))
        if rivals := _rivals(account):
            first = {event.kind: event for event in reversed(rivals)}.values()
            names = "; ".join(f"{_title(e)} at {_place(e)}" for e in list(first)[::-1][:3])
            lines += _wrapped(f"The stamps do not show whether these came before it: {names}.")
        parts.append("\n".join(lines))
    else:
        parts.append("The job survived all of these.")
    notes = [caveat.text for caveat in account.clocks.caveats()]
    notes += [
        f"Of an error that {log} has over {LIMIT:,} times, only the first lines and the last are "
        "placed."
        for log in account.crowded
    ]
    if notes:
        parts.append("\n".join(["Clocks:", *(line for note in notes for line in _wrapped(note))]))
    return "\n\n".join(parts)


def _record(event: Event) -> dict[str, Any]:
    more = {"rank": event.rank, "role": event.role, "detail": event.detail or event.account or None}
    return vars(event.kind) | {"line": event.line, "count": event.count} | more


def _first_rank(account: Account) -> Event | None:
    cause = account.cause
    return cause if not cause or cause.rank is not None else first_to_follow(cause, account.events)


def _rivals(account: Account) -> list[Event]:
    """Other possible causes, which are not known to have come later."""
    cause = account.cause
    return [
        event
        for event in account.events
        if cause and event.role == "separate" and event.kind != cause.kind
        if event.nature not in ("warning", "harmless") and event.log != cause.log
        if not cause.precedes(event)
    ]


def _title(event: Event) -> str:
    return f"{event.kind} of {event.detail}" if event.detail else str(event.kind)


def _place(event: Event) -> str:
    return f"{'stdin' if event.log == '-' else event.log}:{event.line}"


def _described(event: Event, account: Account, heading: str | None = None) -> Iterator[str]:
    kind, others = event.kind, len(set(event.ranks) - {event.rank})
    rank = "" if event.rank is None else f" in rank {event.rank}"
    more = f" and {others} more" if rank and others else ""
    times = f", {event.count:,} times" if event.count > 1 else ""
    yield f"{heading or _ROLES[event.role]}: {_title(event)}{rank}{more}{times}"
    yield f"  {_place(event)}: {event.text}"
    if event.account:
        yield f"  NCCL's account: {event.account}"
    if event.role in ("echo", "survived"):
        return
    if event.role == "cause" and not rank and (first := _first_rank(account)):
        yield f"  Rank {first.rank} was the first to fail with it: {first.kind}, {_place(first)}"
    if kind.sticky:
        yield "  Sticky: every later CUDA call in that process fails, until it exits."
    elif kind.signature and kind.code and kind.library != "xid" and _leaves_gpu_usable(event):
        yield "  Not sticky: it does not by itself make later CUDA calls fail."
    yield from _wrapped(f"Next: {_next_step(event, account)}")
    if kind.signature and not event.advice and (cases := cases_with(kind.signature)):
        yield "  Cases that show it:"
        yield from (f"    {installed(case)}" for case in cases[:SHOWN])
        if cases[SHOWN:]:
            yield f"    and {len(cases) - SHOWN} more, in {installed('docs/errors.md')}"


def _leaves_gpu_usable(event: Event) -> bool:
    """A vague status may hide a sticky error, and NCCL's errors break a communicator."""
    return (
        event.nature == "error"
        and not vague(event.kind)
        and event.kind.code != 999
        and event.kind.library != "nccl"
    )


def _next_step(event: Event, account: Account) -> str:
    same = (e for e in account.events if e.kind == event.kind and e.role != "survived")
    if special := event.advice or next(
        (e.advice for e in same if e.advice and e.kind.library == "nccl"), None
    ):
        return special
    # NCCL's usual advice is to rerun for its warnings, which this log already has.
    if event.kind.library == "nccl" and event.nature not in ("timeout", "peer"):
        if event.account or "NCCL WARN" in event.text:
            return (
                "NCCL's own words above give the reason. Check that all ranks use the same NCCL "
                "version and settings, have a GPU each, and call the same collectives."
            )
        if event.nature == "trace":
            return "This line only passes a status up. The NCCL WARN line before it has the reason."
    return advice(event.kind)


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(
        text,
        100,
        initial_indent="  ",
        subsequent_indent="    ",
        break_on_hyphens=False,
        break_long_words=False,
    )


def _time(event: Event, account: Account) -> str | None:
    """In ISO 8601, which writes `--` for a year that is not known."""
    if not event.moment or event.moment.axis != "date":
        return None
    at = datetime.min + timedelta(days=-1, milliseconds=round(event.moment.seconds * 1000))
    if event.moment.zoned:
        at = at.replace(tzinfo=timezone(timedelta(seconds=account.clocks.offset or 0)))
    text = at.isoformat(timespec="milliseconds")
    return text if account.clocks.has_year else f"-{text[4:]}"


def _when(event: Event, account: Account) -> str:
    stamp = event.between[0] or event.between[1]
    if stamp is None:
        return "no stamp"
    time = _time(event, account)
    shown = time.lstrip("-").replace("T", " ") if time else stamp.text
    return shown if event.stamp else f"{'after' if event.between[0] else 'before'} {shown}"


def _table(account: Account) -> Iterator[str]:
    rows: list[tuple[str, ...] | str] = [("time", "rank", "role", "event", "where")]
    previous: Event | None = None
    run = 0
    for event in account.events:
        axis = event.moment and event.moment.axis
        new_axis = previous and axis != (previous.moment and previous.moment.axis)
        if new_axis:
            rows.append("(the clock changes here: the rest may have come at any time)")
        alike = (
            previous and not new_axis and (previous.kind, previous.role) == (event.kind, event.role)
        )
        run, previous = run + 1 if alike else 1, event
        if run > _ROWS_OF_A_KIND:
            rows[len(rows) - (run > _ROWS_OF_A_KIND + 1) :] = [
                f"(and {run - _ROWS_OF_A_KIND:,} more of {event.kind}; --json has them all)"
            ]
            continue
        times = f", {event.count:,} times" if event.count > 1 else ""
        rank = "-" if event.rank is None else str(event.rank)
        role = "also" if event.role == "separate" else event.role
        rows.append((_when(event, account), rank, role, _title(event) + times, _place(event)))
    cells = [row for row in rows if isinstance(row, tuple)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in rows:
        yield row if isinstance(row, str) else "  ".join(map(str.ljust, row, widths)).rstrip()
