"""The copies of a swept command, watched through one trial."""

import contextlib
import functools
import os
import signal
import socket
import time
from dataclasses import replace

from gpurepro._execution.instrument import Hook
from gpurepro._execution.job import Job, Report
from gpurepro._execution.messages import Leaving, NoResult
from gpurepro._execution.startup import gpurepro_store
from gpurepro._execution.supervisor import (
    command_faults,
    command_setup,
    forked_python,
    launchers,
    reaping,
)
from gpurepro._execution.supervisor.client import Client
from gpurepro._execution.supervisor.process import UNKILLABLE, Process, kill_all
from gpurepro._execution.supervisor.roll_call import RollCall
from gpurepro._execution.supervisor.transcript import Transcript
from gpurepro._execution.torchrun import free_port
from gpurepro._execution.worker.link import SocketLink
from gpurepro._logs.findings import hearsay
from gpurepro._model.observed import Fault, RankState, Trial

_ECHO_GRACE = 1.0  # how long the other copies get to fail by themselves after the first has
_DEATH_GRACE = 10.0  # for one that is dying: it takes a while to give up a CUDA context
_STACK_GRACE = 0.5
_LOOPBACK_STORE = Hook("import gpurepro_store as s; s.keep_on_loopback()", gpurepro_store.MODULE)


class CommandTrial:
    def __init__(self, job: Job, client: Client) -> None:
        self._roll_call = RollCall()
        hooks = (*job.process.hooks, self._roll_call.hook(), _LOOPBACK_STORE)
        self._job = replace(job, process=replace(job.process, hooks=hooks), port=free_port())
        self._client = client
        self._processes: list[Process] = []
        assert job.command
        patterns = job.command.fail_on, job.command.same_output
        self._transcripts = [Transcript(*patterns) for _ in job.cell.layout]
        self._failed_at: dict[int, float] = {}
        self._unstarted: str | None = None

    def run(self) -> Report:
        started = time.monotonic()
        try:
            for index, transcript in enumerate(self._transcripts):
                main = functools.partial(self._become, index)
                foreign = self._client.descriptors(self._processes)
                self._processes.append(Process(index, main, foreign, transcript))
            report = self._conclude(late=not self._watch(started + self._job.timeout))
        finally:
            kill_all(self._processes)
            for process in self._processes:
                process.close()
            self._roll_call.close()
        seconds = round(time.monotonic() - started, 4)
        return replace(report, trial=replace(report.trial, seconds=seconds))

    def _become(self, index: int, channel: socket.socket, stacks: int) -> None:
        argv = command_setup.argv(self._job, index)
        environment = command_setup.environment(self._job, index)
        try:
            os.chdir(self._job.directory)
            if self._job.preload and not self._job.process.wrapper:
                self._roll_call.close()
                forked_python.become(argv, environment, channel.fileno(), self._job.root)
            for number in (signal.SIGPIPE, signal.SIGXFSZ):  # only Python ignores these
                signal.signal(number, signal.SIG_DFL)
            os.execvpe(argv[0], argv, environment)
        except OSError as error:
            SocketLink(channel).send(NoResult("error", f"cannot start {argv[0]}: {error.strerror}"))

    def _watch(self, deadline: float) -> bool:
        """False if the deadline passed with no copy having failed."""
        plain_deadline = deadline
        while alive := [p for p in self._processes if p.exit_code is None]:
            if self._failed_at:
                dying = any(process.index in self._failed_at for process in alive)
                deadline = min(self._failed_at.values()) + (_DEATH_GRACE if dying else _ECHO_GRACE)
            elif time.monotonic() >= deadline:
                deadline = plain_deadline + self._job.process.time_lost()
            if time.monotonic() >= deadline:
                return bool(self._failed_at)
            self._gather(deadline - time.monotonic())
        return True

    def _gather(self, seconds: float) -> None:
        self._client.wait_for_news(self._processes, seconds)
        ended, now = reaping.reap()[0], time.monotonic()
        for process in self._processes:
            process.exit_code = ended.get(process.pid, process.exit_code)
            process.read_output()
            for message in process.messages():
                if isinstance(message, NoResult):
                    self._unstarted = message.reason
                elif isinstance(message, Leaving) and self._is_last_to_leave():
                    self._client.send(message)
        failed = [p for p in self._processes if p.exit_code and p.index not in self._failed_at]
        if failed and not self._failed_at:  # one that is slow to die may have been first
            dying = (p for p in self._processes if p.exit_code is None and p.is_dying())
            self._failed_at |= {process.index: now - 1e-6 for process in dying}
        self._failed_at |= {process.index: now for process in failed}

    def _is_last_to_leave(self) -> bool:
        """Another process may hold a port or a lock, and a second GPU's memory is not looked at."""
        is_small = self._job.cell.gpus <= 1 and len(self._processes) == 1
        return is_small and len(reaping.descendants()) <= 1

    def _conclude(self, late: bool) -> Report:
        job, codes = self._job, [process.exit_code for process in self._processes]
        stopped = [index for index, code in enumerate(codes) if code is None]
        if late:
            copies = {self._processes[index].pid: index for index in stopped}
            workers = launchers.ranks_among(self._roll_call.take(with_stacks=True), copies)
            if job.process.at_deadline:
                for process, transcript in zip(self._processes, self._transcripts, strict=True):
                    process.read_output()
                    transcript.is_searched = False  # peers will report the processes that it ends
                job.process.at_deadline()
            self._ask_for_stacks()
        gone = kill_all(self._processes)
        output = {p.index: data for p in self._processes if (data := p.take_output())}
        if self._unstarted or not gone:
            return Report(Trial(error=self._unstarted or UNKILLABLE), output, interrupted=not gone)

        found = [
            command_faults.faults_of(job, index, transcript, codes[index])
            for index, transcript in enumerate(self._transcripts)
        ]
        in_order = sorted(filter(None, found), key=lambda own: self._precedence(own[0]))
        faults = [fault for own in in_order for fault in own]
        if late:
            stuck = {index: self._transcripts[index] for index in stopped}
            faults.append(command_faults.hang(job, stuck, workers))
        states = ["failed" if own else "finished" for own in found]
        states = ["running" if code is None else s for code, s in zip(codes, states, strict=True)]
        trial = Trial()
        if faults:
            trial = Trial(faults[0], tuple(faults[1:]), ranks=tuple(map(RankState, states)))
        interrupted = bool(stopped) or trial.outcome == "crash"
        printed = tuple(each.printed() for each in self._transcripts)
        picked = tuple(each.watch.finish().picked() for each in self._transcripts)
        return Report(trial, output, interrupted, printed=printed, picked=picked)

    def _precedence(self, fault: Fault) -> tuple[bool, float]:
        """The first in time, unless all it says is that another rank went wrong."""
        assert fault.process is not None
        transcript = self._transcripts[fault.process]
        errors = command_faults.errors_in(self._job, transcript.findings())
        printed = transcript.first_error_at if errors else None
        at = printed or self._failed_at.get(fault.process, time.monotonic())
        return bool(errors) and hearsay(errors[0].kind), at

    def _ask_for_stacks(self) -> None:
        """On SIGABRT, a Python program's faulthandler prints where its threads are.

        All are stopped first, or a copy would see its peer die and leave the line it is stuck at.
        """
        for number in (signal.SIGSTOP, signal.SIGABRT, signal.SIGCONT):
            for process in self._processes:
                if process.exit_code is None:
                    with contextlib.suppress(OSError):
                        os.killpg(process.pid, number)
        give_up = time.monotonic() + _STACK_GRACE
        while any(p.exit_code is None for p in self._processes) and time.monotonic() < give_up:
            self._gather(give_up - time.monotonic())
