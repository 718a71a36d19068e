"""The life of one worker process, from its fork to its exit."""

import faulthandler
import os
from collections.abc import Callable
from typing import NoReturn

from gpurepro._execution.job import Job
from gpurepro._execution.messages import ImportIsSafe, NoResult, Spent
from gpurepro._execution.shared_state import SharedState
from gpurepro._execution.worker import gpu, leaving, leftover_globals, seeds, setup
from gpurepro._execution.worker.classify import classify
from gpurepro._execution.worker.import_effects import ImportEffects
from gpurepro._execution.worker.link import DUMP_SIGNAL, Link
from gpurepro._execution.worker.loading import load
from gpurepro._execution.worker.rank import Rank
from gpurepro._execution.worker.ranks import Ranks
from gpurepro._execution.worker.uncaught import Uncaught


def serve(
    job: Job, process: int, link: Link, shared_state: SharedState, stacks: int, scratch: str
) -> NoReturn:
    faulthandler.enable(stacks)  # in C, so these work while a rank holds the GIL
    faulthandler.register(DUMP_SIGNAL, stacks)

    def unmodelled(what: str) -> NoReturn:
        link.send(NoResult("unmodelled", f"the emulator does not model {what}"[:2000]))
        os._exit(0)

    # A child that the body forks must not pass its own crash off as this process's.
    os.register_at_fork(after_in_child=lambda: faulthandler.enable(2))
    try:
        seeds.renew()
        setup.prepare(job, process, scratch, unmodelled)
        uncaught = Uncaught(job, link, process)
        if job.early:
            for device in {job.device_of(process, n) for n in range(job.cell.layout[process])}:
                gpu.activate(device or 0)
            link.meet("turn")
        effects = ImportEffects() if job.checks_import else None
        body, cell = load(job)
        if effects and effects.is_unchanged():
            link.send(ImportIsSafe())
    except BaseException as error:
        if isinstance(error, ModuleNotFoundError) and error.name in job.body.absent:
            link.send(NoResult("skip", f"needs {error.name}, which is not installed"))
            link.meet("ready")  # which never comes: the supervisor ends the trial
        details = classify(error, job.root).details
        link.send(NoResult("error", f"the case could not be loaded in a worker:\n{details}"))
        os._exit(1)

    ranks = Ranks(job, cell, process, link, shared_state, uncaught)
    runs = 1 if job.leak_check else max((step.runs for step in job.process.steps), default=1)
    try:
        for run in range(1, runs):
            ranks.run(body)
            if ranks.first_error:
                link.meet("done")  # which never comes: the supervisor ends the trial
            ranks = Ranks(job, cell, process, link, shared_state, uncaught, run)
        while _run_trial(ranks, body, uncaught):
            ranks = Ranks(job, cell, process, link, shared_state, uncaught)
        del body
        _run_exit_handlers(ranks, uncaught)
    except BaseException as error:  # from a signal handler that the body left behind
        ranks.report(classify(error, job.root), None)
    del ranks
    leftover_globals.destroy_at_exit(job.root)
    leaving.leave_quickly(link)


def _run_trial(ranks: Ranks, body: Callable[[Rank], object], uncaught: Uncaught) -> bool:
    """Returns whether this process is to run another."""
    ranks.run(body)
    if ranks.job.reusable and uncaught.has_loose_ends():
        ranks.link.send(Spent())
    return ranks.link.meet("done")


def _run_exit_handlers(ranks: Ranks, uncaught: Uncaught) -> None:
    uncaught.begin_exit()
    leaving.run_exit_handlers()
    uncaught.report_unheard()
    ranks.synchronize()  # threads and exit handlers may have launched more work
