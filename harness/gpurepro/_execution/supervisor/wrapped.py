"""Workers under a wrapper such as compute-sanitizer. A fork would escape it, so they start anew."""

import contextlib
import importlib
import os
import pickle
import re
import signal
import socket
import sys
import time

import gpurepro
from gpurepro._execution.job import Job
from gpurepro._execution.memory_file import memory_file
from gpurepro._execution.messages import Started
from gpurepro._execution.shared_state import SharedState
from gpurepro._execution.supervisor import reaping
from gpurepro._execution.supervisor.postmortem import Dumping
from gpurepro._execution.supervisor.process import Process
from gpurepro._execution.worker.link import SocketLink
from gpurepro._execution.worker.main import serve

_BOOT = """
import os, pickle, sys
path, orders = pickle.loads(os.pread(int(sys.argv.pop()), 1 << 30, 0))
sys.path[:] = path
from gpurepro._execution.supervisor.wrapped import work
work(orders)
"""
_REPORT_GRACE = 10.0  # for the wrapper to print what it holds, once its worker is gone
_SIGNALS = {
    "Segmentation fault": signal.SIGSEGV,
    "Aborted": signal.SIGABRT,
    "Bus error": signal.SIGBUS,
    "Illegal instruction": signal.SIGILL,
    "Floating": signal.SIGFPE,
}


def become_wrapper(
    job: Job, index: int, channel: socket.socket, state: SharedState, stacks: int, scratch: str
) -> None:
    shared = (channel.fileno(), state.descriptor, stacks)
    path = [*sys.path, os.path.dirname(os.path.dirname(gpurepro.__file__))]
    with open(memory_file("orders"), "wb") as orders:
        pickle.dump((path, pickle.dumps((job, index, *shared, scratch))), orders)
        orders.flush()
        for descriptor in (*shared, orders.fileno()):
            os.set_inheritable(descriptor, True)
        argv = [*job.process.wrapper, sys.executable, "-P", "-u", "-c", _BOOT, str(orders.fileno())]
        os.execvpe(argv[0], argv, {**os.environ, **job.process.variables})


def work(orders: bytes) -> None:
    job, index, channel, state, stacks, scratch = pickle.loads(orders)
    link = SocketLink(socket.socket(fileno=channel))
    link.send(Started(os.getpid()))
    if job.evidence == "emulated":
        importlib.import_module("gpurepro._emulator").install()
    serve(job, index, link, SharedState(job.cell.ranks, state), stacks, scratch)


def workers_exit_code(process: Dumping) -> int | None:
    """A wrapper turns its worker's fatal signal into an exit status of its own."""
    fatal = re.match(f"Fatal Python error: ({'|'.join(_SIGNALS)})", process.dump())
    return -_SIGNALS[fatal[1]] if fatal else process.exit_code


def end_workers(processes: list[Process]) -> None:
    """Kill the workers alone, so that their wrappers live to finish their reports."""
    alive = {p.pid: p for p in processes if p.exit_code is None and p.worker != p.pid}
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
            for process in (p for p in processes if p.pid == pid):
                process.exit_code = code
