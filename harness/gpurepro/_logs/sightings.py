"""Makes events of the errors that the scanner sees, with what the lines around them add."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import cast

from gpurepro._logs import rules
from gpurepro._logs.escapes import BREAK
from gpurepro._logs.events import Event, Nature, usual_nature
from gpurepro._logs.findings import Finding, Kind, message_at
from gpurepro._logs.messages import REACH, SHAPE
from gpurepro._logs.ranks import rank_of
from gpurepro._logs.stamps import Stamp, stamp_of

LIMIT = 2000  # lines of one kind in one log that are read one by one; then only the last is
_STAMP_REACH = 200  # lines, which a long traceback can fill
_NEAR = 6
_REPEAT = 60.0  # seconds
_WIDTH, _HEAD = 2000, 160  # bytes
_SURVIVABLE = ("error", "setup", "peer", "warning", "unnamed")

_COLLECTIVE = re.compile(r"SeqNum=(\d{1,18})(?:, OpType=(\w+))?")
_WAITED = re.compile(r"ran for (\d{1,12}) milli|waiting (\d{1,12})ms|stuck for (\d{1,9}) seconds")
_TRACE = re.compile(r"NCCL INFO \S+:\d+ -> (\d)\b")
_CLOSING = re.compile(r"(?:socket|proxy)\.cc:\d+ -> 3")  # healthy programs log this as they close
_THREAD = re.compile(r"(?<![\w.-])([\w.-]++):(\d+):\d+ \[\d+\] ")
_PEER_GONE = re.compile(r"Connection (?:closed by remote|reset by) peer")
_KERNEL = re.compile(r"NVRM: | kernel: |[Oo]ut of memory: Kill|oom-kill:|\]: segfault at |SXid")
_HOST = re.compile(
    r"(?<!\S)([\w.-]++) kernel: |srun: error: ([\w.-]+): task| ON ([\w.-]+) CANCELLED"
)
_PID = re.compile(
    r"(?:\bpid[=:]? ?'?|\bPID |(?:Kill|Killed|Sending) process |\[(?=\d+\]: segfault))(\d{2,8})\b"
)
_BLAME = re.compile(
    r"failed \(exitcode|MPI_A(?:BORT|bort)|in comm \d|rocess \d+ terminated|noticed that"
)


@dataclass
class _Block:
    first: int
    data: bytes

    @cached_property
    def lines(self) -> list[bytes]:
        return self.data.split(b"\n")


@dataclass
class _Sighting:
    kind: Kind
    rule: rules.Rule | None
    number: int
    line: bytes
    column: int
    blocks: list[_Block] = field(default_factory=list)

    def lines(self, numbers: Iterable[int]) -> Iterator[str]:
        for number in numbers:
            for block in self.blocks:
                if 0 <= number - block.first < len(block.lines):
                    yield _text(block.lines[number - block.first])
                    break

    def before(self, count: int) -> Iterator[str]:
        """The nearest first."""
        return self.lines(range(self.number - 1, self.number - count - 1, -1))

    def after(self, count: int) -> Iterator[str]:
        return self.lines(range(self.number + 1, self.number + count + 1))


class Sightings:
    """The scanner gives it each block of lines, and then the errors in that block."""

    limit = LIMIT

    def __init__(self, log: str) -> None:
        self._log = log
        self._blocks: deque[_Block] = deque(maxlen=3)
        self._waiting: list[_Sighting] = []  # for the block after theirs
        self._last: dict[Kind, tuple[rules.Rule | None, int, int, _Block]] = {}
        self._events: list[Event] = []
        self._open: dict[object, Event] = {}
        self._gap: tuple[int, tuple[Stamp | None, Stamp | None]] = (0, (None, None))

    def next_block(self, data: bytes, first: int) -> None:
        self._blocks.append(_Block(first, data))
        self._read_waiting()

    def add(
        self, kind: Kind, rule: rules.Rule | None, number: int, line: bytes, column: int
    ) -> None:
        if column > _WIDTH:  # the start of the line has its stamp and its rank
            head, start = line[:_HEAD] + BREAK, column - REACH
            line, column = head + line[start : column + REACH], len(head) + REACH
        self._waiting.append(_Sighting(kind, rule, number, line[: column + _WIDTH], column))

    def add_last(self, kind: Kind, rule: rules.Rule | None, number: int, column: int) -> None:
        """Past the limit. Its line is not looked up until it proves to be the last."""
        if kind not in self._last or self._last[kind][1] < number:
            self._last[kind] = (rule, number, column, self._blocks[-1])

    def finish(self, findings: list[Finding]) -> list[Event]:
        self._read_waiting()
        for kind, (rule, number, column, block) in self._last.items():
            self._gap = (0, (None, None))
            self._read(
                _Sighting(kind, rule, number, block.lines[number - block.first], column, [block])
            )
        counts = {finding.kind: finding.count for finding in findings}
        for kind, count in counts.items():
            same = [event for event in self._events if event.kind == kind]
            if count > LIMIT and same:  # the lines between the limit and the last
                same[-2:][0].count += count - LIMIT - (kind in self._last)
        # The scanner drops a sanitizer's summary where it has the reports themselves.
        events = [e for e in self._events if e.kind in counts or e.kind.library != "sanitizer"]
        if any(e.of_gpu and e.nature not in ("unnamed", "warning", "survived") for e in events):
            events = [event for event in events if event.nature != "unnamed"]
        return sorted(events, key=lambda event: event.line)

    @property
    def crowded(self) -> bool:
        return bool(self._last)

    def last_stamp(self) -> Stamp | None:
        tail = b"\n".join(block.data[-50_000:] for block in self._blocks).split(b"\n")
        return _first_stamp(map(_text, reversed(tail[-_STAMP_REACH:])))

    def _read_waiting(self) -> None:
        for seen in self._waiting:
            seen.blocks = list(self._blocks)
            self._read(seen)
        self._waiting.clear()

    def _read(self, seen: _Sighting) -> None:
        # A progress bar, or a logger's escapes, can put several messages on one line.
        parts = seen.line.replace(b"\r", BREAK)
        start = parts.rfind(BREAK, 0, seen.column) + 1
        message, *rest = map(_text, parts[start:].split(BREAK, _NEAR + 1))
        line = _text(seen.line)
        after = [*filter(None, rest), *seen.after(_NEAR)]
        if seen.rule and seen.rule.nature == "trace" and _CLOSING.search(message):
            return
        nature = cast(Nature, seen.rule and seen.rule.nature) or usual_nature(seen.kind)
        event = Event(seen.kind, nature, self._log, seen.number, "")
        event.stamp = _first_stamp(dict.fromkeys((line, message)))
        event.from_kernel = seen.kind.library == "xid" or bool(_KERNEL.search(message))
        if not event.from_kernel:
            ranks = map(rank_of, dict.fromkeys((message, line)))
            event.rank = next((rank for rank in ranks if rank is not None), None)
        if seen.kind.library == "nccl":
            _add_nccl(event, message, after)
        if not event.of_gpu:
            _add_launcher(event, message, seen)
        elif event.nature in _SURVIVABLE and _recovered(message, after):
            # A program that goes on without its GPU has still not done what it was run for.
            event.nature = "warning" if event.nature == "setup" else "survived"
        event.between = (event.stamp, event.stamp) if event.stamp else self._around(seen)
        _add_process(event, message)
        key = (event.kind, event.nature, event.rank, event.pid, event.detail, event.blamed)
        if (earlier := self._open.get(key)) and _repeats(earlier, event):
            earlier.count += 1
            return
        event.text = message_at(seen.line, seen.column)
        event.advice = _situation(event.kind, [*seen.before(3), line, *after[:3]])
        event.advice = (seen.rule and seen.rule.advice) or event.advice
        if event.kind != seen.kind:
            event.advice = None
        self._events.append(event)
        self._open[key] = event

    def _around(self, seen: _Sighting) -> tuple[Stamp | None, Stamp | None]:
        """The nearest stamps. Errors come in runs, so the answer is kept while it holds."""
        until, stamps = self._gap
        if seen.number > until:
            ahead = enumerate(map(stamp_of, seen.after(_STAMP_REACH)))
            steps, later = next((each for each in ahead if each[1]), (_STAMP_REACH // 2, None))
            stamps = (_first_stamp(seen.before(_STAMP_REACH)), later)
            self._gap = (seen.number + steps, stamps)
        return stamps


def _text(line: bytes) -> str:
    return line[: 2 * _WIDTH].decode(errors="replace").rstrip("\r")


def _shape(text: str) -> str:
    return text.encode().translate(SHAPE).decode()


def _first_stamp(lines: Iterable[str]) -> Stamp | None:
    return next(filter(None, map(stamp_of, lines)), None)


def _repeats(earlier: Event, event: Event) -> bool:
    old, new = earlier.between[0], event.between[0]
    if not old or not new:
        return old is new
    return (old.month, old.day) == (new.month, new.day) and abs(new.seconds - old.seconds) < _REPEAT


def _recovered(message: str, after: list[str]) -> bool:
    words, own, later = rules.table("survived"), _shape(message), _shape("\n".join(after[:3]))
    said = rules.says(own, words["same_line"]) or rules.says(later, words["next_lines"])
    return said and not rules.says(f"{own}\n{later}", words["gave_up"])


def _situation(kind: Kind, lines: list[str]) -> str | None:
    for entry in rules.table("situations")["situation"]:
        fits = kind.library == entry["library"] and kind.code in entry["codes"]
        if fits and rules.says(_shape("\n".join(lines)), entry["near"]):
            return cast(str, entry["advice"])
    return None


def _add_nccl(event: Event, message: str, after: list[str]) -> None:
    if event.nature == "timeout":
        # A terminal may have wrapped the line, in the middle of a word.
        whole = message if " milliseconds" in message else message + "".join(after[:1])
        if collective := _COLLECTIVE.search(whole):
            event.detail = f"{collective[2] or 'collective'} {collective[1]}"
        if waited := _WAITED.search(whole):
            event.waited = int(waited[waited.lastindex or 0]) / (1 if waited[3] else 1000)
    elif "NCCL WARN" in message:
        thread = _THREAD.search(message)
        traces = (_TRACE.search(line) for line in after if not thread or thread[0] in line)
        trace = next(filter(None, traces), None)
        if event.kind.code is None and trace and (kind := rules.numbered("nccl", int(trace[1]))):
            event.kind, event.nature = kind, "hearsay"
    for heading, account in pairwise(after[:4]):
        if heading.rstrip().endswith("Last error:") and event.kind.code:
            margin = heading.index("Last error:")
            same = _shape(account[:margin]) == _shape(heading[:margin])
            event.account = message_at(account[margin if same else 0 :].encode(), 0) or None
            if "Cuda failure" in account or _PEER_GONE.search(account):
                event.nature = "hearsay" if "Cuda failure" in account else "peer"


def _add_launcher(event: Event, message: str, seen: _Sighting) -> None:
    event.blamed = bool(_BLAME.search(message))
    if "exitcode  :" in message:  # an entry of torchrun's summary, which takes several lines
        before = list(seen.before(_NEAR))
        event.rank = next((rank_of(line) for line in before if "(local_rank: " in line), None)
        event.blamed = any("Root Cause" in line for line in before)
        if not event.blamed and event.kind.name == "SIGKILL":  # torchrun's own doing
            event.nature = "ending"


def _add_process(event: Event, message: str) -> None:
    if thread := _THREAD.search(message):
        event.host, event.pid = thread[1], int(thread[2])
        return
    if host := _HOST.search(message):
        event.host = host[host.lastindex or 0]
    if pid := _PID.search(message):
        event.pid = int(pid[1])
