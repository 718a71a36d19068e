"""A log as chunks of UTF-8, whatever its compression and encoding."""

import codecs
import io
import itertools
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any, cast

from xopen import xopen

from gpurepro._model.problems import BadInput

CHUNK = 1 << 20
_LAYERS = 4  # of compression; what is under more than these is refused as not text
_MARKS = (  # UTF-32's mark begins with UTF-16's, so it goes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Terminals use the other control characters, and zeros pad a log that was rotated while open.
_CONTROLS = bytes([*range(1, 7), *range(16, 27), 28, 29, 31])
_NARROW_TEXT = re.compile(rb"[ -~]{40}")


class CutShort(Exception):
    """A compressed log ends early. What could be unpacked has been given."""


class NotText(Exception):
    """Part of a log is not text, and could hide an error. The rest has been given."""


class _Layer(io.RawIOBase):
    """A stream for xopen. It has no name, since xopen would believe that before the content."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read, self._start, self.ended = read, read(6), False

    def readable(self) -> bool:
        return True

    def peek(self, size: int) -> bytes:
        return self._start

    def readinto(self, buffer: Any) -> int:
        data = self.read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def read1(self, size: int) -> bytes:
        data, self._start = self._start[:size] or self._read(size), self._start[size:]
        self.ended = not data
        return data


def chunks(name: str) -> Iterator[bytes]:
    """`-` is standard input."""
    binary, empty, blank = False, True, True
    for chunk in _as_utf8(_unpacked(name)):
        if controls := sum(chunk.count(byte) for byte in _CONTROLS if byte in chunk):
            if empty and controls > max(2000, len(chunk) // 30):
                raise NotText  # at once, since it may be a checkpoint of many gigabytes
            binary = binary or _is_binary(chunk, controls)
        empty, blank = empty and not chunk, blank and not chunk.strip(b"\0")
        yield chunk
    if binary or (blank and not empty):
        raise NotText


def _is_binary(chunk: bytes, controls: int) -> bool:
    """Text in an old encoding has no control characters, and a stray one is not enough."""
    invalid = len(chunk) - len(chunk.decode(errors="ignore").encode())
    return invalid >= 16 or (controls + invalid) * 20 > len(chunk) - chunk.count(0)


def _unpacked(name: str) -> Iterator[bytes]:
    held, total = bytearray(), 0
    layers: list[_Layer] = []
    try:
        with ExitStack() as stack:
            source = sys.stdin.buffer if name == "-" else stack.enter_context(open(name, "rb"))
            read: Any = source.read
            for _ in range(_LAYERS):
                layers.append(_Layer(read))
                stream: Any = stack.enter_context(xopen(cast(Any, layers[-1]), "rb", threads=0))
                read = stream.read1
                if stream is layers[-1]:  # it is not packed
                    break
            if len(layers) == 1:
                yield read(CHUNK) + source.read(CHUNK)
                yield from iter(lambda: source.read(CHUNK), b"")
                return
            # The piece in which a packed log breaks off is lost, so pieces are a small share of it.
            while piece := read(min(total // 1024 + 1, 1 << 15)):
                held += piece
                total += len(piece)
                if len(held) >= CHUNK:
                    yield bytes(held)
                    held.clear()
    except EOFError:
        yield bytes(held)
        raise CutShort from None
    except Exception as error:  # each format reports damage with a class of its own
        raise BadInput(f"cannot read {name}: {getattr(error, 'strerror', 0) or error}") from None
    yield bytes(held)
    if not all(layer.ended for layer in layers):  # bz2 and xz stop silently at foreign data
        raise NotText


def _as_utf8(source: Iterator[bytes]) -> Iterator[bytes]:
    first = next(source)
    encoding = _wide_encoding(first)
    source = itertools.chain([first.removeprefix(codecs.BOM_UTF8)], source)
    if encoding:
        source = _narrowed(source, encoding)
    first = next(source, b"")
    only_returns = b"\r" in first and b"\n" not in first
    for chunk in itertools.chain([first], source):
        yield chunk.replace(b"\r", b"\n") if only_returns else chunk


def _narrowed(source: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    for chunk in source:
        # Where another program has appended ASCII, decoding would garble it. The scanner reads
        # both parts as they are, because it drops the zeros.
        yield chunk if _NARROW_TEXT.search(chunk) else decoder.decode(chunk).encode()


def _wide_encoding(start: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # With no mark, UTF-16 still shows: every other byte of Latin text is zero.
    even, odd = start[:4096:2], start[1:4096:2]
    for zeros, letters, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2 and letters.count(0) < len(letters) / 10:
            return encoding
    return None
