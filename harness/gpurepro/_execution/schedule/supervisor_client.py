"""The session's end of its line to one supervisor, which may be killed or stopped at any time."""

import contextlib
import socket
import struct
from multiprocessing.connection import Connection
from typing import Any

import psutil

from gpurepro._execution.messages import Alive

_LOOK = 1.0  # seconds between looks at a supervisor that says nothing
_GRACE_IF_STOPPED = 3.0
_GRACE = 60.0  # ending a trial's processes can keep a healthy supervisor quiet for half of this


class SupervisorLost(Exception):
    """The message says how, as in "was killed"."""


class SupervisorClient:
    def __init__(self, line: socket.socket, parent: psutil.Process) -> None:
        """Waits for the supervisor, which `parent` is about to fork, to give its id."""
        limit = struct.pack("ll", int(_GRACE), 0)  # for one that stops in the middle of a message
        for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
            line.setsockopt(socket.SOL_SOCKET, option, limit)
        self._connection = Connection(line.detach())
        self._process = parent
        try:
            self._process = psutil.Process(self.receive(0).pid)
        except psutil.Error:
            raise SupervisorLost("was killed") from None

    def is_ready(self) -> bool:
        """An idle supervisor has nothing to say, so a readable line means that it is gone."""
        return not self._connection.poll() and not self._is_stopped()

    def send(self, message: object) -> None:
        try:
            self._connection.send(message)
        except OSError:
            raise SupervisorLost("was killed") from None

    def receive(self, seconds: float) -> Any:
        """Its next message, which is due within `seconds` unless it says that it needs longer."""
        # Looks are counted, and no clock is read: time in which this process too was suspended,
        # as a batch system may do to a whole job, must not count.
        left, stopped_for = seconds, 0.0
        try:
            while left > -_GRACE and (left > 0 or stopped_for < _GRACE_IF_STOPPED):
                if not self._connection.poll(_LOOK):
                    left -= _LOOK
                    stopped_for = stopped_for + _LOOK if self._is_stopped() else 0
                elif isinstance(message := self._connection.recv(), Alive):
                    left, stopped_for = min(message.seconds_left, seconds), 0
                else:
                    return message
        except (EOFError, OSError):
            raise SupervisorLost("was killed") from None
        raise SupervisorLost("was stopped by a signal" if stopped_for else "stopped answering")

    def close(self) -> None:
        """A supervisor that is well then ends its trial, and exits."""
        self._connection.close()

    def kill(self) -> None:
        kill_tree(self._process)
        self.close()

    def _is_stopped(self) -> bool:
        with contextlib.suppress(psutil.Error):
            return self._process.status() in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP)
        return False


def kill_tree(top: psutil.Process) -> None:
    """The top goes last, so that it can still adopt the orphans of the others."""
    for _ in range(2):  # the second pass finds those that were forked during the first
        with contextlib.suppress(psutil.Error):
            for process in top.children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    process.kill()
    with contextlib.suppress(psutil.Error):
        top.kill()
