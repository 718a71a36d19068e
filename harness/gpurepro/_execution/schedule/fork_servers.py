"""Starting fork servers, and borrowing supervisors from them."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import threading
from collections.abc import Iterator
from dataclasses import replace

import psutil

import gpurepro
from gpurepro._execution.job import Job, Launch, Report
from gpurepro._execution.messages import ImportIsSafe, Leaving, Waiting
from gpurepro._execution.schedule.overlap import Turn
from gpurepro._execution.schedule.supervisor_client import (
    SupervisorClient,
    SupervisorLost,
    kill_tree,
)
from gpurepro._model.observed import Trial
from gpurepro._model.problems import MachineProblem

_KEPT = 6  # idle servers; each holds a few hundred megabytes
_STARTS = 3  # in a row, before a fork server counts as unable to start
_BOOT = """
import json, sys
home, path, *arguments = json.loads(sys.argv.pop())
sys.path[:] = [*path, home]
from gpurepro._execution.supervisor.fork_server import main
main(*arguments)
"""


class ForkServer:
    """Its process is started again if it is killed or stopped, as by the out-of-memory killer."""

    def __init__(self, launch: Launch, kind: str) -> None:
        """Returns at once, so that servers start side by side; the first trial waits for it."""
        self.users = 0
        self._launch, self._kind = launch, kind
        self._lock = threading.Lock()
        self._idle: list[SupervisorClient] = []
        self._lost: list[subprocess.Popen[bytes]] = []
        self._dismissed = False
        self._start()

    def _start(self) -> None:
        launch, home = self._launch, os.path.dirname(os.path.dirname(gpurepro.__file__))
        self._greeting: str | None = None
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        arguments = [home, launch.path, theirs.fileno(), self._kind, launch.preload]
        with theirs:
            self._process = subprocess.Popen(
                [launch.interpreter, "-P", "-u", "-c", _BOOT, json.dumps(arguments)],
                env=dict(launch.environment),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # so that it outlives a signal to pytest's whole group
            )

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
        except MachineProblem as problem:
            yield Report(Trial(error=str(problem)))
            return
        idle = False
        try:
            supervisor.send((job, trials))
            while True:
                match report := supervisor.receive(job.timeout):
                    case Waiting():
                        supervisor.send(turn.take())
                    case ImportIsSafe():
                        turn.invite()
                    case Leaving():
                        turn.end()
                    case Report(last=False):
                        yield report
                    case _:
                        break
            idle = True
        except SupervisorLost as how:
            supervisor.kill()
            report = Report(Trial(error=f"the trial's supervisor {how}"), interrupted=True)
        finally:
            self._idle.append(supervisor) if idle else supervisor.close()
        yield report

    def _borrow(self, patience: float) -> SupervisorClient:
        with self._lock:
            while self._idle:
                if (supervisor := self._idle.pop()).is_ready():
                    return supervisor
                supervisor.kill()
            for _ in range(_STARTS):
                with contextlib.suppress(SupervisorLost, OSError, psutil.Error):
                    return self._fork(patience)
                if self._dismissed:
                    raise MachineProblem("the run has ended")
                self._process.kill()  # its supervisors do not need it, and finish their trials
                self._lost.append(self._process)
                self._control.close()
                self._start()
            self._greeting = f"it was killed or crashed {_STARTS} times in a row"
            raise MachineProblem(f"the workers' fork server did not start: {self._greeting}")

    def _fork(self, patience: float) -> SupervisorClient:
        if self._greeting is None:
            self._control.settimeout(patience)
            try:
                self._greeting = self._control.recv(1 << 16).decode()
            except TimeoutError:
                self._greeting = f"its imports took over {patience:g} s; see --startup-timeout"
        if not self._greeting:
            raise SupervisorLost("has no fork server")
        if self._greeting != "ready":
            raise MachineProblem(f"the workers' fork server did not start: {self._greeting}")
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                socket.send_fds(self._control, [b"+"], [theirs.fileno()])
            return SupervisorClient(ours, psutil.Process(self._process.pid))

    def dismiss(self) -> None:
        """The fork server then kills all that descends from it, trials in progress included."""
        self._dismissed = True
        with contextlib.suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)
        # One that is not ready has no children yet, and may be stuck in an import.
        self._process.send_signal(signal.SIGCONT if self._greeting == "ready" else signal.SIGKILL)

    def close(self) -> None:
        self.dismiss()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(30)
        self._control.close()
        while self._idle:
            self._idle.pop().close()
        if self._lost or (self._greeting == "ready" and self._process.returncode != 0):
            _kill_sessions({process.pid for process in (*self._lost, self._process)})


def _kill_sessions(leaders: set[int]) -> None:
    """What descends from a fork server that died is known only by its session."""
    for process in psutil.process_iter():
        with contextlib.suppress(OSError):
            if os.getsid(process.pid) in leaders:
                kill_tree(process)


class ForkServers:
    """One fork server for each environment, because any setting may be read at import."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._closed = False
        self._servers: dict[tuple[Launch, str], ForkServer] = {}  # least recently used first

    def foresee(self, launch: Launch, job: Job) -> None:
        """Start the job's fork server now, if there is room to keep it until it is needed."""
        key = (launch, _kind(job))
        with self._lock, contextlib.suppress(OSError, ValueError):  # its trial will report these
            if not self._closed and key not in self._servers and len(self._servers) < _KEPT:
                self._servers[key] = ForkServer(*key)

    @contextlib.contextmanager
    def using(self, launch: Launch, job: Job) -> Iterator[ForkServer]:
        key = (launch, _kind(job))
        with self._lock:
            if self._closed:
                raise MachineProblem("the run has ended")
            server = self._servers.pop(key, None) or ForkServer(*key)
            self._servers[key] = server
            server.users += 1
            idle = [each for each, other in self._servers.items() if not other.users]
            surplus = [self._servers.pop(each) for each in idle[:-_KEPT]]
        for each in surplus:
            each.close()
        try:
            yield server
        finally:
            with self._lock:
                server.users -= 1

    def close(self) -> None:
        with self._lock:
            self._closed = True
            servers, self._servers = list(self._servers.values()), {}
        for server in servers:
            server.dismiss()
        for server in servers:
            server.close()


def _kind(job: Job) -> str:
    if job.process.wrapper or (job.command and not job.preload):  # new programs need no imports
        return "bare"
    if job.command:
        return "command"
    return "cuda" if job.on_real_gpus else job.evidence
