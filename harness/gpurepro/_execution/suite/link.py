"""The child's line to the session."""

import contextlib
import marshal
import mmap
import os
import socket
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from gpurepro._execution.suite.messages import ACTIVITY_SIZE, Activity, Run, decode, encode


class Descriptors(NamedTuple):
    """Those that a child inherits."""

    channel: int
    captures: int  # a socket, on which it hands over the files that pytest captures output in
    stacks: int
    activity: int


class Link:
    def __init__(self, descriptors: Descriptors) -> None:
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
        self.stacks = descriptors.stacks
        self.activity = Activity()
        self._channel = socket.socket(fileno=descriptors.channel)
        self._captures = socket.socket(fileno=descriptors.captures)
        self._shared = mmap.mmap(descriptors.activity, ACTIVITY_SIZE)
        self._received, self._requests = bytearray(), deque[Run | None]()
        self._is_owner = True
        os.register_at_fork(after_in_child=lambda: setattr(self, "_is_owner", False))

    def send(self, message: tuple[Any, ...]) -> None:
        if self._is_owner:
            self._channel.sendall(encode(message))

    def receive(self) -> Run | None:
        if not self._is_owner:  # a process that a test forked has strayed into pytest's loop
            os._exit(0)
        while not self._requests:
            if not (data := self._channel.recv(1 << 16)):
                return None
            self._received += data
            self._requests += decode(self._received)
        return self._requests.popleft()

    def share_captures(self) -> None:
        """Call it while pytest captures, so that a crashed test's output is not lost."""
        with self._captures:
            socket.send_fds(self._captures, [b"."], [1, 2])

    def begin(self, activity: Activity) -> None:
        self.activity = activity
        if self._is_owner:
            data = marshal.dumps(tuple(text[:50_000] for text in activity))
            self._shared[: len(data)] = data

    @contextlib.contextmanager
    def doing(self, activity: Activity) -> Iterator[None]:
        outer = self.activity
        self.begin(activity)
        try:
            yield
        finally:
            self.begin(outer)

    def close(self) -> None:
        self._channel.close()
        self._captures.close()
