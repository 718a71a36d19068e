"""The kinds of mistake that a triage points to, by which it chooses similar cases."""

from collections.abc import Iterator

from gpurepro._tools import similar
from gpurepro._tools.triage.experiments import BLOCKING
from gpurepro._tools.triage.steps import Findings

# The guard's words for each kind. Where it cannot tell two kinds apart, it uses the words of both.
_MISUSES = {
    similar.OUT_OF_BOUNDS: ("past its end", "before its start"),
    similar.USE_AFTER_FREE: ("after it was freed",),
}


def suspected_kinds(findings: Findings) -> Iterator[str]:
    needs_overlap = any(
        e.change == BLOCKING and e.result == "vanishes" for e in findings.experiments
    )
    if findings.race or needs_overlap:
        yield similar.RACE
    if (guarded := findings.guarded) and guarded.is_same_fault:
        misuse = guarded.culprit["misuse"] or ""
        if "read before it was written" not in misuse:  # that account rules nothing out
            yield from (kind for kind, words in _MISUSES.items() if any(w in misuse for w in words))
    if findings.dumped and "stack overflow in " in (findings.dumped.says or ""):
        yield similar.STACK_OVERFLOW
