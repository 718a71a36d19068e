"""The life of one worker process, from its fork to its exit."""

import atexit
import ctypes
import faulthandler
import os
import sys
import threading
from collections.abc import Callable
from typing import NoReturn

from gpurepro._execution.job import INERT, LEAVING, Job
from gpurepro._execution.shared_state import Board
from gpurepro._execution.worker import gpu, setup
from gpurepro._execution.worker.classify import classify
from gpurepro._execution.worker.import_effects import Footprint
from gpurepro._execution.worker.link import DUMP_SIGNAL, Link
from gpurepro._execution.worker.loading import load
from gpurepro._execution.worker.rank import Rank
from gpurepro._execution.worker.ranks import Team
from gpurepro._execution.worker.uncaught import Strays

# Modules that the template imported and that no case depends on seeing torn down.
BYSTANDERS: list[str] = []


def serve(job: Job, process: int, link: Link, board: Board, stacks: int, scratch: str) -> NoReturn:
    faulthandler.enable(stacks)  # in C, so these work while a rank holds the GIL
    faulthandler.register(DUMP_SIGNAL, stacks)

    def unmodelled(what: str) -> NoReturn:
        link.send("unmodelled", f"the emulator does not model {what}"[:2000])
        os._exit(0)

    # A child that the body forks must not pass its own crash off as this process's.
    os.register_at_fork(after_in_child=lambda: faulthandler.enable(2))
    try:
        setup.prepare(job, process, scratch, unmodelled)
        strays = Strays(job, link, process)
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

    team = Team(job, cell, process, link, board, strays)
    try:
        while _run_trial(team, body, strays):
            team = Team(job, cell, process, link, board, strays)
        del body
        _run_exit_handlers(team, strays)
    except BaseException as error:  # from a signal handler that the body left behind
        team.report(classify(error, job.root), None)
    del team
    if BYSTANDERS:  # `sys` is the last module to be torn down, after all of the case's
        vars(sys)["_gpurepro_farewell"] = _Farewell(link)
    _spare_bystanders()
    _exit_as_a_program_would()


def _run_trial(team: Team, body: Callable[[Rank], object], strays: Strays) -> bool:
    """Returns whether this process is to run another."""
    team.run(body)
    if team.job.reusable and strays.has_loose_ends():
        team.link.send("spent")
    return team.link.meet("done")


def _run_exit_handlers(team: Team, strays: Strays) -> None:
    """The first steps of Python's own exit, taken here so that their effects can be checked."""
    strays.begin_exit()
    threading._shutdown()  # type: ignore[attr-defined]
    atexit._run_exitfuncs()
    strays.report_unheard()
    team.synchronize()  # threads and exit handlers may have launched more work


class _Farewell:
    """Tells the supervisor that no Python code is left to run, so the next trial may start."""

    def __init__(self, link: Link) -> None:
        self._link = link

    def __del__(self) -> None:
        self._link.send(LEAVING)


def _spare_bystanders() -> None:
    """Tearing down hundreds of inherited modules would cost more than most trials do."""
    spared = [sys.modules.pop(name, None) for name in BYSTANDERS]
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(spared))


def _exit_as_a_program_would() -> NoReturn:
    """Run destructors and native exit handlers: a crash there is a real one.

    Raising SystemExit instead would unwind through the supervisor's frames, which we inherited.
    """
    ctypes.pythonapi.Py_Exit(0)
    raise AssertionError("Py_Exit returned")
