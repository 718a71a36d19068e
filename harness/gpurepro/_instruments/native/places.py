"""Turns the stacks that the library noted into source lines."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass

_PYTHON_FRAME = re.compile(r'^  File "(.*)", line (\d{1,9}) in (.*)$', re.MULTILINE)
_NATIVE_FRAME = re.compile(r"^@([0-9a-f]{1,16}) (.+)$", re.MULTILINE)
_ESCAPE = re.compile(r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|U(000[0-9a-f]{5}))")
_SOURCE_LINE = re.compile(r"([^?].*):([1-9]\d*)(?: \(discriminator \d+\))?")
_INSTALLED = re.compile(
    r"/(site|dist)-packages/|/lib/python3[.\d]*t?/|^<frozen |^/(usr/)?lib(64)?/|^/usr/include/"
    r"|/cuda[-.\d]*/(targets/[^/]+/)?(bin/\.\./)?(targets/[^/]+/)?(include|lib(64)?)/"
    r"|/libpython3|/python[.\d]*$|\.stub\.c$"
)


@dataclass(frozen=True)
class Frame:
    file: str  # a source file, or the binary if it has no line information
    line: int | None
    function: str | None

    def __str__(self) -> str:
        where = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{where} in {self.function}" if self.function else where


@dataclass(frozen=True)
class Place:
    """Where a thread was when it called the driver. Both stacks begin with the innermost call.

    `python` is empty in a thread that runs no Python, such as PyTorch's autograd threads.
    """

    python: tuple[Frame, ...]
    native: tuple[tuple[str, int], ...]  # a binary, and an address within it

    @classmethod
    def parse(cls, text: str) -> "Place":
        python = [
            Frame(_unescape(file), int(line), _unescape(function))
            for file, line, function in _PYTHON_FRAME.findall(text)
        ]
        native = [(binary, int(address, 16)) for address, binary in _NATIVE_FRAME.findall(text)]
        return cls(tuple(python), tuple(native))

    def native_frames(self) -> list[Frame]:
        """The native stack, with lines where addr2line is installed and a binary was built with -g.

        This reads the binaries, so call it on the machine that ran them. It can take seconds.
        """
        return [frame for binary, address in self.native for frame in _resolve(binary, address)]

    def source(self) -> Frame | None:
        """The line to show a user: the innermost that is not in an installed package or library.

        Python's lines come before native ones. Failing both, it is the innermost frame of all.
        """
        for frame in self.python:
            if not _INSTALLED.search(frame.file):
                return frame
        own = [(binary, at) for binary, at in self.native if not _INSTALLED.search(binary)]
        nameless = None
        for binary, address in own:
            for frame in _resolve(binary, address):
                if frame.line is None:
                    nameless = nameless or frame
                elif not _INSTALLED.search(frame.file):
                    return frame
        if self.python:
            return self.python[0]
        return nameless or (_resolve(*self.native[0])[0] if self.native else None)


def _unescape(text: str) -> str:
    """Python's dumper writes ASCII only."""
    return _ESCAPE.sub(lambda match: chr(int(match[match.lastindex or 0], 16)), text)


def _resolve(binary: str, address: int) -> list[Frame]:
    """Several frames where calls were inlined."""
    unknown = [Frame(f"{binary}+{address:#x}", None, None)]
    if not shutil.which("addr2line") or not os.path.isfile(binary):
        return unknown
    command = ["addr2line", "--functions", "--demangle", "--inlines", f"--exe={binary}"]
    try:
        done = subprocess.run([*command, hex(address)], capture_output=True, timeout=20)
    except subprocess.TimeoutExpired:
        return unknown
    lines = done.stdout.decode(errors="replace").splitlines()
    frames = []
    for function, where in zip(lines[::2], lines[1::2], strict=False):
        name = None if function == "??" else function
        if match := _SOURCE_LINE.fullmatch(where):
            frames.append(Frame(match[1], int(match[2]), name))
        else:
            frames.append(Frame(unknown[0].file, None, name))
    return frames or unknown
