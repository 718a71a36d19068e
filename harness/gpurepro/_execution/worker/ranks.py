"""The ranks of one process, for one trial."""

import contextlib
import inspect
import itertools
import pickle
import threading
import time
from collections.abc import AsyncIterator, Callable, Generator
from dataclasses import replace
from typing import Any, TypeVar

from gpurepro._execution.instrument import BodyStep
from gpurepro._execution.job import Job
from gpurepro._execution.messages import Faulted, MeetingPoint, NoResult
from gpurepro._execution.shared_state import SharedState
from gpurepro._execution.worker import gpu
from gpurepro._execution.worker.classify import classify, skip_reason
from gpurepro._execution.worker.link import Link
from gpurepro._execution.worker.rank import Rank
from gpurepro._execution.worker.signal_handlers import SignalHandlers
from gpurepro._execution.worker.uncaught import RANK_OF_THREAD, Uncaught
from gpurepro._model.cell import Cell, ranks_of
from gpurepro._model.leaks import LeakCheck, leaked_per_repeat
from gpurepro._model.observed import Fault
from gpurepro._model.problems import SetupLost

T = TypeVar("T")
# What a call gives back when it has only promised to run the code.
_LAZY = (
    Generator,
    AsyncIterator,
    contextlib._GeneratorContextManagerBase,
    map,
    filter,
    zip,
    enumerate,
    itertools.chain,
    itertools.starmap,
    itertools.islice,
)


class Ranks:
    def __init__(
        self,
        job: Job,
        cell: Cell,
        process: int,
        link: Link,
        shared_state: SharedState,
        uncaught: Uncaught,
        run: int = 0,
    ) -> None:
        """`run` counts the earlier runs of the body in this trial."""
        self.link, self._uncaught, self._run = link, uncaught, run
        self.first_error: BaseException | None = None
        self.job, self._cell, self._process, self._shared = job, cell, process, shared_state
        self._indexes = ranks_of(cell, process)
        size = len(self._indexes)
        self._start = threading.Barrier(size, self._begin)
        self._barrier = threading.Barrier(size, lambda: self._meet("barrier"))
        self._repeat = threading.Barrier(size, lambda: self._meet("repeat"))
        self._end = threading.Barrier(size)
        self._parcel: Any = None
        self._made_once: dict[object, Any] = {}
        self._locks: dict[object, threading.RLock] = {}

    def run(self, body: Callable[[Rank], object]) -> None:
        """Thread 0 is the caller's, so that a body can set signal handlers or open a debugger."""
        # Not daemons: threads that a body starts would inherit that, and be cut off unheard.
        threads = [
            threading.Thread(target=self._run_rank, args=(body, thread))
            for thread in range(1, len(self._indexes))
        ]
        for each in threads:
            each.start()
        self._run_rank(body, 0)
        for each in threads:
            each.join()
        if self.first_error is None:
            self._uncaught.report_ignored()
            if not self.job.leak_check:
                self._take_steps(lambda step: step.after_body(self._run, measures_memory=False))

    def _begin(self) -> None:
        self._meet("ready")
        self._take_steps(lambda step: step.before_body(self._run))

    def _take_steps(self, take: Callable[[BodyStep], None]) -> None:
        try:
            for step in self.job.process.steps:
                take(step)
        except Exception as error:
            self.link.send(NoResult("error", f"an instrument failed: {error!r}"[:2000]))

    def synchronize(self, every_context: bool = True) -> None:
        """Launches are asynchronous, so code can return before its kernel has faulted."""
        if self.job.cell.gpus and (self.job.context or gpu.is_started()):
            gpu.synchronize_current()
            if every_context:
                gpu.synchronize_all()

    def release(self) -> None:
        """Wake the ranks that wait for a failed one, where no supervisor will end them."""
        for barrier in (self._start, self._barrier, self._repeat):
            barrier.abort()

    def _run_rank(self, body: Callable[[Rank], object], thread: int) -> None:
        device = self.job.device_of(self._process, thread)
        rank = Rank(self, self._cell, self._process, thread, device)
        setattr(threading.current_thread(), RANK_OF_THREAD, rank.index)
        self._shared.set_thread(rank.index, threading.get_ident())
        if self._enter(rank):
            if check := self.job.leak_check:
                self._attempt(rank, lambda: self._check_for_leak(body, rank, check))
            else:
                self._attempt(rank, lambda: _call(body, rank))
        # Synchronising while another thread still works could hide its race, or break its capture.
        self._end.wait()
        if device is not None and self.first_error is None:
            self._attempt(rank, lambda: self.synchronize(every_context=thread == 0))

    def _enter(self, rank: Rank) -> bool:
        try:
            if rank.device is not None and self.job.context:
                gpu.activate(rank.device)
            self._start.wait()
        except Exception as error:
            self.first_error = self.first_error or error
            self.link.send(
                NoResult("error", f"rank {rank.index} could not start: {error!r}"[:2000])
            )
            return False
        return True

    def _attempt(self, rank: Rank, step: Callable[[], None]) -> None:
        self._shared.set_state(rank.index, "running")
        handlers = SignalHandlers()
        try:
            step()
        except BaseException as error:
            while True:
                try:
                    at = time.monotonic()  # classifying is slow enough to be overtaken
                    self._shared.set_state(rank.index, "reporting")
                    handlers.silence()
                    break
                except BaseException as interruption:
                    handlers.interruption = interruption
            if cause := handlers.complaint_about(self._uncaught.children.any_died):
                self.report(classify(cause, self.job.root), rank.index, at - 1e-6)
            self._shared.set_state(rank.index, self._tell_of(error, rank, at))
        else:
            self._shared.set_state(rank.index, "finished")

    def _tell_of(self, error: BaseException, rank: Rank, at: float) -> str:
        """Returns the rank's state."""
        self.first_error = self.first_error or error
        if (reason := skip_reason(error)) is not None:
            self.link.send(NoResult("skip", reason))
            return "skipped"
        if isinstance(error, SetupLost):
            self.link.send(NoResult("error", str(error)))
            return "failed"
        self._take_steps(lambda step: step.after_failure())
        self.report(classify(error, self.job.root), rank.index, at)
        states = self._shared.states()
        if not any(states[other] == "running" for other in self._indexes if other != rank.index):
            self._uncaught.report_unheard(after_fault=True)  # the process is about to be killed
        return "failed"

    def report(self, fault: Fault, index: int | None, at: float | None = None) -> None:
        fault = replace(fault, rank=index, process=self._process)
        self.link.send(Faulted(fault, at or time.monotonic()))

    def _check_for_leak(self, body: Callable[[Rank], object], rank: Rank, check: LeakCheck) -> None:
        readings = []
        for run in range(1 + check.repeats):
            _call(body, rank)
            self._wait(self._repeat, rank.index)
            if rank.thread == 0:
                readings.append(self._measure(run, is_last=run == check.repeats))
            self._wait(self._repeat, rank.index)
        for used in zip(*readings, strict=True):
            if leaked := leaked_per_repeat(used, check.threshold):
                message = f"{leaked:,} bytes per repeat, over {check.repeats} repeats"
                details = "bytes in use after each repeat: " + ", ".join(map(str, used))
                self.report(Fault("leak", message, details=details), rank.index)
                return

    def _measure(self, run: int, is_last: bool) -> tuple[int, int]:
        if self.job.process.steps:
            self.synchronize()
        self._take_steps(lambda step: step.after_body(run, measures_memory=True))
        used = gpu.memory_in_use(real=self.job.on_real_gpus)
        if not is_last:
            self._take_steps(lambda step: step.before_body(run + 1))
        return used

    def _meet(self, point: MeetingPoint) -> None:
        if point == "ready" or self._cell.processes > 1:
            self.link.meet(point)

    def _wait(self, barrier: threading.Barrier, index: int) -> None:
        self._shared.set_state(index, "waiting")
        barrier.wait()
        self._shared.set_state(index, "running")

    def barrier(self, index: int) -> None:
        self._wait(self._barrier, index)

    def broadcast(self, index: int, value: T, root: int) -> T:
        if index == root:
            self._parcel = value
            if self._cell.processes > 1:
                self._shared.put_parcel(pickle.dumps(value))
        self.barrier(index)
        received: T = self._parcel if root in self._indexes else pickle.loads(self._shared.parcel())
        self.barrier(index)  # before the next broadcast overwrites it
        return received

    def once(self, index: int, key: object, function: Callable[[], T]) -> T:
        self._shared.set_state(index, "waiting")
        with self._locks.setdefault(key, threading.RLock()):
            self._shared.set_state(index, "running")
            if key not in self._made_once:
                try:
                    self._made_once[key] = (function(), None)
                except BaseException as error:
                    self._made_once[key] = (None, error)
        result: T = self._made_once[key][0]
        if (failure := self._made_once[key][1]) is not None:
            raise failure
        return result


def _call(body: Callable[[Rank], object], rank: Rank) -> None:
    result = body(rank)
    if inspect.isawaitable(result) or isinstance(result, _LAZY):
        raise TypeError("the body returned a coroutine or a generator, so its code never ran")
    if result is False or (type(result).__name__ in ("bool", "bool_") and not result):
        raise AssertionError("the body returned False; check results with assert")
