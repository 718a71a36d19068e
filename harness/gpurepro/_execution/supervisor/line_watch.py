"""The user's own patterns, looked for in each line of a command's output as it arrives."""

import hashlib
import re

from gpurepro._execution.instrument import Picked
from gpurepro._logs.escapes import uncoloured

_LONGEST_LINE = 1 << 20  # a longer one is searched in pieces
_KEPT, _KEPT_LENGTH = 100, 200
_WILDCARD = re.compile(r"(?<!\\)(?:\\\\)*(?:[.\[]|\\[dDwWS])")


class LineWatch:
    def __init__(self, fail_on: str | None, same_output: str | None) -> None:
        self.failing_line: str | None = None
        self._fail_on = re.compile(fail_on) if fail_on else None
        self._same = re.compile(same_output) if same_output else None
        # A mere word always equals itself, so it stands for its line.
        self._takes_lines = not _WILDCARD.search(same_output or "")
        self._unfinished = b""
        self._matches = self._sum = 0
        self._firsts: list[str] = []

    def feed(self, data: bytes) -> None:
        if self._fail_on or self._same:
            *lines, self._unfinished = re.split(rb"[\r\n]", self._unfinished + data)
            for line in lines:
                self._look_at(line)
            while len(self._unfinished) > _LONGEST_LINE:
                self._look_at(self._unfinished[:_LONGEST_LINE])
                self._unfinished = self._unfinished[_LONGEST_LINE:]

    def finish(self) -> "LineWatch":
        """Once the output has ended, since its last line may have no end."""
        self.feed(b"\n")
        return self

    def picked(self) -> Picked:
        return Picked(self._matches, f"{self._sum:x}", tuple(self._firsts))

    def _look_at(self, data: bytes) -> None:
        if not (line := uncoloured(data).decode(errors="backslashreplace")):
            return
        if self._fail_on and self.failing_line is None and (found := self._fail_on.search(line)):
            self.failing_line = line[max(0, found.start() - 200) :][:600]
        texts = [found[0] for found in self._same.finditer(line) if found[0]] if self._same else []
        for text in [line] if texts and self._takes_lines else texts:
            # A sum, since delays may fairly change the order in which threads and children print.
            self._sum += int.from_bytes(hashlib.sha256(text.encode()).digest()[:16])
            self._matches += 1
            if len(self._firsts) < _KEPT:
                self._firsts.append(text[:_KEPT_LENGTH])
