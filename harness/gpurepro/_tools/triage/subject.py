"""What triage can run: a case or a command, at any layout."""

import itertools
import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

from gpurepro._execution.job import Job
from gpurepro._machine.gpus import Machine
from gpurepro._model.cell import Cell, spell_layout
from gpurepro._model.plan import PlannedCell
from gpurepro._settings import Settings

_MOST_SPLITS = 500


@dataclass(frozen=True)
class Layout:
    gpus: int
    threads: tuple[int, ...]  # of each process

    @classmethod
    def of(cls, cell: Cell | PlannedCell) -> "Layout":
        return cls(cell.gpus, cell.layout)

    @property
    def size(self) -> tuple[int, ...]:
        """GPUs x ranks. Of two that tie, one process is simpler to debug than several."""
        ranks = sum(self.threads)
        return (
            max(self.gpus, 1) * ranks,
            self.gpus,
            len(self.threads),
            *(-t for t in self.threads),
        )

    def record(self) -> dict[str, int]:
        return {"gpus": self.gpus, "threads": max(self.threads), "processes": len(self.threads)}

    def __str__(self) -> str:
        even = len(set(self.threads)) == 1
        threads = (
            _count(self.threads[0], "thread") if even else f"{spell_layout(self.threads)} threads"
        )
        processes = _count(len(self.threads), "process", "es")
        return f"{_count(self.gpus, 'GPU')}, {processes}, {threads}"


def _count(number: int, noun: str, plural: str = "s") -> str:
    return f"{number} {noun}{'' if number == 1 else plural}"


@dataclass(frozen=True)
class Target:
    """One cell. Without a job it cannot run here, and `plan.skip` says why."""

    plan: PlannedCell
    job: Job | None
    rerun: Callable[[int], str]  # the command that runs this many trials of it
    secrets: Collection[str]


@dataclass(frozen=True)
class Subject:
    name: str
    starts: list[Cell]  # the cells that were selected, the likeliest to fail first
    target: Callable[[Cell], Target | None]  # None where the case's `where=` excludes the cell
    machine: Machine
    settings: Settings
    root: str
    left_out: tuple[str, ...] = ()  # what the report should say was not looked at

    def candidates(self, start: Cell) -> dict[Layout, Target]:
        """Everything smaller that the subject allows, smallest first, and then `start`."""
        known = Layout.of(start)
        layouts = {*_within(known), *map(Layout.of, self.starts)}
        smaller = sorted((each for each in layouts if each.size < known.size), key=lambda e: e.size)
        cells = {
            each: replace(start, gpus=each.gpus, layout=each.threads) for each in [*smaller, known]
        }
        return {each: target for each, cell in cells.items() if (target := self.target(cell))}


def _within(layout: Layout) -> Iterator[Layout]:
    """Uneven splits are many, so they are tried only below one that failed."""
    counts = range(1, len(layout.threads) + 1)
    splits = [(t,) * p for t in range(1, max(layout.threads) + 1) for p in counts]
    if len(set(layout.threads)) > 1 and math.prod(layout.threads) <= _MOST_SPLITS:
        for processes in counts:
            splits += itertools.product(*(range(1, t + 1) for t in layout.threads[:processes]))
    for gpus, split in itertools.product(range(min(layout.gpus, 1), layout.gpus + 1), splits):
        yield Layout(gpus, split)
