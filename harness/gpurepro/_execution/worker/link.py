"""A worker's line to its supervisor."""

import os
import signal
import socket
from typing import Protocol

from gpurepro._execution.messages import Arrived, FromWorker, MeetingPoint, encode

# Messages are single packets, so threads need no lock and a dying sender leaves no half message.
MAX_MESSAGE = 192 * 1024
DUMP_SIGNAL = signal.SIGRTMIN + 5  # one that a case is unlikely to use


class Link(Protocol):
    def send(self, message: FromWorker) -> None: ...

    def meet(self, point: MeetingPoint) -> bool:
        """Wait for every process to reach `point`. At "done": whether another trial follows."""


class SocketLink:
    def __init__(self, channel: socket.socket) -> None:
        self._channel = channel
        self._owner = os.getpid()

    def send(self, message: FromWorker) -> None:
        if os.getpid() != self._owner:  # a child that the body forked has strayed into our code
            os._exit(0 if isinstance(message, Arrived) else 1)
        self._channel.send(encode(message))

    def meet(self, point: MeetingPoint) -> bool:
        self.send(Arrived(point))
        answer = self._channel.recv(1)
        if not answer:
            os._exit(1)
        return answer == b"1"
