"""The trials that are still to run, and the order in which they start."""

import itertools
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from gpurepro._execution.job import Job, Launch
from gpurepro._execution.schedule.overlap import Stage, Turn
from gpurepro._model.observed import Fault

_MIXED = 3  # cases; more would delay the first one's results, and keep more servers busy


@dataclass(eq=False)
class Batch:
    """The trials that one cell still needs. `record` is called from other threads."""

    job: Job
    launch: Launch
    trials: range  # their numbers
    expected: Callable[[Fault], bool]
    record: Callable[..., None]  # given the trial's number, or None outside any, and its report
    done: threading.Event = field(default_factory=threading.Event)
    failure: BaseException | None = None
    turns: list[Turn] = field(default_factory=list)  # of its trials in progress

    def finish(self, failure: BaseException | None = None) -> None:
        self.failure = failure
        self.done.set()

    def wait(self) -> None:
        self.done.wait()
        if self.failure:
            raise self.failure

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
    return (job.body.path, job.body.name) if job.on_real_gpus and not job.needs_gpus_alone else None
