"""The life of one worker process, from its fork to its exit."""

import atexit
import ctypes
import faulthandler
import os
import sys
import threading
from typing import NoReturn

from gpurepro._execution.board import Board
from gpurepro._execution.job import INERT, LEAVING, Job
from gpurepro._execution.worker import gpu, surroundings
from gpurepro._execution.worker.classify import classify
from gpurepro._execution.worker.footprint import Footprint
from gpurepro._execution.worker.link import DUMP_SIGNAL, Link
from gpurepro._execution.worker.loading import load
from gpurepro._execution.worker.strays import Strays
from gpurepro._execution.worker.team import Team

# Modules that the template imported and that no case depends on seeing torn down.
BYSTANDERS: list[str] = []


def serve(job: Job, process: int, link: Link, board: Board, stacks: int, scratch: str) -> NoReturn:
    faulthandler.enable(stacks)  # in C, so these work while a rank holds the GIL
    faulthandler.register(DUMP_SIGNAL, stacks)

    def unmodelled(what: str) -> NoReturn:
        link.send("unmodelled", f"the emulator does not model {what}"[:2000])
        os._exit(0)

    try:
        surroundings.prepare(job, process, scratch, unmodelled)
        if job.early:
            for device in {job.device_of(process, n) for n in range(job.cell.layout[process])}:
                gpu.activate(device or 0)
            link.meet("turn")
        footprint = Footprint() if job.scouts else None
        body, cell = load(job)
        if footprint and footprint.is_unchanged():
            link.send(INERT)
    except BaseException as error:
        fault = classify(error, job.root)
        link.send("error", f"the case could not be loaded in a worker:\n{fault.details}")
        os._exit(1)

    team = Team(job, cell, process, link, board)
    strays = Strays(job, team)
    while True:
        team.run(body)
        strays.report_ignored()
        if threading.active_count() > 1:
            link.send("spent")  # a thread that lives on would carry over into the next trial
            atexit.register(strays.synchronize)
        if not link.meet("done"):
            break
        team = strays.team = Team(job, cell, process, link, board)
    strays.exiting = True
    del body, team
    if BYSTANDERS:  # `sys` is the last module to be torn down, after all of the case's
        vars(sys)["_gpurepro_farewell"] = _Farewell(link)
    _exit_as_a_program_would()


class _Farewell:
    """Tells the supervisor that no Python code is left to run, so the next trial may start."""

    def __init__(self, link: Link) -> None:
        self._link = link

    def __del__(self) -> None:
        self._link.send(LEAVING)


def spare_bystanders() -> None:
    """Tearing down hundreds of inherited modules would cost more than most trials do."""
    spared = [sys.modules.pop(name, None) for name in BYSTANDERS]
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(spared))


def _exit_as_a_program_would() -> NoReturn:
    """Join threads, and run exit handlers and destructors: a crash there is a real one.

    Raising SystemExit instead would unwind through the supervisor's frames, which we inherited.
    """
    ctypes.pythonapi.Py_Exit(0)
    raise AssertionError("Py_Exit returned")
