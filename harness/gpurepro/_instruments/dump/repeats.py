"""The result that a trial would have had without its dump.

The driver aborts a process once it has dumped, or else may drop the error. Either way the program
did not meet the error as it normally does, so the trial is repeated without dumps. A repeat that
does not show the error is no excuse by itself, since the fault may be rare.
"""

from collections.abc import Callable
from dataclasses import replace

from gpurepro._execution.instrument import Instrument, TrialContext
from gpurepro._instruments.dump import exceptions
from gpurepro._model.observed import Fault, Trial
from gpurepro._model.statuses import by_code

# P is a plain repeat, and D one that dumps. A fault that comes by chance has at most 1 chance in
# 1,024 of showing in each D and in no P. The order is irregular, for faults that come in turns.
_ORDER = "PDDPPDPDDP"


def undisturbed(
    first: Trial, exception: int, trial: TrialContext, dumps_again: Callable[[], bool]
) -> Trial:
    """`exception` is 0 where the dump does not tell which it was."""
    status = exceptions.status_of(exception)

    def is_the_error(fault: Fault) -> bool:
        if exception:
            return (fault.library, fault.code) == (status.library, status.code)
        return _is_sticky(fault)

    def shows_it(result: Trial) -> bool:
        return any(map(is_the_error, _faults(result)))

    if first.fault and is_the_error(first.fault) and not any(map(is_abort, _faults(first))):
        return first
    plain: list[Trial] = []

    def stands(repeat: Trial) -> bool:
        is_last = len(plain) + 1 == _ORDER.count("P")
        return shows_it(repeat) or (is_last and _gist(repeat) == _gist(plain[0]))

    for kind in _ORDER:
        if kind == "D":
            if dumps_again():
                continue
            break
        repeat = trial.again(Instrument(), stands)
        if shows_it(repeat):
            return repeat
        if stands(repeat):
            note = (
                "The kernel faulted in each of 6 runs with dumps. The result is that of 5 runs "
                "without, which agree: the program deals with the error itself, or never meets it."
            )
            return replace(repeat, notes=(note, *repeat.notes))
        plain.append(repeat)
        if _gist(repeat) != _gist(plain[0]):
            break

    what = exceptions.name_of(exception) if exception else "exception"
    error = Fault("cuda_error", f"{what} on the GPU", status.library, status.name, status.code)
    note = "A repeat without dumps did not raise this error, so its status comes from the dump."
    if others := [each.fault or each.error for each in plain if each.fault or each.error]:
        note += f" A repeat met {others[0]}."
    return replace(_with_error(first, error), notes=(note, *first.notes))


def after_bare_abort(first: Trial, trial: TrialContext) -> Trial:
    """A driver that cannot write its dump, as on a full disk, may abort all the same."""

    def is_gpu_error(repeat: Trial) -> bool:
        return any(map(_is_sticky, _faults(repeat)))

    repeat = trial.again(Instrument(), is_gpu_error)
    return repeat if is_gpu_error(repeat) else first


def is_abort(fault: Fault) -> bool:
    return fault.signature == "crash:SIGABRT"


def _with_error(first: Trial, error: Fault) -> Trial:
    """It takes the place of each abort. Otherwise it goes first, as the cause of the rest."""
    about = ("rank", "process", "location", "source", "details")
    faults = [
        replace(error, **{name: getattr(fault, name) for name in about})
        if is_abort(fault)
        else fault
        for fault in _faults(first)
    ]
    if not any(map(is_abort, _faults(first))):
        faults.insert(0, error)
    return replace(first, fault=faults[0], consequences=tuple(faults[1:]), skipped=None)


def _faults(result: Trial) -> tuple[Fault, ...]:
    return (result.fault, *result.consequences) if result.fault else ()


def _is_sticky(fault: Fault) -> bool:
    return fault.library == "cuda" and by_code("cuda", fault.code or 0).sticky


def _gist(result: Trial) -> object:
    return result.fault and result.fault.signature, result.skipped is None, result.error is None
