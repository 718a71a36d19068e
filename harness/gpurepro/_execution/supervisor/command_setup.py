"""What each copy of a swept command is started with."""

import os
import re
import socket

from gpurepro._execution.job import Job
from gpurepro._execution.worker import setup


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def argv(job: Job, process: int) -> list[str]:
    assert job.command
    values = {"gpus": job.cell.gpus, "threads": job.cell.layout[process], "rank": process}
    words = [
        re.sub(r"\{(gpus|threads|rank)\}", lambda found: str(values[found[1]]), word)
        for word in job.command.argv
    ]
    return [*job.process.wrapper, *words]


def environment(job: Job, process: int, port: int) -> dict[str, str]:
    assert job.command
    size, threads = job.cell.processes, job.cell.layout[process]
    # Folded ranks pass for separate hosts, and programs pick their GPU by LOCAL_RANK.
    local = process % len(job.visible) if job.evidence == "shared" else process
    ours = {
        **dict.fromkeys(("RANK", "ROLE_RANK"), process),
        **dict.fromkeys(("WORLD_SIZE", "LOCAL_WORLD_SIZE", "ROLE_WORLD_SIZE"), size),
        "LOCAL_RANK": local,
        "GROUP_RANK": 0,
        "GROUP_WORLD_SIZE": 1,
        "MASTER_ADDR": "127.0.0.1",
        "MASTER_PORT": port,
        "ROLE_NAME": "default",
        # Without this, Lightning inside a Slurm job gives every copy the job's own rank.
        "TORCHELASTIC_RUN_ID": f"gpurepro-{port}",
        **dict.fromkeys(("TORCHELASTIC_RESTART_COUNT", "TORCHELASTIC_MAX_RESTARTS"), 0),
        "TORCHELASTIC_USE_AGENT_STORE": False,  # there is no agent, so rank 0 serves the store
        "TORCH_NCCL_ASYNC_ERROR_HANDLING": os.environ.get("TORCH_NCCL_ASYNC_ERROR_HANDLING", 1),
        **({"OMP_NUM_THREADS": threads} if job.command.sets_threads else {}),
        # A Python program then shows its stack on a crash or a hang, and loses no output.
        "PYTHONFAULTHANDLER": 1,
        "PYTHONUNBUFFERED": 1,
    }
    settings = dict(os.environ) | setup.settings(job, process)
    settings |= {name: str(value) for name, value in ours.items() if name not in job.cell.env}
    return settings
