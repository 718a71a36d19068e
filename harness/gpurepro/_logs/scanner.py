"""Finds GPU errors in a stream of any length, in constant memory."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from gpurepro._logs import messages, phrases, quotations, rules, sanitizer, xids
from gpurepro._logs.cues import cues
from gpurepro._logs.escapes import unescaped
from gpurepro._logs.findings import Finding, Kind, cause_first, message_at
from gpurepro._model.statuses import Status

if TYPE_CHECKING:
    from gpurepro._logs.sightings import Sightings

LONG_LINE = 4096  # a longer line is read in overlapping pieces
_PIECE = 2048
_FEW = 500
_MARGIN = 2 * messages.REACH
_STATEMENT = 10  # lines of source that a traceback may print for one frame


@dataclass(frozen=True)
class _Slot:
    """Where an error shows in lines of one shape. With `read`, their digits say which error."""

    start: int
    end: int
    kind: Kind | None = None
    read: Callable[[int], Kind | None] | None = None
    rule: rules.Rule | None = None

    def kind_in(self, digits: bytes) -> Kind | None:
        return self.read(int(digits)) if self.read else self.kind


class Scanner:
    """Feed it UTF-8 in chunks that may end anywhere, then call `finish`.

    With `sightings`, it also applies the rules that only `explain` uses, and passes on each line.
    """

    def __init__(self, sightings: "Sightings | None" = None) -> None:
        self._sightings = sightings
        self._with_rules = sightings is not None
        self._cues = partial(cues, with_rules=self._with_rules)
        self._limit = sightings.limit if sightings else 1  # beyond it, a line is only counted
        self._found: dict[Kind, Finding] = {}
        self._columns: dict[Kind, int] = {}
        self._quotations = quotations.Quotations()
        self._clean: set[bytes] = set()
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
            breaks = whole.count(b"\n")
            self._read_lines(whole, breaks)
            self._line += breaks + 1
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

    def _read_lines(self, block: bytes, breaks: int) -> None:
        if self._sightings:
            self._sightings.next_block(block, self._line)
        shaped = block.translate(messages.SHAPE)
        if breaks * 24 > len(shaped) > _PIECE and not self._quotations.open:
            anything = itertools.chain(self._cues(shaped), quotations.runner_cues(shaped))
            if next(anything, None) is None:
                return  # splitting such short lines costs more than searching them
        shapes = shaped.split(b"\n")
        counts = Counter(shapes)
        suspects = self._suspects(counts)
        if blanked := self._without_quotations(block, shapes, counts, suspects):
            block, shapes = blanked, blanked.translate(messages.SHAPE).split(b"\n")
            counts = Counter(shapes)
            suspects = self._suspects(counts)
        numbered: dict[bytes, tuple[_Slot, ...]] = {}
        counted: dict[bytes, tuple[_Slot, ...]] = {}
        for shape in suspects:
            slots = _slots(shape, self._with_rules) if len(shape) <= LONG_LINE else ()
            if len(shape) > LONG_LINE or not all(self._only_counted(s.kind) for s in slots):
                numbered[shape] = slots
                continue
            for kind in {slot.kind for slot in slots}:  # nothing new but the count
                self._found[kind].count += counts[shape]  # type: ignore[index]
                counted[shape] = slots
        if self._sightings and counted:
            self._pass_on_last(self._sightings, shapes, counted)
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
                    if self._sightings and self._only_counted(kind):
                        self._sightings.add_last(kind, slot.rule, self._line + index, slot.start)
                    self._count(kind, self._line + index, line, slot.start, slot.rule)

    def _only_counted(self, kind: Kind | None) -> bool:
        finding = self._found.get(kind) if kind else None
        return finding is not None and finding.count >= self._limit

    def _suspects(self, shapes: Counter[bytes]) -> list[bytes]:
        """Most logs repeat a few shapes from start to end, and those are searched only once."""
        if len(shapes) > _FEW or sum(map(len, shapes)) > _FEW * 200:
            return list(_with_cues(shapes, self._cues))
        if len(self._clean) > _FEW:
            self._clean.clear()
        unknown = [shape for shape in shapes if shape not in self._clean]
        suspects = list(_with_cues(unknown, self._cues)) if unknown else []
        self._clean.update(set(unknown).difference(suspects))
        return suspects

    def _pass_on_last(
        self, sightings: "Sightings", shapes: list[bytes], counted: dict[bytes, tuple[_Slot, ...]]
    ) -> None:
        kinds = {slot.kind for slots in counted.values() for slot in slots}
        for index in range(len(shapes) - 1, -1, -1):
            for slot in counted.get(shapes[index], ()):
                if slot.kind and slot.kind in kinds:
                    kinds.remove(slot.kind)
                    sightings.add_last(slot.kind, slot.rule, self._line + index, slot.start)
            if not kinds:
                return

    def _without_quotations(
        self, block: bytes, shapes: list[bytes], distinct: Iterable[bytes], suspects: list[bytes]
    ) -> bytes | None:
        """None if the block quotes nothing that matters."""
        starts = set(_with_cues(distinct, quotations.runner_cues))
        # Tracebacks matter only if an indented line names an error, or may in the next block.
        short = (shape for shape in suspects if b"  " in shape and len(shape) <= LONG_LINE)
        indented = any(_slots(shape, self._with_rules) for shape in short)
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
                later = later or iter(sorted(self._cues(shape)))
                cue = next((each for each in later if each + messages.REACH > start), None)
                if cue is None or (start := max(start, cue - messages.REACH)) >= end:
                    break
            # A piece ends at a fixed distance from its cue, so repeats give the same piece.
            stop, offset = min(end, cue + _PIECE), max(0, start - _MARGIN)
            piece = shape[offset : stop + _MARGIN]
            slots, counts, following = _slots_between(
                piece, start - offset, stop - offset, self._with_rules
            )
            if all(map(self._only_counted, counts)):
                for kind, count in counts.items():
                    self._found[kind].count += count  # type: ignore[index]
            else:
                for slot in slots:
                    if kind := slot.kind_in(line[offset + slot.start : offset + slot.end]):
                        self._count(kind, number, line, offset + slot.start, slot.rule)
            # Where errors are packed, each piece leads to the next, and no cues are needed.
            self._dense = following is not None
            start, cue = stop, None if following is None else offset + following

    def _count(
        self, kind: Kind, number: int, line: bytes, column: int, rule: rules.Rule | None
    ) -> None:
        finding = self._found.get(kind)
        if finding is None:
            finding = self._found[kind] = Finding(kind, number, message_at(line, column))
            self._columns[kind] = self._dropped + column
        finding.count += 1
        if self._sightings and finding.count <= self._limit:
            self._sightings.add(kind, rule, number, line, column)


def scan(text: str) -> list[Finding]:
    scanner = Scanner()
    scanner.feed(text.encode(errors="replace"))
    return scanner.finish()


def _with_cues(shapes: Iterable[bytes], find: Callable[[bytes], Iterator[int]]) -> Iterator[bytes]:
    joined, end = b"\n".join([b"", *shapes, b""]), 0
    for cue in sorted(find(joined)):
        if cue > end:
            end = joined.index(b"\n", cue)
            yield joined[joined.rindex(b"\n", 0, cue) + 1 : end]


@lru_cache(maxsize=2048)
def _slots(line: bytes, with_rules: bool) -> tuple[_Slot, ...]:
    shape = rules.without_harmless(quotations.without_ids(line.decode("latin-1")))
    slots = [_Slot(at, at, kind) for at, kind in sanitizer.headings(shape)]
    slots += [_Slot(*total.span(1), read=_total) for total in sanitizer.TOTAL.finditer(shape)]
    slots += [_Slot(*m.span(m.lastindex or 0), read=_xid) for m in xids.REPORT.finditer(shape)]
    for mention in messages.mentions(shape):
        if mention.status:
            slots.append(_Slot(mention.start, mention.end, _kind(mention.status)))
        else:
            slots.append(
                _Slot(mention.start, mention.end, read=partial(rules.numbered, mention.library))
            )
    for match in rules.matches(shape, [slot.start for slot in slots]) if with_rules else ():
        if match.rule.overrides:
            slots = [slot for slot in slots if abs(slot.start - match.start) > messages.REACH]
        read = None if match.kind else partial(rules.numbered, match.library)
        slots.append(_Slot(match.start, match.end, match.kind, read, match.rule))
    return tuple(slots)


@lru_cache(maxsize=512)
def _slots_between(
    piece: bytes, start: int, stop: int, with_rules: bool
) -> tuple[list[_Slot], Counter[Kind | None], int | None]:
    """Also how many there are of each kind, and where the first one after them starts."""
    slots = _slots(piece, with_rules)
    inside = [slot for slot in slots if start <= slot.start < stop]
    following = min((slot.start for slot in slots if slot.start >= stop), default=None)
    return inside, Counter(slot.kind for slot in inside), following


_xid = lru_cache(maxsize=None)(xids.xid)


def _total(errors: int) -> Kind | None:
    return sanitizer.SUMMARY if errors else None


def _kind(status: Status) -> Kind:
    code = None if status is phrases.COLLECTIVE_TIMEOUT else status.code
    return Kind(status.library, code, status.name)
