"""Failures that never reach a rank: in other threads, destructors, futures and child processes."""

import os
import sys
import threading
import time
from dataclasses import replace
from typing import Any

from gpurepro._execution.exit_codes import ending
from gpurepro._execution.frames import guilty, render
from gpurepro._execution.job import Job
from gpurepro._execution.messages import Faulted
from gpurepro._execution.worker.classify import classify
from gpurepro._execution.worker.link import Link
from gpurepro._execution.worker.patching import before
from gpurepro._execution.worker.unheard.children import Child, Children
from gpurepro._execution.worker.unheard.futures import Futures
from gpurepro._model.cell import ranks_of
from gpurepro._model.observed import Fault

RANK_OF_THREAD = "_gpurepro_rank"
_MAX_UNHEARD = 8  # different failures; more would only bury the first


class Uncaught:
    """Made before the case is imported, since its module may start a thread or a process."""

    def __init__(self, job: Job, link: Link, process: int) -> None:
        self._job, self._link, self._process, self._owner = job, link, process, os.getpid()
        self._exiting = False
        self._ignored: list[Fault] = []
        self.children, self._futures = Children(job.root), Futures(job.root)
        start = threading.Thread.start

        def start_as_same_rank(thread: threading.Thread) -> None:
            setattr(thread, RANK_OF_THREAD, _current_rank())
            start(thread)

        threading.Thread.start = start_as_same_rank  # type: ignore[assignment, method-assign]
        threading.excepthook = self._in_thread
        sys.unraisablehook = self._unraisable

    def has_loose_ends(self) -> bool:
        """Whether a later trial in this process could be blamed for what this one left."""
        unheard = self.children.unheard() or self._futures.unheard()
        return bool(unheard) or self.children.any_running() or threading.active_count() > 1

    def report_ignored(self) -> None:
        """These come last, because destructors echo a sticky error from the wrong place."""
        for fault in self._ignored:
            self._send(fault)

    def report_unheard(self, after_fault: bool = False) -> None:
        """Call it once no code is left that could still look at them."""
        for fault in self._futures.unheard()[:_MAX_UNHEARD]:
            self._send(self._placed(fault))
        for child in self.children.unheard()[:_MAX_UNHEARD]:
            # A fault may be a library's own way to report its child.
            if not after_fault or child.started_at.is_users(self._job.root):
                self._send(self._placed(self._crash_of(child)), child.name)

    def begin_exit(self) -> None:
        self._exiting = True
        # `weakref.finalize` prints its exit handlers' exceptions through this hook.
        before(sys, "excepthook", lambda kind, error, trace: self._report(error))

    def _crash_of(self, child: Child) -> Fault:
        name, how = ending(child.exit_code or 0)
        location, source = guilty([child.started_at], self._job.root)
        message = f"child process {child.name} {how}, and nothing read its exit code"
        details = f"Started at:\n{render([child.started_at], self._job.root)}"
        return Fault(
            "crash", message, error=name, location=location, source=source, details=details
        )

    def _placed(self, fault: Fault, rank: int | None = None) -> Fault:
        ranks = ranks_of(self._job.cell, self._process)
        return replace(fault, process=self._process, rank=ranks[0] if len(ranks) == 1 else rank)

    def _send(self, fault: Fault, child: str | None = None) -> None:
        if os.getpid() == self._owner:
            self._link.send(Faulted(fault, time.monotonic(), child))

    def _report(self, error: BaseException) -> None:
        self._send(self._placed(classify(error, self._job.root), _current_rank()))

    def _in_thread(self, event: threading.ExceptHookArgs) -> None:
        threading.__excepthook__(event)
        error = event.exc_value
        if error is not None and not (isinstance(error, SystemExit) and not error.code):
            self._report(error)

    def _unraisable(self, event: Any) -> None:
        sys.__unraisablehook__(event)
        if event.exc_value is not None and not sys.is_finalizing() and not self._ignored:
            fault = classify(event.exc_value, self._job.root)
            self._ignored.append(self._placed(fault, _current_rank()))
            if self._exiting:
                self.report_ignored()


def _current_rank() -> int | None:
    return getattr(threading.current_thread(), RANK_OF_THREAD, None)
