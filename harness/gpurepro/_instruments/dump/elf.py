"""The sections of a dump or of a cubin inside it, and a cubin's line table."""

import io
import struct
from collections.abc import Iterator
from typing import Any, NamedTuple

from elftools.common.utils import struct_parse
from elftools.dwarf.lineprogram import LineProgram
from elftools.dwarf.structs import DWARFStructs
from elftools.elf.structs import ELFStructs

_SECTION = struct.Struct("<IIQQQQIIQQ")
_NAMES_ELSEWHERE = 0xFFFF
_ELF = ELFStructs(little_endian=True, elfclass=64)
_ELF.create_basic_structs()
_DWARF = DWARFStructs(little_endian=True, dwarf_format=32, address_size=8)


class Damaged(Exception):
    """Its text completes "the dump ..."."""


class Section(NamedTuple):
    name: int
    type: int
    flags: int
    address: int
    offset: int
    size: int
    link: int
    info: int
    alignment: int
    row_size: int


class Elf:
    """A full GPU has a million sections, on which pyelftools' own objects would spend minutes."""

    def __init__(self, data: memoryview) -> None:
        if data[:6] != b"\x7fELF\x02\x01"[: len(data)]:
            raise Damaged("is not an ELF file")
        self._data = data
        header = _ELF.Elf_Ehdr.parse(bytes(self._part(0, 64)))
        if not header.e_shoff:  # a writer fills this in last
            raise Damaged("is cut short")
        # The first section holds the numbers that are too large for the header.
        first = Section(*_SECTION.unpack(self._part(header.e_shoff, _SECTION.size)))
        table = self._part(header.e_shoff, (header.e_shnum or first.size) * _SECTION.size)
        self.sections = list(map(Section._make, _SECTION.iter_unpack(table)))
        self._names = first.link if header.e_shstrndx == _NAMES_ELSEWHERE else header.e_shstrndx

    def _part(self, offset: int, size: int) -> memoryview:
        if offset + size > len(self._data):
            raise Damaged("is cut short")
        return self._data[offset : offset + size]

    def content(self, section: Section) -> memoryview:
        return self._part(section.offset, section.size)

    def name(self, section: Section) -> str:
        text = self.content(self.sections[self._names])[section.name :][: 1 << 14]
        return bytes(text).partition(b"\0")[0].decode(errors="replace")

    def function_at(self, address: int) -> str | None:
        """Each kernel has a section of its own, which relocation has given its address."""
        for section in self.sections:
            if section.address and 0 <= address - section.address < section.size:
                kind, _, symbol = self.name(section).partition(".text.")
                return symbol if symbol and not kind else None
        return None

    def lines_at(self, address: int) -> list[tuple[str, int]]:
        """The path and line. Where inlined code begins, the calls that led there come first."""
        table = next((each for each in self.sections if self.name(each) == ".debug_line"), None)
        for program in _line_programs(bytes(self.content(table))) if table else ():
            rows: list[Any] = []  # those at the latest address
            for row in (entry.state for entry in program.get_entries() if entry.state):
                if rows and rows[0].address <= address < row.address:
                    return [(_path(program, each.file), each.line) for each in rows if each.line]
                rows = [each for each in rows if each.address == row.address]
                rows = [] if row.end_sequence else [*rows, row]
        return []


def _line_programs(table: bytes) -> Iterator[LineProgram]:
    """-lineinfo writes no .debug_info, through which pyelftools would find these."""
    stream, start = io.BytesIO(table), 0
    while start < len(table):
        header = struct_parse(_DWARF.Dwarf_lineprog_header, stream, start)
        body, start = start + 10 + header.header_length, start + 4 + header.unit_length
        yield LineProgram(header, stream, _DWARF, body, min(start, len(table)))


def _path(program: LineProgram, number: int) -> str:
    file = program["file_entry"][number - 1]
    in_folder = file.dir_index and not file.name.startswith(b"/")
    folder = program["include_directory"][file.dir_index - 1] + b"/" if in_folder else b""
    return str((folder + file.name).decode(errors="replace"))
