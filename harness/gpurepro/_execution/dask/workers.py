"""The connection to a Dask scheduler, and its workers as they come and go."""

import asyncio
import os
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from distributed import Client, KilledWorker

import gpurepro
from gpurepro._execution.dask.worker_state import RESOURCE, Parcel, Survey, open_state
from gpurepro._model.problems import BadInput, MachineProblem

_VERSION = "__import__('gpurepro').__version__"
_POLL = 0.3
_SILENCE = 60  # seconds after which the scheduler counts as lost


class Lost(Exception):
    """The worker went away."""


@dataclass(eq=False)
class Worker:
    address: str
    threads: int
    gone: asyncio.Event = field(default_factory=asyncio.Event)
    survey: Survey | None = None
    unusable: str | None = None
    state: Any = None  # the future that keeps it open


class Workers:
    """Lives in one event loop. `changed` is called at every look at the cluster."""

    def __init__(self, address: str, parcel: Parcel, changed: Callable[[], None]) -> None:
        self._address, self._parcel, self._changed = address, parcel, changed
        self._client: Any = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._known: dict[str, Worker] = {}
        self.refusals: list[str] = []
        self.failure: str | None = None

    @property
    def usable(self) -> list[Worker]:
        return [w for w in self._known.values() if w.survey and not w.gone.is_set()]

    async def connect(self, patience: float) -> None:
        """Returns once the workers that are there have answered, waiting for a first one."""
        options = {"asynchronous": True, "set_as_default": False, "timeout": min(patience, 30)}
        try:
            self._client = Client(self._address, name="gpurepro", **options)
            await self._client
        except ValueError as error:
            raise BadInput(f"--scheduler {self._address} is not an address: {error}") from None
        except Exception as error:
            why = f"cannot reach the Dask scheduler at {self._address}: {error}"
            raise MachineProblem(why) from None
        self.spawn(self._watch())
        # An adaptive cluster starts its first worker only when it has a task.
        nudge = self._client.submit(os.getpid, pure=False)
        give_up = time.monotonic() + patience
        while not self.failure and time.monotonic() < give_up:
            if self._known and all(w.survey or w.unusable for w in self._known.values()):
                break
            await asyncio.sleep(0.02)
        nudge.release()
        if not self.usable:
            silent = f"none answered in {patience:g} s; start one, or raise --startup-timeout"
            why = self.failure or next(iter(self.refusals), silent)
            raise MachineProblem(
                f"the Dask scheduler at {self._address} has no usable worker: {why}"
            )

    async def call(self, worker: Worker, gpus: int, function: Any, *arguments: object) -> Any:
        resources = {RESOURCE: gpus} if gpus else None
        future = self._submit(worker, _key("trial"), function, *arguments, resources=resources)
        try:
            return await self._unless_lost(worker, future)
        finally:
            future.release()

    def spawn(self, coroutine: Any) -> None:
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._client:
            await self._client.close()

    def _submit(self, worker: Worker, key: str, *call: Any, **options: Any) -> Any:
        # Pinned, or Dask would itself move the task off a lost worker, unseen and several times.
        return self._client.submit(*call, key=key, workers=[worker.address], retries=0, **options)

    async def _unless_lost(self, worker: Worker, future: Any) -> Any:
        answer, gone = asyncio.create_task(_answer(future)), asyncio.create_task(worker.gone.wait())
        try:
            await asyncio.wait([answer, gone], return_when=asyncio.FIRST_COMPLETED)
            if answer.done() and answer.result() is not None:
                return answer.result()
        finally:
            answer.cancel()
            gone.cancel()
        worker.gone.set()
        await self._present()  # it may be the scheduler that went, and then no cell is a suspect
        raise Lost

    async def _present(self) -> dict[str, int]:
        """The threads of each worker, by its address."""
        try:
            if not self.failure:
                return dict(await asyncio.wait_for(self._client.nthreads(), _SILENCE))
        except Exception as error:
            self.failure = f"the Dask scheduler at {self._address} was lost ({error!r})"
        return {}

    async def _watch(self) -> None:
        while True:
            present = await self._present()
            for address, worker in list(self._known.items()):
                if address not in present or worker.gone.is_set():
                    self._known.pop(address).gone.set()
                    worker.state = None
            for address in present.keys() - self._known.keys():
                self._known[address] = Worker(address, present[address])
                self.spawn(self._open(self._known[address]))
            self._changed()
            await asyncio.sleep(_POLL)

    async def _open(self, worker: Worker) -> None:
        key = _key("state")
        try:
            # Asked without any code of ours: a task that a worker cannot unpickle kills it.
            answers = await self._client.run(eval, _VERSION, workers=[worker.address])
            if (version := answers[worker.address]) != gpurepro.__version__:
                raise MachineProblem(f"it has gpurepro {version}, not {gpurepro.__version__}")
            worker.state = self._submit(worker, key, open_state, key, self._parcel)
            worker.survey = await self._unless_lost(worker, worker.state)
        except Lost:
            return
        except Exception as error:
            worker.unusable = f"the worker at {worker.address} cannot be used: {error}"
            self.refusals.append(worker.unusable)
        self._changed()


async def _answer(future: Any) -> Any:
    """None where Dask has given the task up."""
    try:
        return await future
    except KilledWorker:
        return None
    except BaseException:
        if future.cancelled():
            return None
        raise


def _key(kind: str) -> str:
    return f"gpurepro-{kind}-{os.urandom(16).hex()}"
