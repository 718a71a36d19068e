"""When two faults are the same one: within a trial, and from one run to the next."""

from gpurepro._model.observed import Fault, Trial


def identity(fault: Fault) -> tuple[str, str]:
    """The signature and the text of the line, which outlasts an edit that renumbers it.

    A GPU error is raised by whichever call comes next, so its line is left out.
    """
    line = "" if fault.outcome == "cuda_error" else fault.source or fault.location or ""
    return fault.signature, line


def with_echoes(trial: Trial) -> list[list[Fault]]:
    """Each different fault in the order it first showed, followed by its repeats in other ranks."""
    groups: dict[tuple[str, str], list[Fault]] = {}
    for fault in filter(None, (trial.fault, *trial.consequences)):
        groups.setdefault(identity(fault), []).append(fault)
    return list(groups.values())


def short_name(fault: Fault) -> str:
    """Such as "cudaErrorIllegalAddress (700)", "SIGSEGV" or "hang"."""
    name = fault.outcome if fault.outcome == "wrong_result" else fault.error or fault.outcome
    return f"{name} ({fault.code})" if fault.code else name
