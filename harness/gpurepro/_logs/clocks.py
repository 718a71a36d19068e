"""Putting the stamps of several logs on one axis, and saying what had to be assumed."""

from calendar import isleap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from gpurepro._logs.events import SKEW, Event, Moment
from gpurepro._logs.stamps import Stamp

_DAY = 86400.0


@dataclass(frozen=True)
class Caveat:
    about: str  # a key of _CAVEATS
    logs: list[str]
    text: str


_CAVEATS = {
    "no_stamp": "No time stamp near the events in {}, so only the order of their lines is known.",
    "unstamped_line": "Some lines in {} have no stamp, and are placed by the lines around them.",
    "since_boot": "The stamps in {} count seconds since boot, and cannot be compared with any "
    "other log's. `journalctl -k -o short-iso-precise` gives dates.",
    "no_date": "The stamps in {} have no date. They cannot be compared with dates, and are taken "
    "to end within 12 hours of each other.",
    "day_or_month": "The dates in {} could be day first or month first. They are read month "
    "first, and are not compared with other dates.",
    "no_year": "Some stamps in {} have no year, and are taken to be near the others.",
    "no_zone": "The stamps in {} have no time zone, and are taken to share one.",
    "mixed_zones": "Some stamps in {} have no time zone, while others have one. They are listed as "
    "if in the same zone, but their order against those others is not relied on.",
    "hosts": "The events come from {}, whose clocks may differ. Stamps less than "
    f"{SKEW:g} s apart decide nothing, and a larger error would mislead.",
}


class Clocks:
    def __init__(self, events: Sequence[Event]) -> None:
        self._events = events
        stamps = [stamp for event in events for stamp in event.between if stamp]
        dated = [stamp for stamp in stamps if stamp.clock == "date"]
        offsets = Counter(stamp.offset for stamp in dated if stamp.offset is not None)
        self.offset = offsets.most_common(1)[0][0] if offsets else None
        self.has_year = any(stamp.year for stamp in dated)
        # A stamp with no year is put near the latest that has one, or else near any other.
        year = 2000 if any((stamp.month, stamp.day) == (2, 29) for stamp in dated) else 2002
        days = [date(stamp.year, stamp.month, stamp.day) for stamp in dated if stamp.year]
        days = days or [date(year, stamp.month, stamp.day) for stamp in dated[:1]]
        self._anchor = max(days, default=date(year, 1, 1))

    def place(self) -> None:
        """Gives each event its `earliest` and `latest`."""
        for event in self._events:
            first, last = (self.moment(stamp, event.log) for stamp in event.between)
            if first and last and (first.axis != last.axis or last.seconds < first.seconds):
                last = None  # two logs were joined here, or midnight passed
            event.earliest, event.latest = first, last
        self._count_days()

    def moment(self, stamp: Stamp | None, log: str) -> Moment | None:
        if stamp is None:
            return None
        if stamp.clock in ("boot", "time"):
            return Moment("time" if stamp.clock == "time" else f"boot {log}", stamp.seconds)
        shift = 0 if stamp.offset is None else (self.offset or 0) - stamp.offset
        seconds = self._day(stamp).toordinal() * _DAY + stamp.seconds + shift
        return Moment(stamp.clock, seconds, stamp.offset is not None)

    def _day(self, stamp: Stamp) -> date:
        if stamp.year:
            return date(stamp.year, stamp.month, stamp.day)
        years = range(self._anchor.year - 4, self._anchor.year + 5)
        leap_day = (stamp.month, stamp.day) == (2, 29)
        days = (date(y, stamp.month, stamp.day) for y in years if not leap_day or isleap(y))
        return min(days, key=lambda day: abs(day - self._anchor))

    def _count_days(self) -> None:
        """Where only the time of day is given, a large step back means that midnight passed."""
        logs: dict[str, list[Event]] = {}
        for event in self._events:
            if event.moment and event.moment.axis == "time":
                logs.setdefault(event.log, []).append(event)
        end = None
        for events in logs.values():
            days, previous = [0], 0.0
            for event in events:
                assert event.moment
                days.append(days[-1] + (event.moment.seconds < previous - 3600))
                previous = event.moment.seconds
            last = previous + days[-1] * _DAY
            end = last if end is None else end
            for event, day in zip(events, days[1:], strict=True):
                shift = (day + round((end - last) / _DAY)) * _DAY
                event.earliest, event.latest = (
                    each and Moment("time", each.seconds + shift)
                    for each in (event.earliest, event.latest)
                )

    def caveats(self) -> list[Caveat]:
        """Nothing needs comparing where there is only one event."""
        if len(self._events) < 2:
            return []
        logs: dict[str, dict[str, None]] = {}
        for event in self._events:
            for about in self._doubts(event):
                logs.setdefault(about, {})[event.log] = None
        every = list(dict.fromkeys(event.log for event in self._events))
        placed = list(dict.fromkeys(event.log for event in self._events if event.moment))
        if len(every) == 1:
            logs.pop("no_zone", None)
        found = [
            Caveat(about, list(logs[about]), text.format(_listed(logs[about])))
            for about, text in _CAVEATS.items()
            if about in logs
        ]
        hosts = dict.fromkeys(event.host for event in self._events if event.host and event.moment)
        if len(hosts) > 1 or len(placed) > 1:
            who = (
                f"the hosts {_listed(hosts)}" if len(hosts) > 1 else "several logs and maybe hosts"
            )
            found.append(Caveat("hosts", placed, _CAVEATS["hosts"].format(who)))
        return found

    def _doubts(self, event: Event) -> Iterator[str]:
        stamp = event.between[0] or event.between[1]
        if stamp is None:
            yield "no_stamp"
            return
        if not event.stamp:
            yield "unstamped_line"
        if stamp.clock != "date":
            yield {"boot": "since_boot", "time": "no_date", "either": "day_or_month"}[stamp.clock]
            return
        if stamp.year is None:
            yield "no_year"
        if stamp.offset is None:
            yield "no_zone" if self.offset is None else "mixed_zones"


def _listed(names: Iterable[str]) -> str:
    shown = ["standard input" if name == "-" else name for name in names]
    return ", ".join(shown[:4]) + (f" and {len(shown) - 4} more" if shown[4:] else "")
