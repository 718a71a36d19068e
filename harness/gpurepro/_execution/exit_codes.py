"""Whether a process is ending, and how it ended."""

import contextlib
import signal

_PF_EXITING = 0x4


def is_exiting(pid: int) -> bool:
    """True from when the kernel starts to tear it down, which its peers may notice at once."""
    with contextlib.suppress(OSError), open(f"/proc/{pid}/stat", "rb") as stat:
        return bool(int(stat.read().rpartition(b")")[2].split()[6]) & _PF_EXITING)
    return False


def ending(exit_code: int) -> tuple[str | None, str]:
    """The signal's name if there was one, and how the process ended in words."""
    if exit_code >= 0:
        return None, f"exited with status {exit_code}"
    name = {int(s): s.name for s in signal.Signals}.get(-exit_code, f"signal {-exit_code}")
    return name, f"was killed by {name}"
