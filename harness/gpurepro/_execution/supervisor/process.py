"""One process of a trial, as its supervisor sees it."""

import contextlib
import os
import resource
import signal
import socket
import traceback
from collections.abc import Callable, Iterable, Iterator

from gpurepro._execution.exit_codes import is_exiting
from gpurepro._execution.memory_file import memory_file
from gpurepro._execution.messages import FromWorker, decode
from gpurepro._execution.supervisor import reaping
from gpurepro._execution.supervisor.output import CappedOutput
from gpurepro._execution.worker.link import MAX_MESSAGE

UNKILLABLE = "a process would not die; it is probably stuck in the driver"


class Process:
    def __init__(
        self,
        index: int,
        main: Callable[[socket.socket, int], object],
        foreign: Iterable[int],
        output: CappedOutput,
    ) -> None:
        """Fork, and call `main(channel, stacks)` in the child, once it has closed `foreign`."""
        self.index = index
        self.exit_code: int | None = None
        self.output = output
        self.channel, childs_channel = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self.pipe, childs_pipe = os.pipe()
        self._stacks = memory_file("stacks")
        self.pid = os.fork()
        if self.pid == 0:
            try:
                _become_worker(childs_pipe, [*foreign, self.channel.fileno(), self.pipe])
                main(childs_channel, self._stacks)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(1)
        self.worker = self.pid  # another process, where a wrapper stands between
        childs_channel.close()
        os.close(childs_pipe)
        self.channel.setblocking(False)
        os.set_blocking(self.pipe, False)
        self.open = {self.channel.fileno(), self.pipe}  # those not yet at their end

    def read_output(self, chunks: int = 16) -> None:
        """Bounded, so that a flood of output cannot hold up the deadline."""
        with contextlib.suppress(BlockingIOError):
            for _ in range(chunks):
                if not (data := os.read(self.pipe, 1 << 16)):
                    self.open.discard(self.pipe)
                    return
                self.output.add(data)

    def take_output(self) -> bytes:
        self.read_output()
        taken, self.output = bytes(self.output), CappedOutput()
        return taken

    def messages(self) -> Iterator[FromWorker]:
        for _ in range(1024):
            try:
                data = self.channel.recv(MAX_MESSAGE)
            except BlockingIOError:
                return
            except ConnectionResetError:  # said once; what it sent before dying can still be read
                continue
            if not data:
                self.open.discard(self.channel.fileno())
                return
            yield decode(data)

    def answer(self, yes: bool) -> None:
        with contextlib.suppress(OSError):  # its death is noticed elsewhere
            self.channel.send(b"1" if yes else b"0")

    def dump(self) -> str:
        """What faulthandler has written: on a crash, or when asked for stacks."""
        return os.pread(self._stacks, 1 << 20, 0).decode(errors="replace")

    def is_dying(self) -> bool:
        """A process that has a CUDA context takes a while to go, and its peers may notice first."""
        return is_exiting(self.pid) or bool(self.dump())

    def close(self) -> None:
        self.channel.close()
        os.close(self.pipe)
        os.close(self._stacks)


def kill_all(processes: list[Process]) -> bool:
    """Their descendants too. False if one will not die."""
    alive = [process for process in processes if process.exit_code is None]
    for process in alive:
        process.exit_code = -signal.SIGKILL
    return reaping.kill_descendants(process.pid for process in alive)


def _become_worker(pipe: int, foreign: list[int]) -> None:
    reaping.die_with_parent()
    os.setpgid(0, 0)  # a case that signals its own group must not reach the supervisor
    resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.dup2(pipe, 1)
    os.dup2(pipe, 2)
    for descriptor in (pipe, *foreign):
        os.close(descriptor)
