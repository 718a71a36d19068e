"""A single-threaded copy of the fork server, which forks each trial's workers and outlives them.

It is not the pytest process, so it can still clean up when that one is killed.
"""

import contextlib
import os
import signal
import traceback
from collections.abc import Iterator
from multiprocessing.connection import Connection
from typing import NoReturn

from gpurepro._execution.job import Job, Report
from gpurepro._execution.messages import Started
from gpurepro._execution.supervisor import reaping
from gpurepro._execution.supervisor.case_trial import CaseTrial
from gpurepro._execution.supervisor.client import Abandoned, Client
from gpurepro._execution.worker.import_effects import driver_is_started
from gpurepro._model.observed import Trial

_STARTED_TOO_SOON = (
    "CUDA was started before the trial was forked, so the trial could not use it; "
    "leave out --preload"
)


def supervise(descriptor: int) -> NoReturn:
    try:
        with contextlib.suppress(Abandoned, EOFError, ConnectionError):
            _serve(Connection(descriptor))
    finally:
        reaping.kill_descendants()
        os._exit(0)


def _serve(connection: Connection) -> None:
    reaping.adopt_orphans()
    wakeup = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    signal.set_wakeup_fd(wakeup[1], warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.signal(signal.SIGTERM, _abandon)
    client = Client(connection, wakeup)
    client.send(Started(os.getpid()))
    while True:
        job, trials = client.receive()
        try:
            for report in _reports(job, trials, client):
                client.send(report)
        except (Abandoned, EOFError, ConnectionError):
            raise
        except Exception:
            client.send(Report(Trial(error=f"the supervisor failed:\n{traceback.format_exc()}")))


def _reports(job: Job, trials: int, client: Client) -> Iterator[Report]:
    if driver_is_started():
        return iter([Report(Trial(error=_STARTED_TOO_SOON))])
    if not job.command:
        return CaseTrial(job, client).run(trials)
    # Imported late: a case's trials should not pay to fork what they do not use.
    from gpurepro._execution.supervisor.command_trial import CommandTrial

    return iter([CommandTrial(job, client).run()])


def _abandon(*_: object) -> None:
    raise Abandoned
