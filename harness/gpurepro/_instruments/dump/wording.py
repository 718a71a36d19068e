"""What a trial's dumps say, in sentences."""

import contextlib
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gpurepro._execution.frames import Frame
from gpurepro._instruments.dump import exceptions
from gpurepro._instruments.dump.reader import Contents, Place
from gpurepro._instruments.kernel_names import demangled, shortened

_TOOLKIT = re.compile(r"/(site|dist)-packages/|/cuda[^/]*/.*include/|/targets/.*/include/")
_CUPYS_FILE = re.compile(r"\.cubin\.cu$|(^|/)default_program$")


class Reading(NamedTuple):
    note: str
    kernel: str | None = None  # to blame
    line: str | None = None  # in that kernel


class Wording:
    def __init__(self, folder: Path, root: str) -> None:
        self._folder, self._root = folder, root

    def exception(self, dump: Contents) -> Reading:
        if dump.problem:
            return Reading(f"The kernel is unknown: the GPU dump {dump.problem}.")
        if not dump.exception:
            running = "; ".join(map(self._place, dump.places)) or "no kernel"
            return Reading(f"The GPU dump names no exception. Running: {running}.")
        name, place = exceptions.name_of(dump.exception), dump.places[0]
        return self._blaming(place, f"GPU dump: {name} in {self._place(place)}.")

    def hang(self, dumps: list[Contents], missing: int) -> Reading:
        places = [place for dump in dumps for place in dump.places]
        places.sort(key=lambda place: "nccl" in (place.symbol or ""))  # those wait for the others
        gaps = [f"a dump {dump.problem}" for dump in dumps if dump.problem]
        gaps += [f"{missing} of its processes gave no dump that was read"] * bool(missing)
        if places:
            running = "; ".join(list(dict.fromkeys(map(self._place, places)))[:4])
            rest = f" Others may have been running: {gaps[0]}." if gaps else ""
            return self._blaming(places[0], f"Running on the GPU at the deadline: {running}.{rest}")
        if dumps and not gaps:
            return Reading("The GPU was idle at the deadline: none of its kernels was running.")
        why = gaps[0] if gaps else "no process had started CUDA, or the driver takes no requests"
        return Reading(f"What the GPU was doing at the deadline is unknown: {why}.")

    def _blaming(self, place: Place, note: str) -> Reading:
        line = self._location(place) if place.lines and place.is_exact else None
        return Reading(note, _kernel(place), line)

    def _place(self, place: Place) -> str:
        parts = [f"kernel {name}" if (name := _kernel(place)) else "an unknown kernel"]
        if place.block and place.thread:
            parts += [f"block {place.block}", f"thread {place.thread}"]
        if place.lines:
            quoted = f": `{text}`" if (text := self._source_text(place)) else ""
            parts.append(f"{'at' if place.is_exact else 'near'} {self._location(place)}{quoted}")
        return ", ".join(parts)

    def _location(self, place: Place) -> str:
        path, line = _users_line(place)
        if _CUPYS_FILE.search(path):
            return f"line {line} of its source"
        return Frame(os.path.join(self._root, path), line, "").location(self._root)[-300:]

    def _source_text(self, place: Place) -> str:
        path, line = _users_line(place)
        if _CUPYS_FILE.search(path):
            return self._cupys_line(place, line)
        return _text_of([os.path.join(self._root, path)], line)

    def _cupys_line(self, place: Place, line: int) -> str:
        """From the kept sources that have the kernel's name."""
        name = demangled(place.symbol or "").partition("<")[0].rpartition("::")[2]
        word = re.compile(rf"\b{re.escape(name)}\s*\(".encode())
        kept = self._folder.glob("*.cu") if name else ()
        return _text_of((str(path) for path in kept if word.search(path.read_bytes())), line)


def _users_line(place: Place) -> tuple[str, int]:
    """A line in the toolkit's headers is given only where there is no other."""
    own = [each for each in place.lines if not _TOOLKIT.search(each[0])]
    return (own or place.lines)[-1]


def _kernel(place: Place) -> str | None:
    return place.symbol and shortened(demangled(place.symbol))


def _text_of(paths: Iterable[str], line: int) -> str:
    """Nothing, unless these files agree on it."""
    texts = set()
    for path in filter(os.path.isfile, paths):
        with contextlib.suppress(OSError), open(path, errors="replace") as file:
            texts.add(next((text for n, text in enumerate(file, 1) if n == line), "").strip())
    return texts.pop()[:300] if len(texts) == 1 else ""
