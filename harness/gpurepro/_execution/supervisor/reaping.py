"""Leaving no process behind."""

import contextlib
import ctypes
import os
import signal
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36
_prctl = ctypes.CDLL(None).prctl


def adopt_orphans() -> None:
    """Make descendants that lose their parent our children, even after `setsid`."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def die_with_parent() -> None:
    _prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)


def reap() -> tuple[dict[int, int], bool]:
    """Exit codes of the children that have ended (negative for a signal), and if any remain."""
    ended: dict[int, int] = {}
    while True:
        try:
            pid, status = os.waitpid(-1, os.WNOHANG)
        except ChildProcessError:
            return ended, False
        if pid == 0:
            return ended, True
        ended[pid] = os.waitstatus_to_exitcode(status)


def kill_descendants(known: Iterable[int] = (), patience: float = 20.0) -> bool:
    """False if a process will not die, which means that it is stuck in the kernel or driver."""
    waiting = set(known)
    for pid in waiting:
        os.kill(pid, signal.SIGKILL)  # an unreaped child's id cannot have been reused
    started = time.monotonic()
    while True:
        ended, remaining = reap()
        waiting -= ended.keys()
        elapsed = time.monotonic() - started
        if not remaining or elapsed > patience:
            return not remaining
        if not waiting or elapsed > 1:  # searching is slow, and most trials start nothing
            _kill_all_found()
        time.sleep(0.001 if elapsed < 1 else 0.05)


def descendants() -> list["psutil.Process"]:
    import psutil  # late: every module in the fork server adds to each worker's fork and exit

    return psutil.Process().children(recursive=True)


def _kill_all_found() -> None:
    import psutil

    for process in descendants():
        with contextlib.suppress(psutil.Error):
            process.kill()
