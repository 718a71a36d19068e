"""The executor for this machine, which runs the trials of several cells at once."""

import threading
from dataclasses import replace

from gpurepro._execution.job import Report
from gpurepro._execution.schedule.executor import Executor, Needs, place_on
from gpurepro._execution.schedule.overlap import Turn
from gpurepro._execution.schedule.queue import Backlog, Batch
from gpurepro._execution.schedule.runner import Runner
from gpurepro._machine import allowance
from gpurepro._machine.gpus import Machine
from gpurepro._machine.placement import Placement
from gpurepro._model.observed import Trial
from gpurepro._model.options import Settings
from gpurepro._model.problems import Problem

_PER_GPU = 8  # making contexts is serialised in the driver, and more processes slow it down
_EARLY = 2  # of a cell's trials: one starts the driver while the other makes its context


def default_jobs(machine: Machine) -> int:
    gigabytes = allowance.free_memory() >> 30
    return max(1, min(allowance.cores(), gigabytes // 2, _PER_GPU * max(1, len(machine.gpus))))


class LocalExecutor(Executor):
    def __init__(self, machine: Machine, settings: Settings, jobs: int | None) -> None:
        self.machine, self._settings = machine, settings
        self._runner = Runner(machine)
        self._jobs = jobs or default_jobs(machine)
        # Trials of one cell may share files or a fixture, so they overlap only on request.
        self._per_cell = jobs or 1
        self._by_process = not jobs
        self._queue = Backlog()
        self._running: list[Batch] = []
        self._changed = threading.Condition()
        self._threads: list[threading.Thread] = []
        self._closed = False

    def place(self, needs: Needs) -> Placement:
        return place_on(self.machine, needs, self._settings)

    def submit(self, batch: Batch) -> None:
        self._runner.foresee(batch.job, batch.launch)
        with self._changed:
            if self._closed:
                raise KeyboardInterrupt
            room = 2 * self._jobs + _EARLY - len(self._threads)
            for _ in range(min(len(batch.trials), room)):
                thread = threading.Thread(target=self._work, daemon=True)
                thread.start()
                self._threads.append(thread)
            self._queue.append(batch)
            self._changed.notify_all()

    def close(self) -> None:
        """Trials that this cuts short are not recorded, and whoever waits is interrupted."""
        with self._changed:
            self._closed = True
            for batch in (*self._queue, *self._running):
                self._drop(batch)
                batch.finish(KeyboardInterrupt())
            self._changed.notify_all()
        self._runner.close()
        for thread in self._threads:
            thread.join(5)

    def _work(self) -> None:
        while claim := self._claim():
            batch, numbers, turn = claim
            try:
                self._run(batch, numbers, turn)
            except BaseException as failure:
                self._give_up(batch, failure)
                self._drop(batch)
            with self._changed:
                self._running.remove(batch)
                batch.turns.remove(turn)
                if not batch.trials and not batch.turns:
                    batch.finish()
                turn.end()

    def _claim(self) -> tuple[Batch, range, Turn] | None:
        with self._changed:
            while not self._closed:
                if chosen := self._next():
                    batch, after = chosen
                    taken = len(batch.trials) if batch.job.reusable else 1
                    numbers, batch.trials = batch.trials[:taken], batch.trials[taken:]
                    if not batch.trials:
                        self._queue.remove(batch)
                    self._running.append(batch)
                    batch.turns.append(turn := Turn(after, self._changed))
                    return batch, numbers, turn
                self._changed.wait()
        return None

    def _next(self) -> tuple[Batch, Turn | None] | None:
        """A batch that may start a trial, and the turn that the trial must wait for."""
        if any(map(_needs_the_machine, self._running)):
            return None
        waiting = sum(b.count("waiting") * self._weight(b) for b in set(self._running))
        for batch in self._queue.in_order(self._running):
            if _needs_the_machine(batch):
                return None if self._running else (batch, None)
            if batch.count("running") < self._per_cell:
                if self._load_beside(batch) - waiting < self._jobs:
                    return batch, None
                break
        # With many trials at once the driver is never idle, and an early start gains nothing.
        for batch in self._running:
            last = batch.turns[-1]
            invited = batch.trials and last.invites and last.stage != "over"
            room = self._load_beside(batch) < max(self._jobs, 1 + _EARLY)
            if invited and room and batch.count("waiting") < _EARLY:
                return batch, last
        return None

    def _load_beside(self, batch: Batch) -> int:
        """A cell's next trial need not wait for the last one's process to be torn down."""
        return sum(map(self._weight, self._running)) - batch.count("over") * self._weight(batch)

    def _weight(self, batch: Batch) -> int:
        """The jobs that one trial takes. `--jobs` counts trials, and the default contexts."""
        return batch.job.cell.processes if self._by_process and batch.job.on_real_gpus else 1

    def _run(self, batch: Batch, numbers: range, turn: Turn) -> None:
        checks_import = batch.job.can_be_early and bool(batch.trials) and turn.after is None
        job = replace(batch.job, checks_import=checks_import)
        while numbers and turn.wanted:
            for report in self._runner.run(job, batch.launch, numbers, batch.expected, turn):
                if self._closed:
                    return
                batch.record(numbers[0], report)
                numbers = numbers[1:]
                if not report.trial.counts:
                    self._drop(batch)
                    return

    def _give_up(self, batch: Batch, failure: BaseException) -> None:
        try:
            if not isinstance(failure, Exception) or isinstance(failure, Problem):
                raise failure  # an interrupt, or a run folder that cannot be written
            batch.record(None, Report(Trial(error=f"the trial could not be run: {failure!r}")))
        except BaseException as fatal:
            batch.failure = fatal

    def _drop(self, batch: Batch) -> None:
        with self._changed:
            for turn in batch.turns:
                turn.cancel()
            if batch.trials:
                batch.trials = range(0)
                self._queue.remove(batch)


def _needs_the_machine(batch: Batch) -> bool:
    """On real GPUs, a lease keeps an exclusive trial alone; elsewhere we must."""
    return batch.job.exclusive and not batch.job.on_real_gpus
