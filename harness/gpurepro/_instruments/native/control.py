"""Calls into the library from the process that it is loaded in. Without it they do nothing."""

import ctypes


def _call(name: str, *arguments: int) -> int:
    function = getattr(ctypes.CDLL(None), f"gpurepro_{name}", None)
    return int(function(*arguments)) if function else 0


def is_active() -> bool:
    """Whether the library is loaded in this process, and has begun to follow a plan."""
    return bool(_call("is_active"))


def begin_pass() -> int:
    """Numbers streams and their operations afresh, and returns the new pass's number.

    A process begins in pass 0. Call this between two runs of a body, after waiting for the GPU,
    and give the holds `in_pass=1`: first use loads modules, which waits and so hides races.
    """
    return _call("begin_pass")


def check_memory(*, release: bool = False) -> int:
    """Waits for the GPUs, checks all canaries, and returns the number of findings so far.

    A process does this itself at a normal exit, but not at `os._exit`. With `release`, freed memory
    goes back to the driver, as it must before a leak is measured.
    """
    return _call("check_memory", release)


def await_late_faults() -> None:
    """With dumps on, returns only if no kernel that has ended is about to be dumped."""
    _call("await_late_faults")
