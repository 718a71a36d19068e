"""The trials that are still to run, and the order in which they start."""

import contextlib
import itertools
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, InvalidStateError
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from gpurepro._execution.job import Job, Launch, Report
from gpurepro._execution.schedule.overlap import Stage, Turn
from gpurepro._model.observed import Fault
from gpurepro._model.verdict import Tally

if TYPE_CHECKING:
    from gpurepro._execution.schedule.executor import Needs

_MIXED = 3  # cases; more would delay the first one's results, and keep more fork servers busy


class Host(NamedTuple):
    """A machine of a cluster."""

    name: str
    environment: dict[str, Any]


class Recorder(Protocol):
    def __call__(self, number: int | None, report: Report, host: Host | None = None) -> None:
        """`number` is None where a cell broke outside any trial."""


@dataclass(eq=False)
class Batch:
    """Trials of one cell. Its functions are called from other threads."""

    job: Job
    launch: Launch
    trials: range  # the numbers of those that have not started
    expected: Callable[[Fault], bool]
    needs: "Needs"
    record: Recorder
    record_loss: Callable[[Host, str], None]  # of the Dask worker that was running it
    future: Future[Tally]
    tally: Tally  # which `record` adds to
    failure: BaseException | None = None
    turns: list[Turn] = field(default_factory=list)  # of its trials in progress

    def finish(self, failure: BaseException | None = None) -> None:
        """Only the first call counts."""
        with contextlib.suppress(InvalidStateError):
            if failure := failure or self.failure:
                self.future.set_exception(failure)
            else:
                self.future.set_result(self.tally)

    def count(self, stage: Stage) -> int:
        return sum(turn.stage == stage for turn in self.turns)


class Backlog:
    """Cells start in the order given, except that the next few cases share the GPUs evenly.

    A case's cells tend to wait for the same thing. Alone, those that hang or start NCCL would
    hold every slot while the driver has nothing to do.
    """

    def __init__(self) -> None:
        self._cases: deque[deque[Batch]] = deque()

    def __iter__(self) -> Iterator[Batch]:
        return itertools.chain.from_iterable(self._cases)

    def append(self, batch: Batch) -> None:
        if not self._cases or _group(self._cases[-1][0]) != _group(batch):
            self._cases.append(deque())
        self._cases[-1].append(batch)

    def remove(self, batch: Batch) -> None:
        index, case = next((i, case) for i, case in enumerate(self._cases) if _holds(case, batch))
        case.remove(batch)
        if not case:
            del self._cases[index]

    def in_order(self, running: Iterable[Batch]) -> Iterator[Batch]:
        processes: Counter[object] = Counter()
        for batch in set(running):
            processes[_group(batch)] += batch.count("running") * batch.job.cell.processes
        first = itertools.islice(self._cases, _MIXED)
        mixed = list(itertools.takewhile(lambda case: _group(case[0]) is not None, first))
        mixed.sort(key=lambda case: processes[_group(case[0])])
        for case in itertools.chain(mixed, itertools.islice(self._cases, len(mixed), None)):
            yield from case


def _holds(case: deque[Batch], batch: Batch) -> bool:
    return _group(case[0]) == _group(batch) and batch in case


def _group(batch: Batch) -> tuple[str, str] | None:
    """Its case; or None where it keeps its place, since it needs no real GPU or a whole one."""
    job = batch.job
    if not job.on_real_gpus or job.needs_gpus_alone:
        return None
    return ("", "") if job.command else (job.body.path, job.body.name)
