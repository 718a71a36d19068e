"""A single-threaded copy of the fork server, which forks each trial's workers and outlives them.

It is not the pytest process, so it can still clean up when that one is killed.
"""

import contextlib
import os
import signal
import traceback
from multiprocessing.connection import Connection
from typing import Any, NoReturn

from gpurepro._execution.job import Job, Report
from gpurepro._execution.supervisor import reaping
from gpurepro._execution.supervisor.case_trial import Abandoned, CaseTrial
from gpurepro._model.observed import Trial


def supervise(descriptor: int) -> NoReturn:
    try:
        with contextlib.suppress(Abandoned, EOFError, ConnectionError):
            _serve(Connection(descriptor))
    finally:
        reaping.kill_descendants()
        os._exit(0)


def _serve(client: Connection) -> None:
    reaping.adopt_orphans()
    wakeup = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    signal.set_wakeup_fd(wakeup[1], warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.signal(signal.SIGTERM, _abandon)
    client.send(os.getpid())
    while True:
        job, trials = client.recv()
        try:
            for report in _kind_of(job)(job, client, wakeup).run(trials):
                client.send(report)
        except (Abandoned, EOFError, ConnectionError):
            raise
        except Exception:
            client.send(Report(Trial(error=f"the supervisor failed:\n{traceback.format_exc()}")))


def _kind_of(job: Job) -> Any:
    # Imported late: plain trials should not pay to fork what they do not use.
    if job.command:
        from gpurepro._execution.supervisor.command_trial import CommandTrial

        return CommandTrial
    if job.sanitizer:
        from gpurepro._execution.supervisor.sanitized_trial import SanitizedTrial

        return SanitizedTrial
    return CaseTrial


def _abandon(*_: object) -> None:
    raise Abandoned
