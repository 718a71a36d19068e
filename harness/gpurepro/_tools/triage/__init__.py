"""From a failing cell to its smallest layout and likely cause."""

import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from gpurepro._execution.schedule.executor import Executor
from gpurepro._execution.schedule.scheduler import LocalExecutor
from gpurepro._machine.gpus import Machine
from gpurepro._model.options import Settings
from gpurepro._model.point import Point
from gpurepro._model.problems import BadInput
from gpurepro._reports.views import write_views
from gpurepro._results import writer
from gpurepro._results.opening import new_folder
from gpurepro._results.run import Run
from gpurepro._session import Session
from gpurepro._subjects.subject import Subject
from gpurepro._tools.triage import page
from gpurepro._tools.triage.budget import Budget
from gpurepro._tools.triage.steps import investigate
from gpurepro._tools.triage.summary import summarise


class Request(NamedTuple):
    seconds: float
    only: str | None  # limits the search to faults with this text in their signature
    say: Callable[[str], None]  # is told of each step


class Result(NamedTuple):
    page: Path
    text: str
    exit_status: int


def triage(
    subject: Subject,
    starts: Sequence[Point],
    settings: Settings,
    machine: Machine,
    request: Request,
    left_out: Sequence[str] = (),
) -> Result:
    """`starts` has the likeliest to fail first. `left_out` says what was not looked at."""
    budget = open_budget(subject, settings, LocalExecutor(machine, settings, 1), request)
    try:
        findings = investigate(budget, starts, request.only, request.say)
    finally:
        budget.close()
    return write_up(budget, summarise(budget, findings, left_out))


def open_budget(
    subject: Subject, settings: Settings, executor: Executor, request: Request
) -> Budget:
    folder = settings.out or new_folder(Path.cwd())
    if taken := [name for name in ("triage.md", "triage.json") if os.path.lexists(folder / name)]:
        raise BadInput(f"--out {folder} already holds {taken[0]}; choose another folder")
    session = Session(settings, folder, Path(subject.root), executor)
    session.open([])
    return Budget(session, subject, request.seconds)


def write_up(budget: Budget, summary: dict[str, Any]) -> Result:
    folder, text = budget.session.folder, page.render(summary)
    writer.write_whole(folder / "triage.json", json.dumps(summary, indent=1) + "\n")
    writer.write_whole(folder / "triage.md", text)
    run = Run(folder)
    write_views(run, run.results())
    is_broken = budget.interrupted or (budget.errors and not summary["reproduced"])
    return Result(folder / "triage.md", text, 3 if is_broken else int(not summary["reproduced"]))
