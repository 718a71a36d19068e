"""Finds GPU errors in a stream of any length, in constant memory."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from gpurepro._logs import messages, phrases, quotations, sanitizer, xids
from gpurepro._logs.cues import cues
from gpurepro._logs.escapes import BREAK, unescaped
from gpurepro._logs.findings import Finding, Kind, cause_first
from gpurepro._model.statuses import Status

LONG_LINE = 4096  # a longer line is read in overlapping pieces
_PIECE = 2048
_MARGIN = 2 * messages.REACH
_SHOWN = 300
_STATEMENT = 10  # lines of source that a traceback may print for one frame


@dataclass(frozen=True)
class _Slot:
    """Where an error shows in lines of one shape. With `read`, their digits say which error."""

    start: int
    end: int
    kind: Kind | None = None
    read: Callable[[int], Kind | None] | None = None

    def kind_in(self, digits: bytes) -> Kind | None:
        return self.read(int(digits)) if self.read else self.kind


class Scanner:
    """Feed it UTF-8 in chunks that may end anywhere, then call `finish`."""

    def __init__(self) -> None:
        self._found: dict[Kind, Finding] = {}
        self._columns: dict[Kind, int] = {}
        self._quotations = quotations.Quotations()
        self._line = 1
        self._word = b""  # the last word, whose end decides whether it has an escape or is a path
        self._pending = b""  # the line that has not ended yet
        self._done = 0  # how much of it has been read, where it is long
        self._dropped = 0  # and how much before that is no longer held
        self._dense = False  # whether its last piece had an error just after it

    @property
    def found_any(self) -> bool:
        return bool(self._found)

    def feed(self, chunk: bytes) -> None:
        if len(chunk) <= messages.REACH:
            chunk, self._word = self._word + chunk, b""
        cut = max(chunk.rfind(b"\n") + 1, chunk.rfind(b" ") + 1, len(chunk) - messages.REACH)
        text = unescaped(b"".join([self._pending, self._word, memoryview(chunk)[:cut]]))
        self._word = chunk[cut:]
        if self._done and (end := text.find(b"\n")) >= 0:
            self._read_long(text[:end], self._line, self._done, end)
            text, self._done, self._dropped = text[end + 1 :], 0, 0
            self._line += 1
        whole, newline, self._pending = text.rpartition(b"\n")
        if newline:
            self._read_lines(whole)
            self._line += whole.count(b"\n") + 1
        if len(self._pending) > 4 * LONG_LINE:
            self._read_long(self._pending, self._line, self._done, len(self._pending) - _MARGIN)
            self._dropped += len(self._pending) - 2 * _MARGIN
            self._pending, self._done = self._pending[-2 * _MARGIN :], _MARGIN

    def finish(self) -> list[Finding]:
        self.feed(b"\n")
        found = sorted(self._found.values(), key=lambda f: (f.line, self._columns[f.kind]))
        if sum(finding.kind.library == "sanitizer" for finding in found) > 1:
            found = [finding for finding in found if finding.kind != sanitizer.SUMMARY]
        return cause_first(found)

    def _read_lines(self, block: bytes) -> None:
        shaped = block.translate(messages.SHAPE)
        if shaped.count(b"\n") * 24 > len(shaped) > _PIECE and not self._quotations.open:
            anything = itertools.chain(cues(shaped), quotations.runner_cues(shaped))
            if next(anything, None) is None:
                return  # splitting such short lines costs more than searching them
        shapes = shaped.split(b"\n")
        counts = Counter(shapes)
        suspects = list(_with_cues(counts, cues))
        if blanked := self._without_quotations(block, shapes, counts, suspects):
            block, shapes = blanked, blanked.translate(messages.SHAPE).split(b"\n")
            counts = Counter(shapes)
            suspects = list(_with_cues(counts, cues))
        numbered: dict[bytes, tuple[_Slot, ...]] = {}
        for shape in suspects:
            slots = _slots(shape) if len(shape) <= LONG_LINE else ()
            if len(shape) > LONG_LINE or any(s.read or s.kind not in self._found for s in slots):
                numbered[shape] = slots
                continue
            for kind in {slot.kind for slot in slots}:  # nothing new but the count
                self._found[kind].count += counts[shape]  # type: ignore[index]
        if not numbered:
            return
        lines = block.split(b"\n")
        for index in [i for i, shape in enumerate(shapes) if shape in numbered]:
            line, slots = lines[index], numbered[shapes[index]]
            if len(line) > LONG_LINE:
                self._read_long(line, self._line + index, 0, len(line))
                continue
            seen = []
            for slot in slots:
                if (kind := slot.kind_in(line[slot.start : slot.end])) and kind not in seen:
                    seen.append(kind)
                    self._count(kind, self._line + index, line, slot.start)

    def _without_quotations(
        self, block: bytes, shapes: list[bytes], distinct: Iterable[bytes], suspects: list[bytes]
    ) -> bytes | None:
        """None if the block quotes nothing that matters."""
        starts = set(_with_cues(distinct, quotations.runner_cues))
        # Tracebacks matter only if an indented line names an error, or may in the next block.
        indented = any(b"  " in s and len(s) <= LONG_LINE and _slots(s) for s in suspects)
        first = 0 if starts or indented else max(0, len(shapes) - _STATEMENT)
        starts.update(_with_cues(shapes[first:] if first else distinct, quotations.source_cues))
        if not starts and not self._quotations.open:
            return None
        lines, index, changed = block.split(b"\n"), 0, False
        for start in [0, *(i for i in range(first, len(shapes)) if shapes[i] in starts)]:
            index = max(index, start)
            while index < len(lines) and (index == start or self._quotations.open):
                line = self._quotations.blanked(lines[index])
                changed |= line != lines[index] and bool(suspects)
                lines[index] = line
                index += 1
        return b"\n".join(lines) if changed else None

    def _read_long(self, line: bytes, number: int, start: int, end: int) -> None:
        """Count what starts in `line[start:end]`. The rest of `line` is only context."""
        shape = line.translate(messages.SHAPE)
        later: Iterator[int] | None = None
        cue = start if self._dense else None
        while start < end:
            if cue is None:
                later = later or iter(sorted(cues(shape)))
                cue = next((each for each in later if each + messages.REACH > start), None)
                if cue is None or (start := max(start, cue - messages.REACH)) >= end:
                    break
            # A piece ends at a fixed distance from its cue, so repeats give the same piece.
            stop, offset = min(end, cue + _PIECE), max(0, start - _MARGIN)
            piece = shape[offset : stop + _MARGIN]
            slots, counts, following = _slots_between(piece, start - offset, stop - offset)
            if None not in counts and all(kind in self._found for kind in counts):
                for kind, count in counts.items():
                    self._found[kind].count += count  # type: ignore[index]
            else:
                for slot in slots:
                    if kind := slot.kind_in(line[offset + slot.start : offset + slot.end]):
                        self._count(kind, number, line, offset + slot.start)
            # Where errors are packed, each piece leads to the next, and no cues are needed.
            self._dense = following is not None
            start, cue = stop, None if following is None else offset + following

    def _count(self, kind: Kind, number: int, line: bytes, column: int) -> None:
        finding = self._found.get(kind)
        if finding is None:
            finding = self._found[kind] = Finding(kind, number, _message_at(line, column))
            self._columns[kind] = self._dropped + column
        finding.count += 1


def scan(text: str) -> list[Finding]:
    scanner = Scanner()
    scanner.feed(text.encode(errors="replace"))
    return scanner.finish()


def _message_at(line: bytes, column: int) -> str:
    line = line.replace(b"\r", BREAK)
    start = line.rfind(BREAK, 0, column) + 1
    message = line[start:].partition(BREAK)[0]
    start = 0 if len(message) <= _SHOWN else max(0, column - start - _SHOWN // 2)
    text = message[start : start + _SHOWN].decode(errors="replace")
    return "".join(c if c.isprintable() else " " for c in text).strip()


def _with_cues(shapes: Iterable[bytes], find: Callable[[bytes], Iterator[int]]) -> Iterator[bytes]:
    joined, end = b"\n".join([b"", *shapes, b""]), 0
    for cue in sorted(find(joined)):
        if cue > end:
            end = joined.index(b"\n", cue)
            yield joined[joined.rindex(b"\n", 0, cue) + 1 : end]


@lru_cache(maxsize=2048)
def _slots(line: bytes) -> tuple[_Slot, ...]:
    shape = quotations.without_ids(line.decode("latin-1"))
    slots = [_Slot(at, at, kind) for at, kind in sanitizer.headings(shape)]
    slots += [_Slot(*total.span(1), read=_total) for total in sanitizer.TOTAL.finditer(shape)]
    slots += [_Slot(*m.span(m.lastindex or 0), read=_xid) for m in xids.REPORT.finditer(shape)]
    for mention in messages.mentions(shape):
        if mention.status:
            slots.append(_Slot(mention.start, mention.end, _kind(mention.status)))
        else:
            slots.append(_Slot(mention.start, mention.end, read=partial(_printed, mention.library)))
    return tuple(slots)


@lru_cache(maxsize=512)
def _slots_between(
    piece: bytes, start: int, stop: int
) -> tuple[list[_Slot], Counter[Kind | None], int | None]:
    """Also how many there are of each kind, and where the first one after them starts."""
    inside = [slot for slot in _slots(piece) if start <= slot.start < stop]
    following = min((slot.start for slot in _slots(piece) if slot.start >= stop), default=None)
    return inside, Counter(slot.kind for slot in inside), following


_xid = lru_cache(maxsize=None)(xids.xid)


def _total(errors: int) -> Kind | None:
    return sanitizer.SUMMARY if errors else None


@lru_cache(maxsize=1024)
def _printed(library: str, number: int) -> Kind | None:
    status = phrases.by_printed_number(library, number)
    return _kind(status) if status else None


def _kind(status: Status) -> Kind:
    code = None if status is phrases.COLLECTIVE_TIMEOUT else status.code
    return Kind(status.library, code, status.name)
