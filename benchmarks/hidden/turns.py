"""Lets commands start side by side, and use the GPU one after another.

Starting takes longer than a few trials do. Each command gets GPU locks of its own, which are held
until its turn, so it imports its frameworks and then waits before its first trial.
"""

import contextlib
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from gpurepro._machine.gpus import discover
from gpurepro._machine.leases import Leases, Need
from gpurepro._machine.shared_files import try_lock

Process = subprocess.Popen[bytes]
_machine = cache(discover)


class Turns:
    def __init__(self) -> None:
        self._turn = threading.Lock()

    @contextlib.contextmanager
    def taken(
        self, locks: Path, start: Callable[[dict[str, str]], Process]
    ) -> Iterator[tuple[Process, float]]:
        """`start` is given the variables for its command. Also gives the seconds that it took."""
        gpus = _machine().gpus
        with contextlib.ExitStack() as held:
            if gpus:
                held.enter_context(Leases(locks).take(lambda: gpus, Need(len(gpus), 1, True)))
            started, process = time.monotonic(), start({"GPUREPRO_LOCKS": str(locks)})
            while gpus and process.poll() is None and not _is_waiting(locks):
                time.sleep(0.05)
            seconds = time.monotonic() - started
            with self._turn:
                held.close()
                yield process, seconds


def _is_waiting(locks: Path) -> bool:
    if lock := try_lock(min(locks.glob("*.turn.lock"))):
        lock.release()
    return not lock
