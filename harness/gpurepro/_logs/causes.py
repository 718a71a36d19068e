"""Which of a job's events came first as a cause, and which it survived."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import get_args

from gpurepro._logs.events import Event, Moment, Nature, Role
from gpurepro._logs.findings import vague

_NATURES: tuple[Nature, ...] = get_args(Nature)
_ROLES: tuple[Role, ...] = get_args(Role)
_DEADLY = ("hardware", "fatal")
_FIRM = (*_DEADLY, "setup", "error", "killed", "crash")
_SECOND_HAND = ("hearsay", "peer", "timeout", "ending")
# Seconds. Other ranks take minutes to fail in their own ways after one has died, but a dead job
# launches no more kernels.
_LONG, _SHORT = 600.0, 60.0
_LONGEST_WAIT = 3600.0  # for a timeout that does not say how long it waited


def in_order(events: Sequence[Event]) -> list[Event]:
    """By time, dates first. Those with no time follow, in the order given."""
    axes = ["date", *dict.fromkeys(event.moment.axis for event in events if event.moment)]
    return sorted(
        events,
        key=lambda e: (axes.index(e.moment.axis), e.moment.seconds) if e.moment else (len(axes), 0),
    )


def assign_roles(events: Sequence[Event], log_ends: Mapping[str, Moment | None]) -> None:
    """`events` are in order, and `log_ends` has the last stamp of each log."""
    survived = _outlived(events, log_ends) | {e for e in events if e.nature == "survived"}
    live = [event for event in events if event not in survived]
    for event in survived:
        event.role = "survived"
    if not live:
        return
    deadly = [event for event in live if event.nature in _DEADLY]
    cause = _first_cause(live, bool(deadly))
    first_deadly = list({event.log: event for event in reversed(deadly)}.values())
    for event in live:
        event.role = "echo" if _echoes(event, cause, first_deadly) else "separate"
    cause.role = "cause"


def merged(events: Sequence[Event]) -> list[Event]:
    """One for each distinct error, the cause first. It is the first that was not survived."""
    groups: dict[object, list[Event]] = {}
    for event in events:
        groups.setdefault((event.kind, event.detail), []).append(event)
    found = []
    for group in groups.values():
        best = min(group, key=lambda event: _ROLES.index(event.role))
        live = [event for event in group if event.role != "survived"] or group
        ranks = [event.rank for event in (best, *live) if event.rank is not None]
        account = next((event.account for event in (best, *live) if event.account), best.account)
        count = sum(event.count for event in group)
        found.append(replace(best, count=count, ranks=sorted(set(ranks)), account=account))
    return sorted(
        found, key=lambda e: (e.role != "cause", e.nature == "harmless", _ROLES.index(e.role))
    )


def first_to_follow(cause: Event, events: Sequence[Event]) -> Event | None:
    """For a cause with no rank, the first rank that then failed by itself."""
    later = (e for e in events if e.role != "survived" and e.rank is not None and e.moment)
    near = (e for e in later if not e.precedes(cause) and _apart(cause, e) <= _LONG)
    return next((e for e in near if e.nature in _FIRM or e.blamed), None)


def _apart(one: Event, other: Event) -> float:
    if one.moment and other.moment and one.moment.axis == other.moment.axis:
        return abs(one.moment.seconds - other.moment.seconds)
    return float("inf")


def _first_cause(live: list[Event], deadly: bool) -> Event:
    waits = [event for event in live if event.nature in ("timeout", "hearsay")]
    firm = [e for e in live if e.nature in _FIRM and not _excused(e, waits[:50], deadly)]
    second_hand = [event for event in live if event.nature in _SECOND_HAND]
    # However little a GPU's message says, it says more than an exit status.
    if any(event.nature in ("trace", "unnamed") for event in live):
        second_hand = [event for event in second_hand if event.nature != "ending"]
        live = [event for event in live if event.nature not in ("ending", "warning")]
    if any(event.blamed for event in second_hand):  # the launcher knows which came first
        second_hand = [e for e in second_hand if e.blamed or not _reported_with_others(e)]
    least = min(_NATURES.index(event.nature) for event in live)
    pool = firm or second_hand or [e for e in live if _NATURES.index(e.nature) == least]
    by_nature = sorted(pool, key=_priority)
    cause = next((e for e in by_nature if not any(o.precedes(e) for o in pool)), pool[0])
    # A library's own warning says more than the exception that follows with the same status.
    same = (e for e in live if (e.kind, e.detail, e.log) == (cause.kind, cause.detail, cause.log))
    return next((e for e in same if "NCCL WARN" in e.text and e.precedes(cause)), cause)


def _reported_with_others(event: Event) -> bool:
    """torchrun stops the other ranks, and lists them, before it names the one that failed."""
    return event.nature == "ending" and (event.rank is not None or "closing signal" in event.text)


def _priority(event: Event) -> tuple[int, bool]:
    """A program's own report of a kernel's fault says more than the driver's."""
    return _NATURES.index(event.nature), event.from_kernel and event.nature == "fatal"


def _excused(event: Event, waits: list[Event], deadly: bool) -> bool:
    """Whether it is more likely an effect, although it could be a cause."""
    if event.nature == "crash":
        return any(wait.precedes(event) for wait in waits)
    if event.nature == "killed":
        return False
    too_late = (wait.nature == "timeout" and (wait.lead(event) or 0) > _SHORT for wait in waits)
    return (deadly and vague(event.kind)) or any(too_late)


def _echoes(event: Event, cause: Event, deadly: list[Event]) -> bool:
    if event.nature in (*_SECOND_HAND, "trace"):
        return cause.nature in _FIRM or event.nature in ("ending", "trace")
    if event.kind.library == "sanitizer" or event.nature in ("warning", "harmless"):
        return False
    if vague(event.kind) and (deadly or cause.nature == "setup"):
        return True
    if event.nature == "crash":
        return cause.precedes(event) or _apart(cause, event) <= _LONG
    if event.kind.library == "xid" and event.kind.code not in (13, 31):
        return False
    if event.kind.library == "xid" and cause.nature == "fatal" and _apart(cause, event) <= _SHORT:
        return True  # the driver's view of the same fault
    return event.nature != "killed" and any(each.precedes(event) for each in deadly)


def _outlived(events: Sequence[Event], log_ends: Mapping[str, Moment | None]) -> set[Event]:
    """The events after which the job was still at work, as a much later failure shows."""
    signs = _signs_of_life(events)
    unusable = any(
        e.nature == "setup" or (e.kind.library, e.kind.code) == ("cuda", 999) for e in events
    )
    found = set()
    for event in events:
        if event.latest is None or (event.nature == "hardware" and unusable):
            continue  # a GPU that has failed stays so, and the next job cannot start
        end = log_ends.get(event.log)
        # The kernel log goes on after a job has died, so the job's own log must go on too.
        went_on = event.nature != "hardware" and end and (event.latest.until(end) or 0) > _SHORT
        for (from_kernel, gap, *_), moment in signs.items():
            if (went_on or not from_kernel) and (event.latest.until(moment) or 0) > gap:
                found.add(event)
    return found


def _signs_of_life(events: Sequence[Event]) -> dict[tuple[bool, float, str, bool], Moment]:
    """The latest time, on each clock, at which something shows that the job was still working.

    A timeout shows that only for the start of its wait, and so does whatever comes with it.
    """
    waits = [
        (e.earliest, e.earliest.seconds - (e.waited or _LONGEST_WAIT))
        for e in events
        if e.nature == "timeout" and e.earliest
    ][-50:]
    signs: dict[tuple[bool, float, str, bool], Moment] = {}
    for event in events:
        telling = event.nature in (*_DEADLY, "setup", "error", "timeout") or (
            event.nature in ("crash", "killed")
            and event.kind.library != "scheduler"
            and event.stamp
        )
        if not telling or not (at := event.earliest):
            continue
        starts = (
            start
            for end, start in waits
            if end.axis == at.axis and start <= at.seconds <= end.seconds + _LONG
        )
        at = replace(at, seconds=min(starts, default=at.seconds))
        key = (event.from_kernel, _SHORT if event.nature in _DEADLY else _LONG, at.axis, at.zoned)
        signs[key] = max(signs.get(key, at), at, key=lambda moment: moment.seconds)
    return signs
