"""Asking a hung trial's PyTorch processes for their ranks, stacks and collectives.

It reaches the workers of a launcher too, which the supervisor did not start and whose output is
mixed together. `startup/gpurepro_ranks.py` is the other end.
"""

import contextlib
import json
import os
import signal
import socket
import struct
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from gpurepro._execution.frames import Frame, main_thread
from gpurepro._execution.instrument import Hook
from gpurepro._execution.startup import gpurepro_hooks, gpurepro_ranks

_PATIENCE = 2.0  # seconds, for each of the two questions
_CREDENTIALS = struct.Struct("iII")
_SET_BY_LAUNCHERS = ("RANK", "WORLD_SIZE", "TORCHELASTIC_RUN_ID")


@dataclass
class Answer:
    """What one process has sent."""

    pid: int
    link: socket.socket
    lineage: list[int]  # its own id, and then its ancestors'
    launched_as: int | None  # the rank in its variables, if a launcher changed those
    text: str = ""
    said: dict[str, Any] = field(default_factory=dict)

    @property
    def rank(self) -> int | None:
        """None until it has joined a process group."""
        return self.said.get("rank")

    @property
    def frames(self) -> list[Frame]:
        return main_thread(self.text)

    def read(self) -> bool:
        """False once the process has closed its end."""
        try:
            while data := self.link.recv(1 << 20):
                self.text += data.decode(errors="replace")
        except BlockingIOError:
            *lines, _ = self.text.split("\n")
            for line in lines:
                with contextlib.suppress(ValueError):
                    self.said |= json.loads(line) if line.startswith("{") else {}
            return True
        except OSError:
            pass
        return False


class RollCall:
    """Connections wait in the socket's queue until `take`, so a healthy trial pays nothing."""

    def __init__(self) -> None:
        self._listener = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM | socket.SOCK_NONBLOCK)
        self._listener.bind("")  # Linux picks a name, which is no file
        self._listener.listen(socket.SOMAXCONN)
        self._address: str = self._listener.getsockname().decode()

    def hook(self) -> Hook:
        """For the processes of a command."""
        statement = f"import gpurepro_ranks; gpurepro_ranks.report_to({self._address!r})"
        return Hook(statement, gpurepro_ranks.MODULE)

    def join(self) -> None:
        """For a worker that the supervisor has forked."""
        self._listener.close()
        report = gpurepro_ranks.report_to
        gpurepro_hooks.when_imported(gpurepro_ranks.MODULE, lambda _: report(self._address))

    def take(self, *, with_stacks: bool) -> list[Answer]:
        """Stacks come last, since their signal cuts a sleep short and the job may then move on."""
        answers = self._accept()
        ranks = [answer for answer in answers if answer.rank is not None]
        for answer in ranks:
            with contextlib.suppress(OSError):
                answer.link.send(b"?", socket.MSG_NOSIGNAL)
        _wait_for(ranks, lambda answer: "flight" in answer.said)
        if with_stacks:
            for number in (signal.SIGSTOP, gpurepro_ranks.STACKS_SIGNAL, signal.SIGCONT):
                for answer in answers:
                    with contextlib.suppress(OSError):
                        os.kill(answer.pid, number)
            _wait_for(answers, lambda answer: bool(answer.frames))
        for answer in answers:
            answer.link.close()
        return answers

    def close(self) -> None:
        self._listener.close()

    def _accept(self) -> list[Answer]:
        """Only our own descendants, and only once they have said that the signal is safe."""
        answers = []
        with contextlib.suppress(OSError):  # the queue is empty
            while True:
                link, _ = self._listener.accept()
                link.setblocking(False)
                if (answer := _identify(link)) and answer.read() and answer.text:
                    answers.append(answer)
                else:
                    link.close()
        return answers


def _identify(link: socket.socket) -> Answer | None:
    import psutil  # late: every module in the fork server adds to each worker's fork and exit

    peer = link.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, _CREDENTIALS.size)
    with contextlib.suppress(psutil.Error, ValueError):
        process = psutil.Process(_CREDENTIALS.unpack(peer)[0])
        line = [process, *process.parents()]
        line = line[: [each.pid for each in line].index(os.getpid())]
        own, inherited = process.environ(), line[-1].environ()
        is_launched = any(own.get(name) != inherited.get(name) for name in _SET_BY_LAUNCHERS)
        rank = own.get("RANK", "") if is_launched else ""
        lineage = [each.pid for each in line]
        return Answer(process.pid, link, lineage, int(rank) if rank.isdecimal() else None)
    return None


def _wait_for(answers: list[Answer], has_answered: Callable[[Answer], bool]) -> None:
    """Stacks have no end mark, so this also waits until nothing more arrives."""
    give_up, before = time.monotonic() + _PATIENCE, None
    while answers and time.monotonic() < give_up:
        time.sleep(0.02)
        answers = [answer for answer in answers if answer.read()]
        sizes = [len(answer.text) for answer in answers]
        if sizes == before and all(map(has_answered, answers)):
            return
        before = sizes
