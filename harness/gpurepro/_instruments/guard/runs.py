"""One run of a guarded trial's program, and what the library's records add to its result."""

import linecache
from dataclasses import dataclass, field, replace
from typing import Any

from gpurepro._execution.frames import Frame
from gpurepro._execution.instrument import Instrument, ProcessSpec, TrialContext
from gpurepro._frameworks.pool_stop import CAPTURE
from gpurepro._instruments import native, no_pool
from gpurepro._model.observed import Fault, Trial
from gpurepro._model.statuses import STICKY, by_code

ILLEGAL_ADDRESS = 700
_WRITES = {"overrun": "Write past the end", "write_after_free": "Write after free"}


@dataclass(frozen=True)
class Setup:
    plan: native.Guard
    keeps_pools: bool = False

    def prepare(self, process: ProcessSpec, trial: TrialContext) -> ProcessSpec:
        process = process if self.keeps_pools else no_pool.without_pools(process, trial)
        return native.attach(process, trial, native.Plan(guard=self.plan))


@dataclass(frozen=True)
class Run:
    setup: Setup
    result: Trial
    records: list[native.Record]  # those that met a sticky error come first
    pool_needed_for: str | None
    trial: TrialContext

    @classmethod
    def read(cls, setup: Setup, result: Trial, trial: TrialContext) -> "Run":
        try:
            records = sorted(native.records_of(trial), key=lambda each: not _sticky_failure(each))
        except native.DamagedRecord as problem:
            records, result = [], result if result.fault else Trial(error=str(problem))
        needed = None
        if not setup.keeps_pools:
            needed = no_pool.pool_needed_for(result, trial) or _outgrown_graphs(result, records)
        run = cls(setup, result, records, needed, trial)
        fault = (run._unreported_error() or run._stray_write()) if result.counts else None
        if not fault:
            return run
        # An abort, like a stop for the pool's sake, is no second fault.
        seen = (result.fault, *result.consequences) if result.fault and not needed else ()
        seen = tuple(each for each in seen if each.error != "SIGABRT")
        return replace(run, result=replace(result, fault=fault, consequences=seen))

    def again(self, *, stands: bool = False, keeps_pools: bool = False, **changes: Any) -> "Run":
        """With these changes to the plan. If it `stands`, its log becomes the trial's."""
        setup = Setup(replace(self.setup.plan, **changes), keeps_pools or self.setup.keeps_pools)
        repeat = _Repeat(setup)
        self.trial.again(repeat, stands)
        return replace(repeat.runs[-1], trial=self.trial)

    @property
    def signature(self) -> str | None:
        return self.result.fault.signature if self.result.fault else None

    @property
    def failure(self) -> native.Operation | None:
        """The first call that met a sticky error."""
        return _sticky_failure(self.records[0]) if self.records else None

    @property
    def has_memory_fault(self) -> bool:
        fault = self.result.fault
        is_illegal = fault and (fault.library, fault.code) == ("cuda", ILLEGAL_ADDRESS)
        return bool(is_illegal or (fault and fault.outcome == "sanitizer"))

    def findings(self, *kinds: str) -> list[native.Finding]:
        return [each for record in self.records for each in record.findings if each.kind in kinds]

    def stray_writes(self) -> list[native.Finding]:
        return self.findings(*_WRITES)

    def location(self, place: native.Place | None) -> tuple[str | None, str | None]:
        """The file and line to show for a place, and the text of that line."""
        # The catalogue is an installed package, while a project may have its packages inside it.
        own = [self.trial.root] if "-packages/" in self.trial.root else []
        frame = place.source(own) if place else None
        if frame is None or frame.line is None:
            return str(frame) if frame else None, None
        location = Frame(frame.file, frame.line, "").location(self.trial.root)
        return location, linecache.getline(frame.file, frame.line).strip()[:300] or None

    def _unreported_error(self) -> Fault | None:
        """A free hides a sticky error, and a program may end, abort or go wrong without one."""
        failure, seen = self.failure, self.result.fault
        if failure is None or failure.status is None:
            return None
        status = by_code("cuda", failure.status)
        if seen is None:
            printed = (each.kind for text in self.trial.printed for each in text.findings)
            if status.name in (kind.name for kind in printed):  # then --ignore names it
                return None
        elif (
            seen.outcome == "sanitizer"
            or (seen.library, seen.code) == ("cuda", status.code)
            or (status.code != ILLEGAL_ADDRESS and seen.outcome == "cuda_error")
        ):
            return None
        location, source = self.location(failure.place)
        location = location if source else None  # at exit, the stack has no line of the program's
        return Fault(
            "cuda_error",
            f"{status.name} came from the driver, though the program did not report it",
            status.library,
            status.name,
            status.code,
            location=location,
            source=source,
            **self._owner(self.records[0]),
        )

    def _stray_write(self) -> Fault | None:
        """A write that no page could catch. The program itself saw no error."""
        if self.has_memory_fault or not (writes := self.stray_writes()):
            return None
        first = writes[0]
        record = next(each for each in self.records if first in each.findings)
        size, heading = first.allocation.size, _WRITES[first.kind]
        message = f"{heading}, at byte {first.offset:,} of an allocation of {size:,} bytes"
        return Fault("sanitizer", message, error=heading, **self._owner(record))

    def _owner(self, record: native.Record) -> dict[str, Any]:
        cell = self.trial.cell
        process = 0 if cell.processes == 1 else record.rank
        is_rank = self.trial.is_command or cell.ranks == cell.processes
        known = process is not None and process < cell.processes
        return {"process": process, "rank": process if is_rank else None} if known else {}


@dataclass(frozen=True)
class _Repeat(Instrument):
    """Takes the guard's place for one run. Its value is the `Setup`."""

    runs: list[Run] = field(default_factory=list)

    def prepare(self, process: ProcessSpec, trial: TrialContext) -> ProcessSpec:
        setup: Setup = self.value
        return setup.prepare(process, trial)

    def collect(self, result: Trial, trial: TrialContext) -> Trial:
        self.runs.append(Run.read(self.value, result, trial))
        return result


def _outgrown_graphs(result: Trial, records: list[native.Record]) -> str | None:
    """The guard never frees what a capture allocated, where a pool would reuse it."""
    captured = [each for each in records if "capture" in each.unguarded]
    is_short = any(each.out_of_memory_count for each in captured)
    return CAPTURE if is_short or (captured and result.outcome == "leak") else None


def _sticky_failure(record: native.Record) -> native.Operation | None:
    return next((each for each in record.failures if each.status in STICKY), None)
