"""Words that a person may search for, although the page does not show them."""

import signal
from functools import cache

from gpurepro._model import statuses
from gpurepro._model.expected import Pattern
from gpurepro._model.observed import Fault
from gpurepro._model.plan import PlannedCell

_ALSO_CALLED = {
    "hang": "hung deadlock timeout timed out",
    "wrong_result": "failed assertion AssertionError",
    "SIGSEGV": "segfault",
}


def of_axes(plan: PlannedCell) -> str:
    layout = {"gpus": plan.gpus, "threads": max(plan.layout), "processes": len(plan.layout)}
    axes = [*layout.items(), *plan.params.items(), *plan.env.items()]
    return " ".join(f"{name}={'unset' if value is None else value}" for name, value in axes)


def of_fault(fault: Fault | Pattern) -> str:
    """Its other names, and CUDA's message, which a cell that never ran has not printed."""
    return _of_kind(fault.outcome, fault.library or "", fault.error or "", fault.code)


@cache
def _of_kind(outcome: str, library: str, error: str, code: int | None) -> str:
    words = [outcome, library, error, _ALSO_CALLED.get(outcome), _ALSO_CALLED.get(error)]
    if error in signal.Signals.__members__:
        words.append(signal.strsignal(signal.Signals[error]))
    if code is not None and library in statuses.LIBRARIES:
        words.append(str(code))
        words += [name for name, number in statuses.names(library).items() if number == code]
    if library == "cuda":
        words.append(statuses.cuda_messages().get(code or 0))
    return " ".join(filter(None, words))
