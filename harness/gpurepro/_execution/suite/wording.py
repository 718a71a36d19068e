"""Describing what ended a suite's process."""

import re
from dataclasses import replace

from gpurepro._execution.exit_codes import ending
from gpurepro._execution.frames import Frame, guilty, parse_dump, render
from gpurepro._execution.suite.messages import Activity
from gpurepro._model.observed import Fault
from gpurepro._model.statuses import cuda_messages

POISONED = "The CUDA context is poisoned."
_PYTESTS_FRAME = re.compile(r"^(_pytest/|pluggy/|<frozen |<string>).* in .*\n?( {4}.*\n?)?", re.M)


def without_pytest(stack: str) -> str:
    return _PYTESTS_FRAME.sub("", stack).strip()


def describe_poison(fault: Fault, activity: Activity) -> str:
    meaning = f": {text}" if (text := cuda_messages().get(fault.code or 0)) else ""
    return f"{fault.error} ({fault.code}) {activity}{meaning}. {POISONED}"


def crash(exit_code: int, activity: Activity, dump: str, root: str) -> Fault:
    name, how = ending(exit_code)
    stacks, signalled = parse_dump(dump)
    fault = Fault("crash", f"the process {how} {activity}", error=name)
    return _with_stacks(fault, stacks, signalled, root)


def hang(limit: float, activity: Activity, dump: str, root: str) -> Fault:
    fault = Fault("hang", f"stuck {activity}, and killed at the limit of {limit:g} s")
    return _with_stacks(fault, parse_dump(dump)[0], None, root)


def _with_stacks(
    fault: Fault, stacks: dict[int, list[Frame]], first: int | None, root: str
) -> Fault:
    """faulthandler lists the main thread last."""
    threads = [first] if first in stacks else []
    threads += [thread for thread in reversed(stacks) if thread != first]
    location, source = guilty(stacks[threads[0]], root) if threads else (None, None)
    texts = filter(None, (without_pytest(render(stacks[thread], root)) for thread in threads))
    details = "\nanother thread:\n".join(texts)
    return replace(fault, location=location, source=source, details=details)
