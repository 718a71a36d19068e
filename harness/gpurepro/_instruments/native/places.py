"""Turns the stacks that the library noted into source lines."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

_PYTHON_FRAME = re.compile(r'^  File "(.*)", line (\d{1,9}) in (.*)$', re.MULTILINE)
_NATIVE_FRAME = re.compile(r"^@([0-9a-f]{1,16}) (.+)$", re.MULTILINE)
_ESCAPE = re.compile(r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|U(000[0-9a-f]{5}))")
_SOURCE_LINE = re.compile(r"([^?].*):([1-9]\d*)(?: \(discriminator \d+\))?")
_RUNTIME = re.compile(r"libcudart_static_|cudart::|(cudaError )?_*cuda[A-Z]")
_INSTALLED = re.compile(
    r"/(site|dist)-packages/|/lib/python3[.\d]*t?/|^<frozen |^/(usr/)?lib(64)?/|^/usr/include/"
    r"|/cuda[-.\d]*/(.*/)?(include|lib|lib64)/"
    r"|/libpython3|/python[.\d]*$"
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

    def source(self, own: Sequence[str] = ()) -> Frame | None:
        """The line to show a user: the innermost that is not in an installed package or library.

        Paths that begin with one of `own` count as the user's wherever they are. Python's lines
        come before native ones. Failing both, it is the innermost frame of all.
        """

        def is_users(path: str) -> bool:
            return path.startswith(tuple(own)) or not _INSTALLED.search(path)

        for frame in self.python:
            if is_users(frame.file):
                return frame
        binaries = [(binary, address) for binary, address in self.native if is_users(binary)]
        lineless = None
        for frame in _without_runtime(f for pair in binaries for f in _resolve(*pair)):
            if frame.line is None:
                lineless = lineless or frame
            elif is_users(frame.file):
                return frame
        if self.python:
            return self.python[0]
        return lineless or (_bare(*self.native[0]) if self.native else None)


def _without_runtime(frames: Iterator[Frame]) -> Iterator[Frame]:
    """Leaves out the static CUDA runtime, and what nvcc puts between it and a `<<<>>>`."""
    stub = ""
    for frame in frames:
        function = frame.function or ""
        if "__device_stub_" in function or frame.file.endswith(".stub.c"):
            stub += function
        elif stub and _is_kernel_of(function, stub):
            stub = ""  # the host function that has the kernel's name, and the kernel's line
        elif not _RUNTIME.match(function):
            stub = ""
            yield frame


def _is_kernel_of(function: str, stub: str) -> bool:
    """Without debugging information, that host function may have been inlined in its caller."""
    name = re.search(r"(\w+)(<.*>)?(\(|$)", function)
    return name is not None and name[1] in stub


def _bare(binary: str, address: int) -> Frame:
    return Frame(f"{binary}+{address:#x}", None, None)


def _unescape(text: str) -> str:
    """Python's dumper writes ASCII only."""
    return _ESCAPE.sub(lambda match: chr(int(match[match.lastindex or 0], 16)), text)


def _resolve(binary: str, address: int) -> list[Frame]:
    """Several frames where calls were inlined."""
    unknown = [_bare(binary, address)]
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
            frames.append(Frame(os.path.normpath(match[1]), int(match[2]), name))
        else:
            frames.append(Frame(unknown[0].file, None, name))
    return frames or unknown
