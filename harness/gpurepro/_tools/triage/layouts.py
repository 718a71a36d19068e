"""Layouts of GPUs, processes and threads, and which are smaller than which."""

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from gpurepro._model.cell import Cell, spell_layout
from gpurepro._model.plan import PlannedCell
from gpurepro._model.point import Point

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


def up_to(start: Point, selected: Iterable[Point]) -> dict[Layout, Point]:
    """`start` at each smaller layout, smallest first, and then at its own."""
    known = Layout.of(start)
    layouts = {*_within(known), *map(Layout.of, selected)}
    smaller = sorted((each for each in layouts if each.size < known.size), key=lambda e: e.size)
    return {each: replace(start, gpus=each.gpus, layout=each.threads) for each in [*smaller, known]}


def _within(layout: Layout) -> Iterator[Layout]:
    """Uneven splits are many, so they are tried only below one that failed."""
    counts = range(1, len(layout.threads) + 1)
    splits = [(t,) * p for t in range(1, max(layout.threads) + 1) for p in counts]
    if len(set(layout.threads)) > 1 and math.prod(layout.threads) <= _MOST_SPLITS:
        for processes in counts:
            splits += itertools.product(*(range(1, t + 1) for t in layout.threads[:processes]))
    for gpus, split in itertools.product(range(min(layout.gpus, 1), layout.gpus + 1), splits):
        yield Layout(gpus, split)
