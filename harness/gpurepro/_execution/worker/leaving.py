"""How a forked process exits: as a program would, but without holding up the next trial."""

import atexit
import ctypes
import sys
import threading
from typing import NoReturn

from gpurepro._execution.messages import Leaving
from gpurepro._execution.worker.link import Link

# Modules that the fork server imported and that no case depends on seeing torn down.
NOT_TORN_DOWN: list[str] = []


def run_exit_handlers() -> None:
    """The first steps of Python's own exit, taken here so that their effects can be checked."""
    threading._shutdown()  # type: ignore[attr-defined]
    atexit._run_exitfuncs()


def leave_quickly(to_notify: Link) -> NoReturn:
    """For a worker. Whatever only the inherited modules refer to is never destroyed."""
    if NOT_TORN_DOWN:  # `sys` is the last module to be torn down
        vars(sys)["_gpurepro_exit_notice"] = _ExitNotice(to_notify)
    # Tearing down hundreds of inherited modules would cost more than most trials do.
    spared = [sys.modules.pop(name, None) for name in NOT_TORN_DOWN]
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(spared))
    leave(0)


def leave(status: int) -> NoReturn:
    """Runs destructors and native exit handlers, since a crash there is a real one."""
    # Raising SystemExit instead would unwind through the supervisor's frames, which we inherited.
    ctypes.pythonapi.Py_Exit(status)
    raise AssertionError("Py_Exit returned")


class _ExitNotice:
    """Tells the supervisor that no Python code is left to run, so the next trial may start."""

    def __init__(self, link: Link) -> None:
        self._link = link

    def __del__(self) -> None:
        self._link.send(Leaving())
