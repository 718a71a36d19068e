"""A process's output, searched for GPU errors as it arrives, since only its ends are kept."""

import time

from gpurepro._execution.instrument import Printed
from gpurepro._execution.supervisor.line_watch import LineWatch
from gpurepro._execution.supervisor.output import CappedOutput
from gpurepro._logs.escapes import uncoloured
from gpurepro._logs.findings import Finding
from gpurepro._logs.scanner import Scanner

_EXCERPT = 16 * 1024


class Transcript(CappedOutput):
    def __init__(self, fail_on: str | None = None, same_output: str | None = None) -> None:
        super().__init__()
        self.watch = LineWatch(fail_on, same_output)
        self.first_error_at: float | None = None
        self.is_searched = True
        self._scanner = Scanner()
        self._recent = b""
        self._excerpt = b""  # around the first error
        self._room = _EXCERPT

    def add(self, data: bytes) -> None:
        super().add(data)
        if not self.is_searched:
            return
        self._scanner.feed(data)
        self.watch.feed(data)
        if self.first_error_at is None:
            self._recent = self._recent[-_EXCERPT:] + data
            if self._scanner.found_any:
                self.first_error_at, self._excerpt = time.monotonic(), self._recent
        elif self._room > 0:
            self._excerpt += data[: self._room]
            self._room -= len(data)

    def findings(self) -> list[Finding]:
        """The cause first. Ask once the output has ended."""
        return self._scanner.finish()

    def printed(self) -> Printed:
        return Printed(self.text(), self.findings())

    def text(self) -> str:
        """The kept ends, with the first error's surroundings if those were left out."""
        kept = bytes(self)
        lost = self._excerpt not in kept
        return uncoloured(self._excerpt + b"\n" + kept if lost else kept).decode(errors="replace")
