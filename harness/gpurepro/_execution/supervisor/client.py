"""A supervisor's line to the session, and its waiting for news."""

import os
import select
import time
from multiprocessing.connection import Connection

from gpurepro._execution.messages import Alive
from gpurepro._execution.supervisor.process import Process


class Abandoned(Exception):
    """Whoever asked for the trial has gone."""


class Client:
    def __init__(self, connection: Connection, wakeup: tuple[int, int]) -> None:
        """The connection turns readable when a trial is no longer wanted, `wakeup` on SIGCHLD."""
        self.send, self.receive = connection.send, connection.recv
        self._line, self._wakeup = connection.fileno(), wakeup
        self._last_pulse = time.monotonic()

    def descriptors(self, processes: list[Process]) -> list[int]:
        """All that the supervisor has open, and that its next child must close."""
        return [self._line, *self._wakeup, *(each for p in processes for each in p.open)]

    def wait_for_news(self, processes: list[Process], seconds: float) -> None:
        """Until a process speaks, prints or ends, and for at most a second."""
        if time.monotonic() - self._last_pulse > 1:
            self._last_pulse = time.monotonic()
            self.send(Alive(seconds))
        poll = select.poll()
        for descriptor in self.descriptors(processes):
            poll.register(descriptor, select.POLLIN)
        ready = dict(poll.poll(max(0, min(seconds, 1)) * 1000))
        if self._line in ready:
            raise Abandoned
        if self._wakeup[0] in ready:
            os.read(self._wakeup[0], 4096)
