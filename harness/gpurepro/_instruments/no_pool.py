"""The frameworks' memory pools turned off, so that each array is an allocation of the driver's.

Some features cannot work without a pool. An instrument that calls `without_pools` has the program
stopped at the first of them, and repeats the trial with the pools on. The guard can
usually serve a graph capture itself.
"""

import inspect
from dataclasses import replace

from gpurepro._execution.instrument import Hook, Instrument, ProcessSpec, TrialContext
from gpurepro._frameworks import FRAMEWORKS, pool_stop
from gpurepro._logs.scanner import scan
from gpurepro._model.observed import Fault, Trial

VARIABLES = {k: v for each in FRAMEWORKS for k, v in each.pool_off_variables.items()}
_HOOKS = [Hook(f.pool_off_statement, f.name) for f in FRAMEWORKS if f.pool_off_statement]
_NEEDED = "pool-needed"  # a folder, since the files directly in a trial's folder are kept
_REFUSED_IN_CAPTURE = 900


class NoPool(Instrument):
    variables = VARIABLES

    def prepare(self, process: ProcessSpec, trial: TrialContext) -> ProcessSpec:
        return replace(super().prepare(process, trial), hooks=(*process.hooks, *_HOOKS))

    def collect(self, result: Trial, trial: TrialContext) -> Trial:
        return without_abort(result, trial)


def without_pools(process: ProcessSpec, trial: TrialContext) -> ProcessSpec:
    """For `Instrument.prepare`. `collect` must then ask `pool_needed_for`."""
    folder = trial.folder / _NEEDED
    folder.mkdir(exist_ok=True)
    source = inspect.getsource(pool_stop)
    stops = [
        Hook(f"{source}\nstop_at({f.name}, {dict(f.needs_pool)!r}, {str(folder)!r})", f.name)
        for f in FRAMEWORKS
        if f.needs_pool
    ]
    process = NoPool().prepare(process, trial)
    return replace(process, hooks=(*process.hooks, *stops))


def pool_needed_for(result: Trial, trial: TrialContext) -> str | None:
    """The feature that ended this trial because the pools were off."""
    features = sorted(path.name for path in trial.folder.glob(f"{_NEEDED}/*"))
    # C++ code captures where no hook can stop it, and the driver then refuses its allocations.
    return next(iter(features), pool_stop.CAPTURE if _was_refused(result) else None)


def with_pools_on(repeated: Trial, first: Trial, feature: str, unseen: str) -> Trial:
    """The trial that stands for `first`. `unseen` says what the pools cost it."""
    note = f"Pools were turned back on, because {feature} needs them. {unseen}"
    if _was_refused(first) and not repeated.fault:  # it may be a rare fault of the program's own
        repeated = replace(repeated, no_evidence=f"with the pools off, it met {first.fault}")
    return replace(repeated, notes=(*repeated.notes, note))


def without_abort(result: Trial, trial: TrialContext) -> Trial:
    """With no pool, PyTorch meets a sticky error in a destructor, and aborts. The error counts."""
    crash = result.fault
    if not crash or (crash.outcome, crash.error) != ("crash", "SIGABRT"):
        return result
    printed = [finding for each in trial.printed for finding in each.findings]
    for finding in [*scan(crash.details), *printed]:
        if (kind := finding.kind).sticky:
            fault = Fault("cuda_error", finding.text, kind.library, kind.name, kind.code)
            where = {k: getattr(crash, k) for k in ("rank", "process", "location", "source")}
            return replace(result, fault=replace(fault, details=crash.details, **where))
    return result


def _was_refused(result: Trial) -> bool:
    fault = result.fault
    return fault is not None and (fault.library, fault.code) == ("cuda", _REFUSED_IN_CAPTURE)
