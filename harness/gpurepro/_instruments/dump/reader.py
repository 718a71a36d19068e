"""What a GPU core dump says. The format is that of cudacoredump.h, which comes with cuda-gdb.

Each table is a section. Its `link` is the parent table, and its `info` the row there.
"""

import contextlib
import mmap
import struct
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from gpurepro._instruments.dump.elf import Damaged, Elf, Section

_FIRST_TYPE = 0x80000000
_MEMORY = (1, 2, 3, 4)  # managed, global, local and shared
_CUBIN, _CALLS, _DEVICES, _SMS, _GRIDS, _BLOCKS, _WARPS, _LANES = 7, 8, 9, 11, 12, 13, 14, 15
# The fields that are read. Newer drivers add others behind them.
_ROWS = {
    _CALLS: struct.Struct("<8xQI"),  # return address, level
    _SMS: struct.Struct("<8xIIQ"),  # exception, whether its address is known, that address
    _GRIDS: struct.Struct("<Q16xQ32xI"),  # id, the kernel's address, status
    _BLOCKS: struct.Struct("<Q3I"),  # grid, blockIdx
    _WARPS: struct.Struct("<Q16xI"),  # an exception's address, whether that is known
    _LANES: struct.Struct("<Q12x4I"),  # address, threadIdx, exception
}
_TERMINATED, _ASSERTION = 4, 12
_MOST_KERNELS = 4

Row = tuple[int, ...]


@dataclass(frozen=True)
class Place:
    """One thread of a kernel. What the dump does not hold is left empty."""

    symbol: str | None = None
    block: Row | None = None
    thread: Row | None = None
    lines: tuple[tuple[str, int], ...] = ()  # the innermost last
    is_exact: bool = True  # False where the thread may have run on after its exception


@dataclass(frozen=True)
class Contents:
    exception: int = 0  # a CUDBGException_t
    places: tuple[Place, ...] = ()  # the exception's, or else one for each running kernel
    has_memory: bool = False
    problem: str | None = None  # why it could not be read; completes "the dump ..."


class _Warp(NamedTuple):
    lanes: int  # the section
    device: int
    grid: int
    block: Row
    error_address: int | None
    sms_exception: int


def read(path: Path) -> Contents:
    """It never raises: a file that the driver did not finish must not cost a trial its result."""
    try:
        if not path.stat().st_size:
            raise Damaged("is empty")
        with path.open("rb") as file:
            data = memoryview(mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ))
        return _Tables(Elf(data)).contents()
    except Damaged as damage:
        return Contents(problem=str(damage))
    except Exception as error:  # damage can make an index or a size anything at all
        return Contents(problem=f"is damaged ({type(error).__name__})")


class _Tables:
    def __init__(self, elf: Elf) -> None:
        self._elf = elf
        self._of_type: dict[int, list[int]] = defaultdict(list)
        for index, section in enumerate(elf.sections):
            self._of_type[section.type - _FIRST_TYPE].append(index)
        if not self._of_type[_DEVICES]:
            raise Damaged("has no table of devices")
        self._grids = {
            (table.info, grid): (entry, status)
            for table in self._tables(_GRIDS)
            for grid, entry, status in self._rows(table)
        }

    def contents(self) -> Contents:
        has_memory = any(table.size for kind in _MEMORY for table in self._tables(kind))
        exception, place = self._exception()
        return Contents(exception, (place,) if place else self._running(), has_memory)

    def _exception(self) -> tuple[int, Place | None]:
        for warp in self._warps():
            for number, lane in enumerate(self._rows(self._elf.sections[warp.lanes])):
                if lane[-1]:
                    return lane[-1], self._place(warp, number, faulted=True)
        for warp in self._warps():
            if warp.sms_exception and warp.error_address is not None:
                return warp.sms_exception, self._place(warp, 0, faulted=True)
        # A warp may exit before its exception is noticed. Since driver 555, its SM remembers.
        sms = [row for table in self._tables(_SMS) for row in self._rows(table) if row[0]]
        for exception, is_known, address in sorted(sms, key=lambda row: not row[1]):
            found = [address] * bool(is_known)
            return exception, Place(self._symbol(found), lines=self._lines(found))
        return 0, None

    def _running(self) -> tuple[Place, ...]:
        firsts: dict[tuple[int, int], _Warp] = {}
        for warp in self._warps():
            firsts.setdefault((warp.device, warp.grid), warp)
        if firsts:
            return tuple(self._place(warp, 0) for warp in list(firsts.values())[:_MOST_KERNELS])
        entries = [entry for entry, status in self._grids.values() if status != _TERMINATED]
        if not entries and any(table.size for table in self._tables(_BLOCKS)):
            return (Place(),)
        return tuple(Place(self._symbol([entry])) for entry in entries[:_MOST_KERNELS])

    def _warps(self) -> Iterator[_Warp]:
        sections = self._elf.sections
        for index in self._of_type[_LANES]:
            if (lanes := sections[index]).size:
                warps = sections[lanes.link]
                blocks = sections[warps.link]
                address, is_known = self._row(warps, lanes.info)
                grid, *block = self._row(blocks, warps.info)
                sms = sections[blocks.link]
                error, exception = address if is_known else None, self._row(sms, blocks.info)[0]
                yield _Warp(index, sms.info, grid, tuple(block), error, exception)

    def _place(self, warp: _Warp, lane: int, faulted: bool = False) -> Place:
        address, *thread, exception = self._row(self._elf.sections[warp.lanes], lane)
        stacks = [t for t in self._tables(_CALLS) if (t.link, t.info) == (warp.lanes, lane)]
        calls = sorted((row for table in stacks for row in self._rows(table)), key=lambda r: r[1])
        # A failed assertion stops in the driver's own code, or just behind the call of it.
        address -= _ASSERTION in (exception, warp.sms_exception)
        addresses = [warp.error_address or address, *(back - 1 for back, _ in calls[:16])]
        entry, _ = self._grids.get((warp.device, warp.grid), (0, 0))
        symbol = self._symbol([entry, *reversed(addresses)])
        is_exact = not faulted or warp.error_address is not None
        return Place(symbol, warp.block, tuple(thread), self._lines(addresses), is_exact)

    def _symbol(self, addresses: list[int]) -> str | None:
        return next((symbol for _, _, symbol in self._code_at(addresses)), None)

    def _lines(self, addresses: list[int]) -> tuple[tuple[str, int], ...]:
        for cubin, address, _ in self._code_at(addresses):
            with contextlib.suppress(Exception):  # a bad line table costs only the line
                if lines := cubin.lines_at(address):
                    return tuple(lines)
        return ()

    def _code_at(self, addresses: list[int]) -> Iterator[tuple[Elf, int, str]]:
        for address in addresses:
            for cubin in self._cubins:
                with contextlib.suppress(Damaged, IndexError):
                    if symbol := cubin.function_at(address):
                        yield cubin, address, symbol

    @cached_property
    def _cubins(self) -> list[Elf]:
        cubins = []
        for section in self._tables(_CUBIN):
            with contextlib.suppress(Exception):  # one that is unreadable costs only its names
                cubins.append(Elf(self._elf.content(section)))
        return cubins

    def _tables(self, kind: int) -> list[Section]:
        return [self._elf.sections[index] for index in self._of_type[kind]]

    def _rows(self, table: Section) -> Iterator[Row]:
        return (self._row(table, n) for n in range(table.size and table.size // table.row_size))

    def _row(self, table: Section, number: int) -> Row:
        """Fields that an older driver's rows lack read as 0."""
        fields, start = _ROWS[table.type - _FIRST_TYPE], number * table.row_size
        if start >= table.size:
            raise Damaged("refers to a row that it lacks")
        row = self._elf.content(table)[start : start + min(table.row_size, fields.size)]
        return fields.unpack(bytes(row).ljust(fields.size, b"\0"))
