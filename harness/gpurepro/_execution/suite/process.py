"""One child, as the session sees it."""

import contextlib
import marshal
import math
import os
import pickle
import select
import signal
import socket
import stat
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import psutil

import gpurepro
from gpurepro._execution.instrument import ProcessSpec
from gpurepro._execution.memory_file import memory_file
from gpurepro._execution.schedule.supervisor_client import kill_tree
from gpurepro._execution.suite import wording
from gpurepro._execution.suite.link import Descriptors
from gpurepro._execution.suite.messages import (
    ACTIVITY_SIZE,
    Activity,
    Collected,
    Finished,
    Limit,
    Orders,
    Run,
    Started,
    decode,
    encode,
)
from gpurepro._execution.supervisor import postmortem, wrapped
from gpurepro._execution.supervisor.output import KEPT, CappedOutput
from gpurepro._model.observed import Fault

_BOOT = """
import os, pickle, sys
with open(int(sys.argv[1]), "rb") as file:
    sys.path[:], sys.argv[:], orders = pickle.load(file)
from gpurepro._execution.suite.child import main
main(orders)
"""
_LOOK = 0.05  # seconds between looks at a silent child, whose own children may hold its pipes open
_NAP = 0.01  # waking for each message of a quick test would cost more than the test
_PATIENCE = 20.0  # for a killed child to go

Relay = Callable[[int, bytes], None]  # gets what pytest did not capture, from descriptor 1 or 2


class SuiteProcess:
    index = 0

    def __init__(
        self,
        orders: Orders,
        environment: Mapping[str, str],
        process: ProcessSpec,
        output: CappedOutput,
        relay: Relay,
    ) -> None:
        self.output, self._relay, self._root = output, relay, orders.root
        self.exit_code: int | None = None
        self.is_unkillable = False
        self.give_up_at = math.inf
        self._messages: deque[Any] = deque()
        self._received = bytearray()
        self._deadline: float | None = None
        self._limit = 0.0
        self._is_late = False
        self._time_lost, self._made_up = process.time_lost, 0.0
        self._at_deadline = process.at_deadline
        self._channel, childs_channel = socket.socketpair()
        self._captures, childs_captures = socket.socketpair()
        self._stacks, self._activity = memory_file("stacks"), memory_file("activity")
        os.ftruncate(self._activity, ACTIVITY_SIZE)
        os.pwrite(self._activity, marshal.dumps(tuple(Activity())), 0)
        with childs_channel, childs_captures, open(memory_file("orders"), "w+b") as file:
            ends = (childs_channel.fileno(), childs_captures.fileno())
            shared = Descriptors(*ends, self._stacks, self._activity)
            path = [*sys.path, os.path.dirname(os.path.dirname(gpurepro.__file__))]
            pickle.dump((path, sys.argv, pickle.dumps((orders, shared))), file)
            file.seek(0)
            flags = subprocess._args_from_interpreter_flags()  # type: ignore[attr-defined]
            python = (process.interpreter, *flags)
            self._child = subprocess.Popen(
                [*process.wrapper, *python, "-P", "-u", "-c", _BOOT, str(file.fileno())],
                cwd=orders.directory,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=(*shared, file.fileno()),
                process_group=0,  # a test that signals its own group must not reach the session
            )
        self.worker = self._child.pid  # another process, where a wrapper stands between
        assert self._child.stdout and self._child.stderr
        self._pipes = {self._child.stdout.fileno(): 1, self._child.stderr.fileno(): 2}
        self._poll = select.poll()
        for descriptor in (*self._pipes, self._channel.fileno()):
            self._poll.register(descriptor, select.POLLIN)

    def send(self, requests: Sequence[Run | None]) -> None:
        with contextlib.suppress(OSError):  # its death is noticed when we listen
            self._channel.sendall(b"".join(map(encode, requests)))

    def set_limit(self, seconds: float | None, grace: float = 0.0) -> None:
        self._limit = seconds or 0.0
        self._deadline = time.monotonic() + seconds + grace if seconds else None

    def receive(self, has_work: bool = False) -> Any:
        """Its next message. None once it is gone: it is killed when its limit has passed."""
        if has_work and not self._messages and not self._read(0):
            time.sleep(_NAP)
        while not self._messages and self.exit_code is None:
            if time.monotonic() > self.give_up_at:
                raise TimeoutError
            self._read(_LOOK)
            if self._messages:
                break
            if self._child.poll() is not None:
                self.kill()
            elif self._is_overdue():
                self._is_late = True
                postmortem.collect_stacks([self])
                if self._at_deadline:
                    self._end_with(self._at_deadline)
                self.kill()
        return self._messages.popleft() if self._messages else None

    def _end_with(self, last_step: Callable[[], None]) -> None:
        """The step may wake the test, and what the child does after that must not count."""
        activity = os.pread(self._activity, ACTIVITY_SIZE, 0)
        last_step()
        self.kill()
        self._messages.clear()
        os.pwrite(self._activity, activity, 0)

    def _is_overdue(self) -> bool:
        if self._deadline is None or time.monotonic() < self._deadline:
            return False
        owed = max(0.0, self._time_lost() - self._made_up)  # the time that an instrument cost it
        self._deadline, self._made_up = self._deadline + owed, self._made_up + owed
        return time.monotonic() >= self._deadline and not self._read(0, only_channel=True)

    def _read(self, seconds: float, only_channel: bool = False) -> bool:
        """Whether there was anything to read."""
        ready = [each for each, _ in self._poll.poll(seconds * 1000)]
        ready = [each for each in ready if not (only_channel and each in self._pipes)]
        for descriptor in ready:
            try:
                data = os.read(descriptor, 1 << 16)
            except ConnectionResetError:  # said once; what it sent before can still be read
                continue
            if not data:
                self._poll.unregister(descriptor)
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self._child.wait(_LOOK)
            elif descriptor in self._pipes:
                self.output.add(data)
                self._relay(self._pipes[descriptor], data)
            else:
                self._received += data
        for message in decode(self._received):
            if isinstance(message, Limit):
                self.set_limit(*message)
            elif isinstance(message, Started):
                self.worker = message.pid
            else:
                self._messages.append(message)
                if isinstance(message, Finished | Collected):
                    self.set_limit(None)
        return bool(ready)

    def interrupt(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.kill(self.worker, signal.SIGINT)

    def kill(self) -> None:
        """With whatever it has started, which may hold the GPU."""
        if self.exit_code is not None:
            return
        if self._child.poll() is None and self.worker != self._child.pid:
            with contextlib.suppress(psutil.Error):  # its wrapper then prints what it has found
                kill_tree(psutil.Process(self.worker))
            give_up = time.monotonic() + _PATIENCE
            while self._child.poll() is None and time.monotonic() < give_up:
                self._read(_LOOK)
        if self._child.poll() is None:
            kill_tree(psutil.Process(self._child.pid))
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)
        try:
            self.exit_code = self._child.wait(_PATIENCE)
        except subprocess.TimeoutExpired:
            self.exit_code, self.is_unkillable = -signal.SIGKILL, True
        for _ in range(1000):  # bounded, as a process that left the group may still be printing
            if not self._read(0):
                break

    # Once it is gone

    def dump(self) -> str:
        """What faulthandler has written: on a crash, or when asked for stacks."""
        return os.pread(self._stacks, 1 << 20, 0).decode(errors="replace")

    @property
    def activity(self) -> Activity:
        return Activity(*marshal.loads(os.pread(self._activity, ACTIVITY_SIZE, 0)))

    def death(self) -> Fault:
        if self._is_late:
            return wording.hang(self._limit, self.activity, self.dump(), self._root)
        code = wrapped.workers_exit_code(self) if self.worker != self._child.pid else self.exit_code
        return wording.crash(code or 0, self.activity, self.dump(), self._root)

    def captured(self) -> dict[str, str]:
        """The end of what pytest had captured in the phase that was cut short, by stream."""
        self._captures.setblocking(False)
        try:
            files = socket.recv_fds(self._captures, 1, 2)[1]
        except BlockingIOError:
            return {}
        found = {}
        for name, descriptor in zip(("stdout", "stderr"), files, strict=False):
            status = os.fstat(descriptor)
            if stat.S_ISREG(status.st_mode) and status.st_size:  # with -s it is our own pipe
                data = os.pread(descriptor, KEPT, max(0, status.st_size - KEPT))
                found[name] = data.decode(errors="backslashreplace")
            os.close(descriptor)
        return found

    def close(self) -> None:
        self.kill()
        for each in (self._channel, self._captures, self._child.stdout, self._child.stderr):
            assert each
            each.close()
        os.close(self._stacks)
        os.close(self._activity)
