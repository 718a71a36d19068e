"""The time stamp of a line, with no more in it than the line says."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Literal

# `either` is a date such as 01/02/2025, which is read month first. `time` has no date.
Clock = Literal["date", "either", "time", "boot"]


@dataclass(frozen=True)
class Stamp:
    text: str
    clock: Clock
    seconds: float  # since midnight, or since boot
    month: int = 0
    day: int = 0
    year: int | None = None
    offset: int | None = None  # of its time zone, in seconds east of UTC


_HEAD = 160
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_TIME = r"(?P<h>[01]\d|2[0-3]):(?P<m>[0-5]\d):(?P<s>[0-5]\d(?:[.,]\d{1,9})?)(?!\d)"
_ZONE = r"(?P<zone>Z\b| (?:UTC|GMT)\b| ?[+-](?:0\d|1[0-4]):?(?:00|30|45)\b)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_EPOCH = r"(?P<epoch>[12]\d{9}(?:\.\d+)?)(?!\d)"
_DATED = tuple(
    re.compile(form)
    for form in (
        rf"(?<![\w/]){_YEAR}[-/.](?P<month>\d\d)[-/.](?P<day>\d\d)[T _-]{_TIME}{_ZONE}",
        # syslog, journalctl, `dmesg -T` and `date`
        rf"\b(?P<name>{'|'.join(_MONTHS)}) +(?P<day>\d\d?) {_TIME}{_ZONE}(?: {_YEAR}\b)?",
        # glog, and PyTorch's imitation, which does not pad the month
        rf"\b[IWEF]{_YEAR}?(?P<month>\d\d?)(?P<day>\d\d) {_TIME}",
        rf"(?<![\w/])(?P<first>\d\d)[-/.](?P<second>\d\d)[-/.]{_YEAR}[ -]{_TIME}{_ZONE}",
        rf"(?:^|(?<=[ \[]))(?P<month>\d\d)[-/](?P<day>\d\d) {_TIME}",  # vLLM, MMEngine
        rf"""(?:\b[IWEF]0000 00:00:|^\[|["'](?:ts|time|timestamp|created)["']: ?){_EPOCH}""",
    )
)
# Further into a line, a time with no date is as likely to be a duration.
_TIME_ONLY = re.compile(rf"(?:\[rank\d+\]: ?| *\d+: )?\[?(?P<text>{_TIME})(?![<:])")
_BOOT = re.compile(r"\[ *(\d{1,8}\.\d{6})\]")
_LIKELY = re.compile(r"\d:\d\d:\d|\d\.\d{6}\]|\d{10}")


def stamp_of(line: str) -> Stamp | None:
    """The first date in the line, since an outer logger stamps all lines with one clock."""
    # Docker's JSON has its stamp at the end.
    docker = line.rfind('"time":') if line.startswith('{"log":') else -1
    head = line[max(docker, 0) :][:_HEAD]
    if not _LIKELY.search(head):
        return None
    found = sorted(filter(None, (form.search(head) for form in _DATED)), key=re.Match.start)
    if stamp := next(filter(None, map(_dated, found)), None):
        return stamp
    if time := _TIME_ONLY.match(head):
        return Stamp(time["text"], "time", _seconds(time))
    boot = _BOOT.search(head)
    return Stamp(boot[0], "boot", float(boot[1])) if boot else None


def _dated(found: re.Match[str]) -> Stamp | None:
    parts = found.groupdict()
    if epoch := parts.get("epoch"):
        at = datetime.fromtimestamp(float(epoch), UTC)
        return Stamp(epoch, "date", float(epoch) % 86400, at.month, at.day, at.year, 0)
    clock: Clock = "date"
    if "first" in parts:
        month, day = int(parts["first"]), int(parts["second"])
        clock = "either" if month != day and max(month, day) <= 12 else "date"
        month, day = (day, month) if month > 12 else (month, day)
    else:
        month = _MONTHS.index(parts["name"]) + 1 if "name" in parts else int(parts["month"])
        day = int(parts["day"])
    year = int(parts["year"]) if parts.get("year") else None
    try:
        date(year or 2000, month, day)
    except ValueError:
        return None
    return Stamp(found[0], clock, _seconds(found), month, day, year, _offset(parts.get("zone")))


def _seconds(found: re.Match[str]) -> float:
    return int(found["h"]) * 3600 + int(found["m"]) * 60 + float(found["s"].replace(",", "."))


def _offset(zone: str | None) -> int | None:
    if zone is None:
        return None
    digits = re.sub(r"\D", "", zone) or "0000"
    return (-1 if "-" in zone else 1) * (int(digits[:2]) * 3600 + int(digits[2:]) * 60)
