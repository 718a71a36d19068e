"""--guard: each allocation lies against an unmapped page, and fresh or freed memory is poisoned.

A trial may run its program several times: to spare what cannot be guarded, to check that a fault is
the program's and not the guard's, and to find the allocation behind it.
"""

from dataclasses import replace

from gpurepro._execution.instrument import Instrument, Learned, ProcessSpec, TrialContext
from gpurepro._instruments import native, no_pool
from gpurepro._machine.gpus import Machine
from gpurepro._model.observed import Trial

from . import coverage
from .culprit import find_culprit
from .runs import Run, Setup

_UNMAPPED = (1024, 4096, 16384)  # the allocations that a free unmaps, in each pair of trials
_MOST_SPARINGS = 4  # a program ends at its first refused handle, so each run teaches one size
_DRIVER_ALIGNMENT = 512
_MISALIGNED = 716


class Guard(Instrument):
    not_emulated = "--guard needs a real GPU"
    provokes = True
    slowdown = 3

    @property
    def search_seconds(self) -> float:
        """In which a trial may start runs that look for the allocation behind its fault."""
        return 60.0

    def unavailable(self, machine: Machine) -> str | None:
        return native.why_unavailable(machine)

    def trials(self, learned: Learned) -> int:
        return 2

    def prepare(self, process: ProcessSpec, trial: TrialContext) -> ProcessSpec:
        return _setup(trial).prepare(process, trial) if trial.cell.gpus else process

    def collect(self, result: Trial, trial: TrialContext) -> Trial:
        if not trial.cell.gpus:
            return replace(result, no_evidence="the cell has no GPU, so nothing was guarded")
        run = _workable(Run.read(_setup(trial), result, trial))
        # Triage runs many trials of one fault, and only the first needs to be looked into.
        key = f"guard={self.value} front={run.setup.plan.front} {run.signature}"
        if key in trial.learned:
            return coverage.judged(run)
        run = _cleared_of_guards_doing(run) if coverage.is_telling(run) else run
        result = coverage.judged(run)
        if not (result.fault and coverage.is_telling(run)):
            return result
        # Poison shows from the first trial on, and a search for a hang would cost many deadlines.
        if result.outcome == "hang" or (trial.index and not run.has_memory_fault):
            return replace(result, learned=result.learned | {key: True})
        culprit = find_culprit(run, self.search_seconds)
        return replace(
            result,
            fault=replace(result.fault, kernel=culprit.kernel or result.fault.kernel),
            notes=(*culprit.notes(), *result.notes),
            learned=result.learned | {key: True, "culprit": culprit.record()},
        )


def _setup(trial: TrialContext) -> Setup:
    pair, front = divmod(trial.index, 2)
    unmapped = range(_UNMAPPED[min(pair, len(_UNMAPPED) - 1)])
    return Setup(native.Guard(front=bool(front), unmapped=unmapped))


def _workable(run: Run) -> Run:
    """The run in which the guard no longer kept the program from working."""
    stopped, sparings = None, 0
    while run.result.counts:
        refused = {each.allocation.size for each in run.findings("unshareable")}
        if refused and sparings < _MOST_SPARINGS:
            sizes = (*run.setup.plan.spared_sizes, *sorted(refused)[: 64 // _MOST_SPARINGS])
            run, sparings = run.again(stands=True, spared_sizes=sizes), sparings + 1
        elif run.pool_needed_for and not run.has_memory_fault:
            stopped, run = run, run.again(stands=True, keeps_pools=True)
        else:
            break
    if not (stopped and stopped.pool_needed_for):
        return run
    unseen = "Arrays inside a pool went unguarded."
    result = no_pool.with_pools_on(run.result, stopped.result, stopped.pool_needed_for, unseen)
    return replace(run, result=result)


def _cleared_of_guards_doing(run: Run) -> Run:
    """The guard aligns less than CUDA promises, and makes each free wait. Neither is a bug.

    A fault is put down to these only if it comes and goes with them, as a rare one seldom does.
    """
    fault = run.result.fault
    assert fault is not None
    is_hang = fault.outcome == "hang"
    if run.has_memory_fault or (run.setup.plan.front and not is_hang):
        return run
    for _ in range(1 if is_hang or fault.code == _MISALIGNED else 2):
        if is_hang:
            relaxed = run.again(keeps_pools=True, guarded=range(0))
        else:
            relaxed = _workable(run.again(alignment=_DRIVER_ALIGNMENT))
        if relaxed.has_memory_fault and not is_hang:
            return relaxed
        if relaxed.result.outcome != "ok" or run.again().signature != run.signature:
            return run
    if is_hang:
        why = (
            "it hung, but only when guarded. It may need a longer --timeout, wait on memory that "
            "it never wrote, or be unable to wait for the GPU at each free"
        )
        return replace(run, result=Trial(notes=run.result.notes, no_evidence=why))
    note = (
        f"Allocations were aligned to {_DRIVER_ALIGNMENT} bytes, so small overruns show only as "
        f"writes. With less than CUDA promises, the program met {fault}."
    )
    notes = (*run.result.notes, *relaxed.result.notes, note)
    return replace(relaxed, result=replace(relaxed.result, notes=notes))
