"""Exceptions that Python would only print: in other threads, destructors and exit handlers."""

import os
import sys
import threading
from typing import Any

from gpurepro._execution.job import Job
from gpurepro._execution.worker import gpu
from gpurepro._execution.worker.classify import classify
from gpurepro._execution.worker.team import RANK_OF_THREAD, Team


class Strays:
    def __init__(self, job: Job, team: Team) -> None:
        self.team, self.exiting = team, False
        self._job, self._owner = job, os.getpid()
        self._ignored: list[tuple[BaseException, int | None]] = []
        start = threading.Thread.start

        def start_as_same_rank(thread: threading.Thread) -> None:
            setattr(thread, RANK_OF_THREAD, _current_rank())
            start(thread)

        threading.Thread.start = start_as_same_rank  # type: ignore[assignment, method-assign]
        threading.excepthook = self._in_thread
        sys.unraisablehook = self._unraisable

    def _report(self, error: BaseException, rank: int | None) -> None:
        if os.getpid() == self._owner:
            self.team.report(classify(error, self._job.root), rank)

    def _in_thread(self, event: threading.ExceptHookArgs) -> None:
        threading.__excepthook__(event)
        if event.exc_value is not None and event.exc_type is not SystemExit:
            self._report(event.exc_value, _current_rank())

    def _unraisable(self, event: Any) -> None:
        sys.__unraisablehook__(event)
        if event.exc_value is not None and not sys.is_finalizing() and not self._ignored:
            self._ignored.append((event.exc_value, _current_rank()))
            if self.exiting:
                self.report_ignored()

    def report_ignored(self) -> None:
        """These come last, because destructors echo a sticky error from the wrong place."""
        if self._ignored and self.team.first_error is None:
            self._report(*self._ignored[0])

    def synchronize(self) -> None:
        """Threads that outlived the body may have launched more work."""
        ours = self._job.cell.gpus and os.getpid() == self._owner
        if ours and (self._job.context or gpu.is_started()):
            gpu.synchronize_all()


def _current_rank() -> int | None:
    return getattr(threading.current_thread(), RANK_OF_THREAD, None)
