"""What each copy of a swept command is started with."""

import os
import re

from gpurepro._execution import torchrun
from gpurepro._execution.job import Job
from gpurepro._execution.worker import setup


def argv(job: Job, process: int) -> list[str]:
    assert job.command
    values = {"gpus": job.cell.gpus, "threads": job.cell.layout[process], "rank": process}
    values |= job.cell.params
    names = "|".join(map(re.escape, values))
    words = [
        re.sub(rf"\{{({names})\}}", lambda found: str(values[found[1]]), word)
        for word in job.command.argv
    ]
    return [*job.process.wrapper, *words]


def environment(job: Job, process: int) -> dict[str, str]:
    assert job.command
    threads = job.cell.layout[process]
    # Folded ranks pass for separate hosts, and programs pick their GPU by LOCAL_RANK.
    local = process % len(job.visible) if job.evidence == "shared" else process
    ours = {
        **({"OMP_NUM_THREADS": threads} if job.command.sets_threads else {}),
        # A Python program then shows its stack on a crash or a hang, and loses no output.
        "PYTHONFAULTHANDLER": 1,
        "PYTHONUNBUFFERED": 1,
    }
    settings = dict(os.environ) | setup.settings(job, process)
    settings |= torchrun.variables(job, process, local)
    settings |= {name: str(value) for name, value in ours.items() if name not in job.cell.env}
    return settings
