"""The `rank` that a case's body is given."""

import functools
import inspect
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from gpurepro._execution.messages import NewDeadline
from gpurepro._model.cell import Cell, ranks_of

if TYPE_CHECKING:
    from gpurepro._execution.worker.ranks import Ranks

T = TypeVar("T")


class Rank:
    """One thread of one process. `device` is already current, and None in a host-only cell."""

    def __init__(self, ranks: "Ranks", cell: Cell, process: int, thread: int, device: int | None):
        self._ranks = ranks
        self.cell = cell
        self.process = process
        self.thread = thread
        self.device: Any = device
        self.index = ranks_of(cell, process)[thread]
        self.size = cell.ranks

    def barrier(self) -> None:
        """Wait until every rank of every process is here."""
        self._ranks.barrier(self.index)

    def broadcast(self, value: T, root: int = 0) -> T:
        """Give every rank the value that rank `root` passed. Between processes it is pickled."""
        if root not in range(self.size):
            raise ValueError(f"root={root!r} is not one of the {self.size} ranks")
        return self._ranks.broadcast(self.index, value, root)

    def once(self, function: Callable[[], T]) -> T:
        """Call `function` once in this process, and give its result to every thread that asks."""
        # Each thread makes its own lambda or partial, so those are known by where they are written.
        key: object = function
        if inspect.isfunction(function):
            key = (function.__code__, id(function.__code__))
        elif isinstance(function, functools.partial):
            caller = sys._getframe(1)
            key = (caller.f_code, id(caller.f_code), caller.f_lasti)
        return self._ranks.once(self.index, key, function)

    def deadline(self, seconds: float) -> None:
        """Move the trial's deadline to `seconds` from now, as after a slow set-up."""
        if not 0 < seconds < 1e6:
            raise ValueError(f"a deadline must be a positive number of seconds, not {seconds!r}")
        self._ranks.link.send(NewDeadline(float(seconds)))

    def __repr__(self) -> str:
        return f"<rank {self.index} of {self.size}: process {self.process}, thread {self.thread}>"
