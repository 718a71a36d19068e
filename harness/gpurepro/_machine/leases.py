"""Sharing GPUs between threads, xdist workers and separate runs, through file locks.

Each GPU has a number of slots that follows from its memory. A process takes one; an exclusive
trial takes them all. The kernel frees a lock whose holder dies.
"""

import contextlib
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gpurepro._machine.gpus import Gpu
from gpurepro._machine.shared_files import Lock, open_shared, try_lock
from gpurepro._model.problems import MachineProblem

MAX_WAIT = 3600
_SLOT_MEMORY = 5 << 30
_MAX_SLOTS = 16


@dataclass(frozen=True)
class Lease:
    gpus: tuple[Gpu, ...]
    was_alone: Callable[[], bool]  # whether no other trial has had these GPUs meanwhile


@dataclass(frozen=True)
class Need:
    gpus: int
    processes: int  # on each
    alone: bool
    follows: Lease | None = None  # of the cell's previous trial, which never runs at the same time


class Leases:
    def __init__(self, folder: Path | None = None) -> None:
        # Not TMPDIR, which CI systems set per job: two jobs must find the same locks.
        self._folder = folder or Path(os.environ.get("GPUREPRO_LOCKS", "/tmp/gpurepro-locks"))
        self._turn = threading.Lock()
        self.cancelled = threading.Event()

    @contextlib.contextmanager
    def take(self, usable: Callable[[], Sequence[Gpu]], need: Need) -> Iterator[Lease]:
        """The least busy GPUs that have room."""
        with contextlib.ExitStack() as held:
            try:
                lease = self._wait_for(usable, need, held)
            except OSError as error:
                remedy = "set GPUREPRO_LOCKS to a folder that all jobs on this machine can write"
                raise MachineProblem(f"cannot lock a GPU: {error}; {remedy}") from None
            yield lease

    def _wait_for(
        self, usable: Callable[[], Sequence[Gpu]], need: Need, held: contextlib.ExitStack
    ) -> Lease:
        with contextlib.suppress(FileExistsError):
            self._folder.mkdir(parents=True)
            self._folder.chmod(0o777)  # runs of other users share it
        give_up = time.monotonic() + MAX_WAIT
        # One request looks at a time and keeps its turn, so that a large one is never starved.
        # Runs that see different GPUs have no turn in common, and do not wait for each other.
        with self._turn, contextlib.ExitStack() as turns:
            for uuid in sorted(gpu.uuid for gpu in usable()):
                while not (turn := self._try(f"{uuid}.turn")):
                    self._pause(give_up)
                turns.callback(turn.release)
            while not (lease := self._claim(usable(), need, held)):
                self._pause(give_up)
            return lease

    def _pause(self, give_up: float) -> None:
        if self.cancelled.wait(0.005) or time.monotonic() > give_up:
            raise MachineProblem(f"no GPU came free in {MAX_WAIT} s; see what else is running")

    def _claim(self, gpus: Sequence[Gpu], need: Need, held: contextlib.ExitStack) -> Lease | None:
        free = {
            gpu.uuid: [lock for n in range(slots(gpu)) if (lock := self._try(f"{gpu.uuid}.{n}"))]
            for gpu in gpus
        }
        busy = {gpu.uuid: slots(gpu) - len(free[gpu.uuid]) for gpu in gpus}
        wanted = {g.uuid: slots(g) if need.alone else min(need.processes, slots(g)) for g in gpus}
        roomy = [gpu for gpu in gpus if len(free[gpu.uuid]) >= wanted[gpu.uuid]]
        chosen = sorted(roomy, key=lambda gpu: busy[gpu.uuid])[: need.gpus]
        chosen = [gpu for gpu in gpus if gpu in chosen and len(chosen) == need.gpus]
        for gpu in gpus:
            kept = wanted[gpu.uuid] if gpu in chosen else 0
            for lock in free[gpu.uuid][:kept]:
                held.callback(lock.release)
            for lock in free[gpu.uuid][kept:]:
                lock.release()
        if not chosen:
            return None
        if need.follows and need.follows.gpus == tuple(chosen) and need.follows.was_alone():
            return need.follows
        marks = [self._folder / f"{gpu.uuid}.last-lease" for gpu in chosen]
        token = os.urandom(8)
        for mark in marks:
            with open_shared(mark) as file:
                file.write(token)
        alone = not any(busy[gpu.uuid] for gpu in chosen)
        return Lease(tuple(chosen), lambda: alone and all(_reads(m) == token for m in marks))

    def _try(self, name: str) -> Lock | None:
        return try_lock(self._folder / f"{name}.lock")


def slots(gpu: Gpu) -> int:
    if gpu.one_process or gpu.mps:  # MPS passes one client's fault on to the others
        return 1
    return max(1, min(_MAX_SLOTS, gpu.memory // _SLOT_MEMORY))


def _reads(mark: Path) -> bytes | None:
    with contextlib.suppress(OSError):
        return mark.read_bytes()
    return None
