"""Finds the allocation behind a fault, by running the program again.

A GPU fault carries no address. One run waits after each launch, which gives the kernel and the
allocations among its arguments. Further runs guard ever fewer of them, until one is left.
"""

import contextlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from gpurepro._instruments import native
from gpurepro._instruments.kernel_names import demangled, shortened

from .runs import Run

_MOST_SUSPECTS = 4


@dataclass(frozen=True)
class Named:
    size: int
    made_at: str | None
    freed_at: str | None = None  # only where that may matter

    def __str__(self) -> str:
        places = {"made": self.made_at, "freed": self.freed_at}
        known = (f"{what} at {where}" for what, where in places.items() if where)
        return ", ".join([f"{self.size:,} bytes", *known])


@dataclass
class Culprit:
    allocation: Named | None = None
    misuse: str | None = None  # what was done to it, to follow "It was"
    suspects: list[Named] = field(default_factory=list)  # where no single one was found
    kernel: str | None = None
    launched_at: str | None = None
    launch_source: str | None = None
    needs_guard: bool | None = None
    ran_out_of_time: bool = False

    def record(self) -> dict[str, Any]:
        return asdict(self)

    def notes(self) -> Iterator[str]:
        if self.allocation:
            yield f"The allocation: {self.allocation}. It was {self.misuse}."
        elif self.suspects:
            yield f"The kernel was given: {'; '.join(map(str, self.suspects))}."
        if self.launched_at:
            yield f"The work that faulted was launched at {self.launched_at}."
        if self.needs_guard is False:
            yield "The fault also shows with nothing guarded."
        elif self.ran_out_of_time:
            yield "The search for the allocation ran out of time; triage searches for longer."
        elif not self.allocation:
            yield "No single allocation brings the fault out every time."


def find_culprit(run: Run, seconds: float) -> Culprit:
    search = _Search(run, time.monotonic() + seconds)
    if run.result.outcome == "sanitizer":
        search.place_stray_write()
    else:
        with contextlib.suppress(_OutOfTime):
            search.narrow()
    return search.found


class _OutOfTime(Exception):
    pass


class _Search:
    def __init__(self, run: Run, deadline: float) -> None:
        self._run, self._deadline, self.found = run, deadline, Culprit()
        self._symbol: str | None = None  # of the kernel that faulted

    def place_stray_write(self) -> None:
        run = self._run
        if not (writes := run.stray_writes()):  # the report is compute-sanitizer's
            return
        allocation, is_overrun = writes[0].allocation, writes[0].kind == "overrun"
        if not allocation.place:
            traced = run.again(traced=_span([allocation.number])).stray_writes()
            allocation = _counterpart(allocation, [each.allocation for each in traced])
        self.found.allocation = self._named(allocation, with_free=not is_overrun)
        self.found.misuse = "written past its end" if is_overrun else "written after it was freed"

    def narrow(self) -> None:
        suspects = self._locate() if self._run.has_memory_fault else []
        freed = [each for each in suspects if each.state != "live"]
        self._shortlist(freed or suspects)
        self.found.needs_guard = not self._showing(range(0))
        if self.found.needs_guard:
            count = max(record.allocation_count for record in self._run.records)
            numbers = sorted({each.number for each in suspects})
            # A kernel may also follow pointers that are not among its arguments.
            if (numbers and self._bisect(numbers)) or self._bisect(range(count)):
                return
        shortlist = (freed or suspects)[:_MOST_SUSPECTS]
        if not all(each.place for each in shortlist):
            numbers = sorted(each.number for each in shortlist)
            traced = self._again(traced=_span(numbers)).findings("suspect")
            self._shortlist([_counterpart(a, [t.allocation for t in traced]) for a in shortlist])

    def _locate(self) -> list[native.Allocation]:
        located = self._run.again(locate=True)
        failure = located.failure
        if located.signature != self._run.signature or not (failure and failure.id):
            return []  # waiting hides a fault that needs a race
        self._run, self._symbol = located, failure.kernel
        self.found.kernel = failure.kernel and shortened(demangled(failure.kernel))
        self.found.launched_at, self.found.launch_source = located.location(failure.place)
        return [each.allocation for each in located.records[0].findings if each.kind == "suspect"]

    def _bisect(self, numbers: Sequence[int]) -> bool:
        while len(numbers) > 1:
            first, second = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
            numbers = first if self._showing(_span(first)) else second
        alone = self._showing(_span(numbers))
        if not alone:
            return False
        # Any other fault may be a rare one that merely came and went.
        if not alone.has_memory_fault and (
            self._showing(range(0)) or not self._showing(_span(numbers))
        ):
            return False
        self._name_the_only_one(alone)
        return self.found.allocation is not None

    def _name_the_only_one(self, run: Run) -> None:
        assert run.result.fault is not None
        rank = run.result.fault.process
        records = sorted(run.records, key=lambda each: not run.failure and each.rank != rank)
        given = [each.allocation for each in run.findings("suspect")]
        allocation = next(iter([*given, *(a for r in records for a in r.allocations)]), None)
        if allocation is None:
            return
        side = "before its start" if run.setup.plan.front else "past its end"
        if not run.has_memory_fault:
            misuse = "probably read before it was written, out of bounds, or after it was freed"
        elif not given:
            misuse = f"probably used {side}, or after it was freed"
        elif allocation.state == "live":
            misuse = f"probably used {side}"
        else:
            misuse = "used after it was freed"
        self.found.allocation = self._named(allocation, with_free="freed" in misuse)
        self.found.misuse, self.found.suspects = misuse, []

    def _showing(self, guarded: range) -> Run | None:
        """A run that guards only these, if it has the same fault."""
        run = self._again(guarded=guarded, traced=guarded if len(guarded) == 1 else range(0))
        kernel = run.failure.kernel if run.failure and run.setup.plan.locate else None
        fault, first = run.result.fault, self._run.result.fault
        if not (fault and first and (fault.signature, kernel) == (first.signature, self._symbol)):
            return None
        # Two failed assertions have one signature.
        return run if run.has_memory_fault or fault.location == first.location else None

    def _again(self, **changes: Any) -> Run:
        if time.monotonic() > self._deadline:
            self.found.ran_out_of_time = True
            raise _OutOfTime
        return self._run.again(**changes)

    def _shortlist(self, allocations: Sequence[native.Allocation]) -> None:
        shown = allocations[:_MOST_SUSPECTS]
        self.found.suspects = [self._named(each, each.state != "live") for each in shown]

    def _named(self, allocation: native.Allocation, with_free: bool) -> Named:
        made, source = self._run.location(allocation.place)
        freed, line = self._run.location(allocation.freed_place if with_free else None)
        # What is freed as the program exits has no line of the program's.
        return Named(allocation.size, made, freed if line or not source else None)


def _span(numbers: Sequence[int]) -> range:
    return range(numbers[0], numbers[-1] + 1)


def _counterpart(wanted: native.Allocation, among: list[native.Allocation]) -> native.Allocation:
    """The same allocation in another run, or `wanted` if that run allocated in another order."""
    return next((a for a in among if (a.number, a.size) == (wanted.number, wanted.size)), wanted)
