"""Reads records. The layout is `struct record` in src/formats.h.

A record may be read while its process runs, or after a crash. The program could write anywhere in
it, so no word of it is trusted.
"""

import bisect
import contextlib
import struct
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar, get_args

import numpy as np

from gpurepro._model.problems import Problem

from .places import Place
from .plan import OperationId
from .record import (
    Allocation,
    AllocationState,
    Delay,
    Finding,
    FindingKind,
    Kind,
    Operation,
    Record,
    SkipReason,
    Stream,
    UnguardedReason,
)

_MAGIC = b"gpurrec1"
_NONE = 2**64 - 1
_START = struct.Struct("=8s4Q")  # up to the total delay
_LONGEST_TOTAL_DELAY = 86400 * 10**9

_COUNTERS = (
    *("magic", "pid", "rank", "pass", "delay_nanoseconds", "operation_count", "stream_count"),
    *("delay_count", "meanwhile_count", "allocation_count", "guarded_count", "finding_count"),
    *(
        "out_of_memory_count",
        "failed_check_count",
        "mapped_bytes",
        "peak_mapped_bytes",
        "text_bytes",
    ),
)
_OPERATION, _ALLOCATION = 10, 7  # words
LAYOUT = np.dtype(
    [
        *((name, "u8") for name in _COUNTERS),
        ("skipped", "u8", len(get_args(SkipReason))),
        ("unguarded", "u8", len(get_args(UnguardedReason))),
        ("ring", "u8", (4096, _OPERATION)),
        ("streams", "u8", (4096, 8)),
        ("delays", "u8", (4096, _OPERATION + 3)),
        ("meanwhile", "u8", (4096, _OPERATION)),
        ("failures", "u8", (16, _OPERATION + 3)),
        ("function_names", "u8", 16384),
        ("allocations", "u8", (16384, _ALLOCATION)),
        ("findings", "u8", (256, _ALLOCATION + 2)),
        ("text", "u1", 2 << 20),
    ]
)

_T = TypeVar("_T")


class DamagedRecord(Problem):
    """A record cannot be read, so nothing is known of what the library did in that process."""


def read_records(folder: Path) -> list[Record]:
    """One record for each process that used CUDA under the folder's plan, in order of first use.

    With none, the library saw no CUDA, and the trial is no evidence. Raises `DamagedRecord`.
    """
    paths = sorted(folder.glob("*.record"), key=lambda path: (len(path.name), path.name))
    return [_read(path) for path in paths]


def delay_so_far(folder: Path) -> float:
    """Seconds of delay that the folder's processes have begun, to add to a deadline.

    It is cheap, can be called while they run, and counts what it cannot read as 0.
    """
    total = 0
    for path in folder.glob("*.record"):
        with contextlib.suppress(OSError, struct.error), path.open("rb", buffering=0) as file:
            magic, *_, nanoseconds = _START.unpack(file.read(_START.size))
            if magic == _MAGIC and nanoseconds <= _LONGEST_TOTAL_DELAY:
                total += nanoseconds
    return total / 1e9


def _read(path: Path) -> Record:
    try:
        data = path.read_bytes()
        if len(data) != LAYOUT.itemsize:
            raise ValueError(f"it has {len(data)} bytes instead of {LAYOUT.itemsize}")
        if not data.startswith(_MAGIC):
            raise ValueError("it does not begin as a record does")
        return _Reader(data).record()
    except (OSError, ValueError) as error:
        raise DamagedRecord(f"The record {path} cannot be read: {error}.") from error


def _pick(choices: Sequence[_T], number: int, what: str) -> _T:
    if not 0 <= number < len(choices):
        raise ValueError(f"there is no {what} {number}")
    return choices[number]


def _optional(word: int) -> int | None:
    return None if word == _NONE else word


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._fields = np.frombuffer(data, LAYOUT)[0]
        self._text = self._fields["text"].tobytes()
        self._names = self._fields["function_names"].tolist()
        self._rank = _optional(int(self._fields["rank"]))
        self._streams = {
            slot: self._stream(row)
            for slot, row in enumerate(self._fields["streams"][: self._count("stream")].tolist())
            if row[0]
        }

    def record(self) -> Record:
        placed = sorted(self._rows("delays"))
        meanwhile = sorted((row[7], row) for row in self._rows("meanwhile"))
        times = [time for time, _ in meanwhile]
        others = [self._operation(row) for _, row in meanwhile]
        allocations = map(self._allocation, self._rows("allocations"))
        return Record(
            pid=int(self._fields["pid"]),
            rank=self._rank,
            passes=int(self._fields["pass"]) + 1,
            operation_count=self._count("operation"),
            streams=tuple(self._streams.values()),
            recent=tuple(map(self._operation, sorted(self._rows("ring")))),
            failures=tuple(map(self._placed, self._rows("failures"))),
            traced=tuple(self._placed(row) for row in placed if not row[-2]),
            delays=tuple(self._delay(row, times, others) for row in placed if row[-2]),
            delay_seconds=int(self._fields["delay_nanoseconds"]) / 1e9,
            skipped_delays=self._tally("skipped", SkipReason),
            allocation_count=self._count("allocation"),
            guarded_count=self._count("guarded"),
            unguarded=self._tally("unguarded", UnguardedReason),
            allocations=tuple(sorted(allocations, key=lambda allocation: allocation.number)),
            findings=tuple(map(self._finding, self._rows("findings"))),
            mapped_bytes=int(self._fields["mapped_bytes"]),
            peak_mapped_bytes=int(self._fields["peak_mapped_bytes"]),
            out_of_memory_count=self._count("out_of_memory"),
            failed_check_count=self._count("failed_check"),
        )

    def _count(self, name: str) -> int:
        return int(self._fields[f"{name}_count"])

    def _rows(self, table: str) -> list[list[int]]:
        """An entry is whole once its first word is set."""
        rows = self._fields[table]
        return list(rows[rows[:, 0] != 0].tolist())

    def _tally(self, name: str, reasons: Any) -> dict[Any, int]:
        counts = zip(get_args(reasons), self._fields[name].tolist(), strict=True)
        return {reason: count for reason, count in counts if count}

    def _string(self, offset: int) -> str | None:
        if offset >= len(self._text):
            raise ValueError(f"there is no text at {offset}")
        end = self._text.find(b"\0", offset, offset + 16384)
        return self._text[offset:end].decode(errors="replace") if offset and end > 0 else None

    def _place(self, offset: int) -> Place | None:
        text = self._string(offset)
        return Place.parse(text) if text else None

    def _stream(self, row: list[int]) -> Stream:
        _, in_pass, number, device, handle, thread, operations, delays = row
        kind: Any = {1: "default", 2: "per_thread"}.get(handle, "created")
        return Stream(number, in_pass, _optional(device), kind, thread, operations, delays)

    def _operation(self, row: list[int]) -> Operation:
        sequence, kind, slot, position, thread, function, detail, _, delayed, status = row
        # In a running process, an operation may be newer than the streams that were read.
        stream = self._streams.get(slot)
        name = None
        if stream and position != _NONE:
            name = OperationId(stream.number, position, stream.in_pass, self._rank)
        return Operation(
            sequence=sequence,
            kind=_pick(get_args(Kind), kind, "kind of operation"),
            stream=stream.number if stream else None,
            id=name,
            thread=thread,
            kernel=self._string(_pick(self._names, function, "kernel")),
            detail=detail,
            delayed=bool(delayed),
            status=_optional(status),
        )

    def _placed(self, row: list[int]) -> Operation:
        return replace(self._operation(row[:_OPERATION]), place=self._place(row[_OPERATION]))

    def _delay(self, row: list[int], times: list[int], others: list[Operation]) -> Delay:
        operation, start, (nanoseconds, by_host) = self._placed(row), row[7], row[-2:]
        if operation.id is None:
            raise ValueError("a delay has no stream")
        first = bisect.bisect_left(times, start)
        during = others[first : min(bisect.bisect_left(times, start + nanoseconds), first + 129)]
        meanwhile = tuple(other for other in during if other.stream != operation.stream)
        return Delay(operation.id, operation, nanoseconds / 1e9, bool(by_host), meanwhile)

    def _allocation(self, row: list[int]) -> Allocation:
        state, number, address, size, device, place, freed_place = row
        known = _pick(get_args(AllocationState), state - 1, "state of an allocation")
        places = self._place(place), self._place(freed_place)
        return Allocation(number, address, size, device, known, *places)

    def _finding(self, row: list[int]) -> Finding:
        kind, offset = row[_ALLOCATION:]
        known = _pick(get_args(FindingKind), kind, "kind of finding")
        return Finding(known, self._allocation(row[:_ALLOCATION]), offset)
