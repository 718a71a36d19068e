"""One set of worker processes, watched through one trial, or several if they may be reused."""

import contextlib
import functools
import os
import shutil
import socket
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from gpurepro._execution.exit_codes import ending
from gpurepro._execution.job import Job, Report
from gpurepro._execution.messages import (
    Arrived,
    Faulted,
    FromWorker,
    ImportIsSafe,
    Leaving,
    NewDeadline,
    NoResult,
    Spent,
    Started,
    Waiting,
)
from gpurepro._execution.shared_state import SharedState
from gpurepro._execution.supervisor import postmortem, reaping, wrapped
from gpurepro._execution.supervisor.client import Abandoned, Client
from gpurepro._execution.supervisor.output import CappedOutput
from gpurepro._execution.supervisor.process import UNKILLABLE, Process, kill_all
from gpurepro._execution.supervisor.roll_call import RollCall
from gpurepro._execution.torchrun import free_port
from gpurepro._execution.worker import loading
from gpurepro._execution.worker.link import SocketLink
from gpurepro._execution.worker.main import serve
from gpurepro._model.cell import ranks_of
from gpurepro._model.observed import Fault, Trial

if TYPE_CHECKING:
    from gpurepro._execution.supervisor.transcript import Transcript

_ECHO_GRACE = 0.3  # how long ranks that are still running get to report after the first fault
_KNOWN_BUG_GRACE = 5.0  # the same where that fault may be excused, and a later one may not
_DEATH_GRACE = 10.0  # how long a dying process gets to show its exit code
# Tearing a context down on a busy GPU is slow, and is no part of the body's time.
_GPU_EXIT_GRACE, _HOST_EXIT_GRACE = 15.0, 1.0


@dataclass
class _Progress:
    deadline: float
    allowed: float  # the seconds that the deadline stands for
    made_up: float = 0.0  # the seconds added for time that an instrument cost
    phase: str = "starting"  # then running, then exiting or reused
    arrivals: dict[int, str] = field(default_factory=dict)
    faults: list[tuple[float, Fault]] = field(default_factory=list)
    dying: dict[int, float] = field(default_factory=dict)  # since before the first fault
    told: Counter[type] = field(default_factory=Counter)  # news that counts once all have sent it
    skip: str | None = None
    unmodelled: str | None = None
    error: str | None = None

    def allow(self, seconds: float) -> None:
        self.deadline, self.allowed = time.monotonic() + seconds, seconds


class CaseTrial:
    def __init__(self, job: Job, client: Client) -> None:
        port = free_port() if job.cell.processes > 1 else 0
        self._job, self._client = replace(job, port=port, token=os.urandom(3).hex()), client
        with contextlib.suppress(Exception):  # the workers meet it again, and report it
            loading.code_of(job.body)  # once, for every worker that this supervisor forks
        self._transcripts: list[Transcript] = []  # a wrapper reports in its output
        self._started = time.monotonic()
        self._shared = SharedState(job.cell.ranks)
        self._scratch = tempfile.mkdtemp(prefix="gpurepro-") if job.evidence == "emulated" else ""
        self._processes: list[Process] = []
        self._roll_call = RollCall() if job.cell.processes > 1 else None
        self._more = False  # whether these processes run another trial after this one

    def run(self, trials: int) -> Iterator[Report]:
        """Stops early at the first trial that is not clean."""
        try:
            for index in range(self._job.cell.processes):
                main = functools.partial(self._main, index)
                foreign = self._client.descriptors(self._processes)
                self._processes.append(Process(index, main, foreign, self._new_output()))
            for number in range(trials):
                self._more = number + 1 < trials
                report = self._watch()
                seconds, self._started = time.monotonic() - self._started, time.monotonic()
                trial = replace(report.trial, seconds=round(seconds, 4), fresh=number == 0)
                yield replace(report, trial=trial)
                if report.last:
                    return
        finally:
            self._kill()
            for process in self._processes:
                process.close()
            self._shared.close()
            if self._roll_call:
                self._roll_call.close()
            if self._scratch:
                shutil.rmtree(self._scratch, ignore_errors=True)

    def _new_output(self) -> CappedOutput:
        if not self._job.process.wrapper:
            return CappedOutput()
        from gpurepro._execution.supervisor.transcript import Transcript  # slow to import and fork

        self._transcripts.append(Transcript())
        return self._transcripts[-1]

    def _main(self, index: int, channel: socket.socket, stacks: int) -> None:
        if self._job.process.wrapper:
            wrapped.become_wrapper(self._job, index, channel, self._shared, stacks, self._scratch)
        if self._roll_call:
            self._roll_call.join()
        serve(self._job, index, SocketLink(channel), self._shared, stacks, self._scratch)

    def _watch(self) -> Report:
        now = _Progress(0, 0)
        now.allow(self._job.startup_timeout)
        while not self._is_over(now):
            if time.monotonic() >= now.deadline and not now.faults:
                owed = max(0.0, self._job.process.time_lost() - now.made_up)
                now.deadline, now.made_up = now.deadline + owed, now.made_up + owed
            if time.monotonic() >= now.deadline:
                return self._conclude(now, late=True)
            unsettled = now.faults or now.skip  # states change without a message, so look often
            seconds = 0.005 if unsettled else now.deadline - time.monotonic()
            self._client.wait_for_news(self._processes, seconds)
            self._gather(now)
        if now.faults or now.skip:
            self._gather(now)  # a rank may have reported since its channel was last read
        return self._conclude(now, late=False)

    def _is_over(self, now: _Progress) -> bool:
        if now.error or now.unmodelled or now.phase == "reused":
            return True
        alive = [process for process in self._processes if process.exit_code is None]
        if not (now.faults or now.skip) or not alive:
            return not alive
        if any(process.index in now.dying for process in alive):
            return False
        states = self._shared.states()
        ranks = [rank for process in alive for rank in ranks_of(self._job.cell, process.index)]
        if any(states[rank] == "reporting" for rank in ranks):
            return False
        if now.skip and now.phase == "starting":  # the case could not be imported here
            return True
        if any(states[rank] in ("starting", "running") for rank in ranks):
            grace = _KNOWN_BUG_GRACE if self._job.has_known_bug else _ECHO_GRACE
            return bool(now.faults) and time.monotonic() > now.faults[0][0] + grace
        return True

    def _gather(self, now: _Progress) -> None:
        # Reap first: all that a dead process said is then waiting in its channel.
        ended, _ = reaping.reap()
        for process in self._processes:
            process.exit_code = ended.get(process.pid, process.exit_code)
        for process in self._processes:
            process.read_output()
            for message in process.messages():
                self._hear(now, process, message)
        for process in self._processes:
            if process.pid in ended:
                self._record_exit(now, process)
        points = set(now.arrivals.values())
        troubled = now.faults or now.skip or now.error or now.unmodelled
        if len(now.arrivals) == len(self._processes) and len(points) == 1 and not troubled:
            self._release(now, points.pop())

    def _hear(self, now: _Progress, process: Process, message: FromWorker) -> None:
        match message:
            case Arrived(point):
                now.arrivals[process.index] = point
            case Started(pid):
                process.worker = pid
            case NewDeadline(seconds) if not now.faults:
                now.allow(seconds)
            case Faulted():
                self._record_fault(now, process, message)
            case ImportIsSafe() | Leaving():
                now.told[type(message)] += 1
                if now.told[type(message)] == len(self._processes):
                    self._client.send(message)
            case Spent():
                self._more = False
            case NoResult(kind, reason):
                setattr(now, kind, getattr(now, kind) or reason)

    def _record_fault(self, now: _Progress, process: Process, news: Faulted) -> None:
        fault, at, child = news
        if child is not None:
            process.read_output()
            fault = postmortem.childs_fault(self._job, process, child, fault)
        if not now.faults:
            others = [p for p in self._processes if p is not process and now.phase != "exiting"]
            now.dying = {p.index: at for p in others if p.exit_code is not None or p.is_dying()}
            now.allow(_DEATH_GRACE)
        now.faults.append((at, fault))

    def _record_exit(self, now: _Progress, process: Process) -> None:
        if self._job.process.wrapper:
            process.exit_code = wrapped.workers_exit_code(process)
        assert process.exit_code is not None
        if now.phase == "starting":
            how = ending(process.exit_code)[1]
            said = process.output.ending(1000)
            now.error = now.error or f"process {process.index} {how} in start-up\n{said}".strip()
        elif process.exit_code != 0 or now.phase != "exiting":
            fault = postmortem.crash(self._job, self._shared, process, now.phase == "exiting")
            spoke = any(earlier.process == process.index for _, earlier in now.faults)
            early = process.index in now.dying and not spoke
            now.faults.append(
                (now.dying[process.index] - 1e-6 if early else time.monotonic(), fault)
            )

    def _release(self, now: _Progress, point: str) -> None:
        now.arrivals.clear()
        if point == "turn":
            self._wait_for_turn()
            now.allow(self._job.startup_timeout)
        elif point == "ready":
            now.phase = "running"
            now.allow(self._job.timeout)
        elif point == "done":
            now.phase = "reused" if self._more else "exiting"
            grace = _GPU_EXIT_GRACE if self._job.on_real_gpus else _HOST_EXIT_GRACE
            now.deadline = max(now.deadline, time.monotonic() + grace)
            if self._more:
                return  # they go on once this trial's output and states have been taken
        for process in self._processes:
            process.answer(False)

    def _wait_for_turn(self) -> None:
        since = time.monotonic()
        self._client.send(Waiting())
        if not self._client.receive():
            raise Abandoned
        self._started += time.monotonic() - since  # the wait is an earlier trial's time

    def _conclude(self, now: _Progress, late: bool) -> Report:
        job = self._job
        states = ["running" if state == "reporting" else state for state in self._shared.states()]
        faults = [fault for _, fault in sorted(now.faults, key=lambda timed: timed[0])]
        if late and now.phase == "starting":
            now.error = f"start-up took over {job.startup_timeout:g} s; see --startup-timeout"
        hung = late and not (faults or now.error)  # one rank's skip excuses no other's hang
        flights = self._flights() if hung else {}  # before a signal can wake a sleeping rank
        stacks: postmortem.Stacks = {}
        if hung or (faults and any(map(postmortem.is_unfinished, states))):
            stacks = postmortem.collect_stacks(self._processes)
        if hung:
            doing = "exiting" if now.phase == "exiting" else "running"
            message = f"still {doing} at the deadline of {now.allowed:g} s"
            faults = [postmortem.hang(job, self._shared, states, stacks, message, flights)]
            if job.process.at_deadline:
                job.process.at_deadline()

        last = now.phase != "reused"
        if last and not self._kill():
            now.error = UNKILLABLE
        if now.error:
            trial = Trial(error=now.error)
        elif now.unmodelled or (now.skip and not faults):
            trial = Trial(skipped=now.unmodelled or now.skip)
        elif faults:
            ranks = postmortem.rank_states(job, self._shared, states, stacks)
            trial = Trial(faults[0], tuple(faults[1:]), ranks=ranks)
        else:
            trial = Trial()
        output = {p.index: data for p in self._processes if (data := p.take_output())}
        if not last:
            for process in self._processes:
                process.answer(True)
        interrupted = "running" in states or trial.outcome in ("crash", "hang")
        printed = tuple(each.printed() for each in self._transcripts)
        return Report(trial, output, interrupted, last, printed)

    def _flights(self) -> dict[int, object]:
        """Nothing, unless PyTorch numbers its ranks as we do the processes."""
        numbers = {process.pid: process.index for process in self._processes}
        answers = self._roll_call.take(with_stacks=False) if self._roll_call else []
        ranks = [each for each in answers if each.rank is not None]
        if any(numbers.get(each.pid) != each.rank for each in ranks):
            return {}
        return {numbers[each.pid]: each.said.get("flight") for each in ranks}

    def _kill(self) -> bool:
        wrapped.end_workers(self._processes)
        return kill_all(self._processes)
