"""Starting templates, and borrowing supervisors from them."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from dataclasses import replace
from multiprocessing.connection import Connection

import gpurepro
from gpurepro._execution.job import INERT, LEAVING, WAITING, Job, Launch, Report
from gpurepro._execution.turns import Turn
from gpurepro._model.observed import Trial
from gpurepro._model.problems import MachineProblem

_KEPT = 6  # idle templates; each holds a few hundred megabytes
_BOOT = """
import json, sys
home, path, *arguments = json.loads(sys.argv.pop())
sys.path[:] = [*path, home]
from gpurepro._execution.template import main
main(*arguments)
"""


class Template:
    def __init__(self, launch: Launch, kind: str) -> None:
        """Returns at once, so that templates start side by side; the first trial waits for it."""
        self.users = 0
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        home = os.path.dirname(os.path.dirname(gpurepro.__file__))
        arguments = [home, launch.path, theirs.fileno(), kind, launch.preload]
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-c", _BOOT, json.dumps(arguments)],
                env=dict(launch.environment),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # so that it outlives a signal to pytest's whole group
            )
        self._lock = threading.Lock()
        self._greeting: str | None = None
        self._idle: list[Connection] = []

    def run(self, job: Job, trials: int, turn: Turn) -> Iterator[Report]:
        for report in self._reports(replace(job, early=turn.after is not None), trials, turn):
            if turn.after is None:
                yield report
            elif turn.take():
                # None of the case ran, and the trial before it may have had all the memory.
                yield from self._reports(job, trials, turn)

    def _reports(self, job: Job, trials: int, turn: Turn) -> Iterator[Report]:
        try:
            supervisor = self._borrow(job.startup_timeout)
            with contextlib.ExitStack() as unless_finished:
                unless_finished.callback(supervisor.close)
                supervisor.send((job, trials))
                while isinstance(report := supervisor.recv(), str) or not report.last:
                    if report == WAITING:
                        supervisor.send(turn.take())
                    elif report == INERT:
                        turn.invite()
                    elif report == LEAVING:
                        turn.end()
                    else:
                        yield report
                unless_finished.pop_all()
            self._idle.append(supervisor)
        except MachineProblem as problem:
            report = Report(Trial(error=str(problem)))
        except (EOFError, OSError):
            report = Report(Trial(error="the trial's supervisor was killed"), interrupted=True)
        yield report

    def _borrow(self, patience: float) -> Connection:
        with self._lock:
            if self._greeting is None:
                self._control.settimeout(patience)
                try:
                    self._greeting = self._control.recv(1 << 16).decode() or "it crashed"
                except TimeoutError:
                    self._greeting = f"its imports took over {patience:g} s; see --startup-timeout"
            if self._greeting != "ready":
                raise MachineProblem(f"the workers' template did not start: {self._greeting}")
            if self._idle:
                return self._idle.pop()
            ours, theirs = socket.socketpair()
            with ours, theirs:
                socket.send_fds(self._control, [b"+"], [theirs.fileno()])
                return Connection(ours.detach())

    def dismiss(self) -> None:
        """The template then kills all that descends from it, trials in progress included."""
        with contextlib.suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)
        if self._greeting != "ready":
            self._process.kill()  # it has no children yet, and may be stuck in an import

    def close(self) -> None:
        self.dismiss()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(30)
        self._control.close()
        while self._idle:
            self._idle.pop().close()


class Templates:
    """One template for each environment, because any setting may be read at import."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._closed = False
        self._templates: dict[tuple[Launch, str], Template] = {}  # least recently used first

    def foresee(self, launch: Launch, job: Job) -> None:
        """Start the job's template now, if there is room to keep it until it is needed."""
        key = (launch, _kind(job))
        with self._lock, contextlib.suppress(OSError, ValueError):  # its trial will report these
            if not self._closed and key not in self._templates and len(self._templates) < _KEPT:
                self._templates[key] = Template(*key)

    @contextlib.contextmanager
    def using(self, launch: Launch, job: Job) -> Iterator[Template]:
        key = (launch, _kind(job))
        with self._lock:
            if self._closed:
                raise MachineProblem("the run has ended")
            template = self._templates.pop(key, None) or Template(*key)
            self._templates[key] = template
            template.users += 1
            idle = [each for each, other in self._templates.items() if not other.users]
            surplus = [self._templates.pop(each) for each in idle[:-_KEPT]]
        for each in surplus:
            each.close()
        try:
            yield template
        finally:
            with self._lock:
                template.users -= 1

    def close(self) -> None:
        with self._lock:
            self._closed = True
            templates, self._templates = list(self._templates.values()), {}
        for template in templates:
            template.dismiss()
        for template in templates:
            template.close()


def _kind(job: Job) -> str:
    if job.command or job.sanitizer:  # these start new programs, and need no imports
        return "bare"
    return "cuda" if job.on_real_gpus else job.evidence
