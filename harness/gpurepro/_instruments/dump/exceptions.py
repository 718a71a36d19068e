"""The exceptions of cudadebugger.h, and the status that each raises where nothing is dumped.

A status is used only for a fault that no repeat shows again.
"""

from gpurepro._model.statuses import Status, by_code

_LAUNCH_FAILED = 719  # the driver's status for an exception that has none of its own
_EXCEPTIONS = {
    4: ("illegal instruction", 715),
    5: ("out-of-range shared or local address", 700),
    6: ("misaligned address", 716),
    7: ("invalid address space", 717),
    8: ("invalid program counter", 718),
    9: ("hardware stack overflow", 714),
    10: ("illegal address", 700),
    12: ("failed assertion", 710),
    14: ("illegal address", 700),
    17: ("out-of-range cluster address", _LAUNCH_FAILED),
    18: ("absent cluster block", _LAUNCH_FAILED),
    19: ("overwritten stack canary", _LAUNCH_FAILED),
    20: ("bad tensor memory access", _LAUNCH_FAILED),
    21: ("tensor memory leak", 721),
    23: ("misaligned program counter", 718),
    24: ("program counter overflow", 718),
    26: ("illegal instruction encoding", 715),
    27: ("illegal instruction parameter", 715),
    30: ("MMU fault", 700),
    31: ("barrier arrival mismatch", _LAUNCH_FAILED),
    35: ("stack overflow", 700),
}


def name_of(exception: int) -> str:
    return _EXCEPTIONS[exception][0] if exception in _EXCEPTIONS else f"exception {exception}"


def status_of(exception: int) -> Status:
    return by_code("cuda", _EXCEPTIONS.get(exception, ("", _LAUNCH_FAILED))[1])
