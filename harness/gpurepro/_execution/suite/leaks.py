"""Finding the test that leaks device memory, by repeating one that changed the amount in use."""

from collections.abc import Callable
from dataclasses import replace

from gpurepro._execution.suite.attempt import Attempt
from gpurepro._model.leaks import LeakCheck, leaked_per_repeat
from gpurepro._model.observed import Fault

_CHECK = LeakCheck()


def checked_for_leak(first: Attempt, repeat: Callable[[], Attempt]) -> Attempt:
    """Even a fall in memory is looked into: a fixture that ended with the test may hide a leak."""
    if first.trial.outcome != "ok" or first.memory in (None, first.memory_before):
        return first
    assert first.memory
    readings = [first.memory]
    for _ in range(_CHECK.repeats):
        again = repeat()
        if again.ended_process:
            return again
        if again.trial.outcome != "ok" or again.memory is None:
            why = again.trial.fault or again.trial.skipped or again.trial.error
            note = f"It was not checked for a leak, since it could not be repeated ({why})."
            first.trial = replace(first.trial, notes=(*first.trial.notes, note))
            return first
        readings.append(again.memory)
        if len(readings) > 2 and readings[-1] == readings[0]:
            return first
    for used in zip(*readings, strict=True):
        if leaked := leaked_per_repeat(used, _CHECK.threshold):
            message = f"{leaked:,} bytes per repeat, over {_CHECK.repeats} repeats"
            details = "bytes in use after each repeat: " + ", ".join(map(str, used))
            first.fail(Fault("leak", message, details=details))
            break
    return first
