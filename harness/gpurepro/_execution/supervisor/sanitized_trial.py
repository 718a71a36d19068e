"""Workers under compute-sanitizer, which must start them itself: a fork would escape it."""

import contextlib
import os
import pickle
import re
import signal
import socket
import sys
import time
from dataclasses import replace
from typing import Any

import gpurepro
from gpurepro._execution.job import Report
from gpurepro._execution.memory_file import memory_file
from gpurepro._execution.shared_state import SharedState
from gpurepro._execution.supervisor import reaping
from gpurepro._execution.supervisor.case_trial import CaseTrial, _Progress
from gpurepro._execution.supervisor.process import Process
from gpurepro._execution.supervisor.transcript import Transcript
from gpurepro._execution.worker.link import SocketLink
from gpurepro._execution.worker.main import serve
from gpurepro._instruments import sanitizer

_BOOT = """
import os, pickle, sys
path, orders = pickle.loads(os.pread(int(sys.argv.pop()), 1 << 30, 0))
sys.path[:] = path
from gpurepro._execution.supervisor.sanitized_trial import work
work(orders)
"""
_REPORT_GRACE = 10.0  # for the tool to print what it holds, once its worker is gone
_SIGNALS = {
    "Segmentation fault": signal.SIGSEGV,
    "Aborted": signal.SIGABRT,
    "Bus error": signal.SIGBUS,
    "Illegal instruction": signal.SIGILL,
    "Floating": signal.SIGFPE,
}


def work(orders: bytes) -> None:
    job, index, channel, shared_state, stacks = pickle.loads(orders)
    link = SocketLink(socket.socket(fileno=channel))
    link.send("pid", os.getpid())
    serve(job, index, link, SharedState(job.cell.ranks, shared_state), stacks, "")


class SanitizedTrial(CaseTrial):
    def _main(self, index: int, channel: socket.socket, stacks: int) -> None:
        assert self._job.sanitizer
        shared = (channel.fileno(), self._shared_state.descriptor, stacks)
        path = [*sys.path, os.path.dirname(os.path.dirname(gpurepro.__file__))]
        with open(memory_file("orders"), "wb") as orders:
            pickle.dump((path, pickle.dumps((self._job, index, *shared))), orders)
            orders.flush()
            for descriptor in (*shared, orders.fileno()):
                os.set_inheritable(descriptor, True)
            python = [sys.executable, "-P", "-u", "-c", _BOOT, str(orders.fileno())]
            argv = sanitizer.wrapped(self._job.sanitizer, python)
            os.execvp(argv[0], argv)

    def _watch(self) -> Report:
        self._more = False
        transcripts = [Transcript() for _ in self._processes]
        for process, transcript in zip(self._processes, transcripts, strict=True):
            process.output = transcript
        report = super()._watch()
        return replace(report, trial=sanitizer.reviewed(report.trial, self._job, transcripts))

    def _hear(self, now: _Progress, process: Process, kind: str, value: Any, at: float) -> None:
        if kind == "pid":
            process.worker = value
        super()._hear(now, process, kind, value, at)

    def _record_exit(self, now: _Progress, process: Process) -> None:
        # The tool turns its worker's fatal signal into an exit status of its own.
        if fatal := re.match(f"Fatal Python error: ({'|'.join(_SIGNALS)})", process.dump()):
            process.exit_code = -_SIGNALS[fatal[1]]
        super()._record_exit(now, process)

    def _kill(self) -> bool:
        """End the workers first, so that the tool lives to finish its report."""
        alive = {p.pid: p for p in self._processes if p.exit_code is None and p.worker != p.pid}
        for process in alive.values():
            with contextlib.suppress(ProcessLookupError):
                os.kill(process.worker, signal.SIGKILL)
        give_up = time.monotonic() + _REPORT_GRACE
        while alive and time.monotonic() < give_up:
            time.sleep(0.01)
            for process in alive.values():
                process.read_output()
            for pid, code in reaping.reap()[0].items():
                alive.pop(pid, None)
                for process in (p for p in self._processes if p.pid == pid):
                    process.exit_code = code
        return super()._kill()
