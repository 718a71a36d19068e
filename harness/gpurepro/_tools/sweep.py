"""Running every point of a command into a run folder."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from gpurepro._execution.schedule.scheduler import LocalExecutor
from gpurepro._machine.gpus import Machine
from gpurepro._results.run import CellResult, Run
from gpurepro._session import Session
from gpurepro._subjects.command import CommandSubject


def sweep(
    subject: CommandSubject,
    machine: Machine,
    folder: Path,
    progress: Callable[[CellResult], None],
) -> Run:
    """An interrupt leaves the run as far as it got."""
    settings = subject.settings
    # A program may want its GPU, its port or its files to itself, so trials overlap on request.
    executor = LocalExecutor(machine, settings, settings.jobs or 1)
    with contextlib.closing(Session(settings, folder, Path.cwd(), executor)) as session:
        points = subject.points()
        session.open([plan for point in points if (plan := session.plan(subject, point))])
        with contextlib.suppress(KeyboardInterrupt):
            futures = [session.submit(subject, point) for point in points]
            for point, future in zip(points, futures, strict=True):
                future.result()
                session.run.refresh()
                progress(session.run.result(subject.id_of(point)))
    return Run(folder)
