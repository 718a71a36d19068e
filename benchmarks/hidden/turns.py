"""Lets commands start side by side, and use the GPU one after another.

Starting takes longer than a few trials do. Each command gets GPU locks of its own, which are held
until its turn, so it imports its frameworks and then waits before its first trial.
"""

import contextlib
import threading
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import TypeVar

from gpurepro._machine.gpus import discover
from gpurepro._machine.leases import Leases, Need

T = TypeVar("T")
_machine = cache(discover)


class Turns:
    def __init__(self) -> None:
        self._turn = threading.Lock()

    @contextlib.contextmanager
    def taken(self, locks: Path, start: Callable[[dict[str, str]], T]) -> Iterator[T]:
        """`start` is given the variables for its command."""
        gpus = _machine().gpus
        with contextlib.ExitStack() as held:
            if gpus:
                held.enter_context(Leases(locks).take(lambda: gpus, Need(len(gpus), 1, True)))
            started = start({"GPUREPRO_LOCKS": str(locks)})
            with self._turn:
                held.close()
                yield started
