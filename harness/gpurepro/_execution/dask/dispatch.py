"""Giving each cell to a worker that can run it, and to another if that one is lost."""

import asyncio
import contextlib
import itertools
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any

from gpurepro._execution.dask.worker_state import Parcel, Survey, run_trials
from gpurepro._execution.dask.workers import Lost, Worker, Workers
from gpurepro._execution.job import Job, Report
from gpurepro._execution.schedule.queue import Batch
from gpurepro._model.observed import Trial

_CHUNK = 100  # trials of a reusable case in one task
_numbers = itertools.count()


@dataclass(eq=False)
class Order:
    batch: Batch
    job: Job  # with paths inside the parcel
    suits: Callable[[Survey], bool]  # the same object for all cells with the same needs
    lost_on: Survey | None = None
    number: int = field(default_factory=lambda: next(_numbers))

    @property
    def alone(self) -> bool:
        """A rerun has its worker to itself, so that a second loss takes no other cell along."""
        return self.job.exclusive or self.lost_on is not None

    def gpus_on(self, worker: Worker) -> int:
        assert worker.survey
        wanted = self.job.cell.gpus if self.job.on_real_gpus else 0
        return min(wanted, len(worker.survey.machine.gpus))


class Dispatcher:
    """Its methods are for the caller's thread; all else happens in an event loop of its own."""

    def __init__(self, address: str, parcel: Parcel, jobs: int | None, patience: float) -> None:
        self._jobs, self._patience = jobs, patience
        self._workers = Workers(address, parcel, self._dispatch)
        self._queues: dict[object, deque[Order]] = defaultdict(deque)
        self._unserved_since: dict[object, float] = {}
        self._running: dict[Worker, list[Order]] = defaultdict(list)
        self._closed = False
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def connect(self) -> list[Survey]:
        async def surveys() -> list[Survey]:
            await self._workers.connect(self._patience)
            return [worker.survey for worker in self._workers.usable if worker.survey]

        found: list[Survey] = self._wait_for(surveys())
        return sorted(found, key=lambda survey: (survey.host.name, survey.worker))

    def take_refusals(self) -> list[str]:
        refusals = self._workers.refusals
        return [refusals.pop(0) for _ in range(len(refusals))]

    def submit(self, order: Order) -> None:
        self._loop.call_soon_threadsafe(self._enqueue, order)

    def close(self) -> None:
        """Trials that this cuts short are not recorded."""
        if not self._closed:
            self._closed = True
            with contextlib.suppress(Exception):  # the scheduler may be gone
                self._wait_for(self._workers.close(), 10)
            self._loop.call_soon_threadsafe(self._loop.stop)

    def _wait_for(self, coroutine: Coroutine[Any, Any, Any], timeout: float | None = None) -> Any:
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(timeout)

    def _enqueue(self, order: Order) -> None:
        self._queues[order if order.lost_on else order.suits].append(order)
        self._dispatch()

    def _dispatch(self) -> None:
        """Oldest first. A worker that is too busy for an order takes no later one meanwhile."""
        if self._closed:
            return
        reserved: set[Worker] = set()
        waiting = dict(self._queues)
        while waiting:
            key = min(waiting, key=lambda each: waiting[each][0].number)
            queue = waiting[key]
            suited = self._suited(queue[0])
            free = [w for w in suited if w not in reserved and self._has_room(w, queue[0])]
            if suited:
                self._unserved_since.pop(key, None)
            else:
                self._abandon_in_time(key, queue)
            if free:
                worker = min(free, key=lambda each: len(self._running[each]) / each.threads)
                self._running[worker].append(queue[0])
                self._workers.spawn(self._run(queue.popleft(), worker))
            else:
                reserved.update(suited)
            if not (free and queue):
                del waiting[key]
            if not queue:
                del self._queues[key]

    def _suited(self, order: Order) -> list[Worker]:
        suited = [w for w in self._workers.usable if w.survey and order.suits(w.survey)]
        lost_host = order.lost_on and order.lost_on.host.name
        return [w for w in suited if w.survey and w.survey.host.name != lost_host] or suited

    def _has_room(self, worker: Worker, order: Order) -> bool:
        assert worker.survey
        running = self._running[worker]
        if self._jobs and sum(map(len, self._running.values())) >= self._jobs:
            return False
        if running and (order.alone or running[0].alone or len(running) >= worker.threads):
            return False
        return sum(o.gpus_on(worker) for o in (*running, order)) <= len(worker.survey.machine.gpus)

    def _abandon_in_time(self, key: object, queue: deque[Order]) -> None:
        since = self._unserved_since.setdefault(key, time.monotonic())
        if self._workers.failure or time.monotonic() - since > self._patience:
            why = f"no Dask worker that can run it was left, and none came in {self._patience:g} s"
            while queue:
                self._end(queue.popleft(), self._workers.failure or why, None)

    async def _run(self, order: Order, worker: Worker) -> None:
        assert worker.survey
        try:
            try:
                await self._run_trials(order, worker, worker.survey)
            except Lost:
                self._after_loss(order, worker.survey)
            else:
                order.batch.finish()
        except Exception as failure:  # of the recorder: the run cannot go on
            order.batch.finish(failure)
        finally:
            self._running[worker].remove(order)
            self._dispatch()

    async def _run_trials(self, order: Order, worker: Worker, survey: Survey) -> None:
        """A task for each trial, so that what finished before a loss is kept and not repeated."""
        batch, job = order.batch, order.job
        while batch.trials:
            numbers = batch.trials[: _CHUNK if job.reusable else 1]
            task = (run_trials, survey.token, job, numbers, batch.expected)
            try:
                reports = await self._workers.call(worker, order.gpus_on(worker), *task)
            except Lost:
                raise
            except Exception as error:
                reports = [Report(Trial(error=f"Dask worker {survey.worker} failed: {error!r}"))]
            for report in reports:
                batch.record(batch.trials[0], report, survey.host)
                batch.trials = batch.trials[1:] if report.trial.counts else range(0)

    def _after_loss(self, order: Order, survey: Survey) -> None:
        if self._workers.failure:
            return self._end(order, self._workers.failure, survey)
        lost = f"Dask worker {survey.worker} on {survey.host.name} was lost while it ran this cell"
        if first := order.lost_on:
            order.batch.record_loss(survey.host, f"{lost}, which is not rerun again")
            why = (
                f"{lost}, and so was {first.worker} on {first.host.name}; the cell may be the cause"
            )
            return self._end(order, why, survey)
        order.batch.record_loss(survey.host, f"{lost}, which may be the cause; it is rerun")
        order.lost_on = survey
        self._enqueue(order)

    def _end(self, order: Order, why: str, where: Survey | None) -> None:
        try:
            report = Report(Trial(error=why))
            order.batch.record(order.batch.trials[0], report, where.host if where else None)
        except Exception as failure:
            return order.batch.finish(failure)
        order.batch.finish()
