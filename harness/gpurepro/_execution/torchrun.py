"""The variables that torchrun gives each of its workers."""

import os
import socket

from gpurepro._execution.job import Job


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def variables(job: Job, process: int, local_rank: int) -> dict[str, str]:
    """Without those that the cell has an axis for."""
    size = job.cell.processes
    ours = {
        **dict.fromkeys(("RANK", "ROLE_RANK"), process),
        **dict.fromkeys(("WORLD_SIZE", "LOCAL_WORLD_SIZE", "ROLE_WORLD_SIZE"), size),
        "LOCAL_RANK": local_rank,
        "GROUP_RANK": 0,
        "GROUP_WORLD_SIZE": 1,
        "MASTER_ADDR": "127.0.0.1",
        "MASTER_PORT": job.port,
        "ROLE_NAME": "default",
        # Without this, Lightning inside a Slurm job gives every process the job's own rank.
        "TORCHELASTIC_RUN_ID": f"gpurepro-{job.port}",
        **dict.fromkeys(("TORCHELASTIC_RESTART_COUNT", "TORCHELASTIC_MAX_RESTARTS"), 0),
        "TORCHELASTIC_USE_AGENT_STORE": False,  # there is no agent, so rank 0 serves the store
        "TORCH_NCCL_ASYNC_ERROR_HANDLING": os.environ.get("TORCH_NCCL_ASYNC_ERROR_HANDLING", 1),
    }
    return {name: str(value) for name, value in ours.items() if name not in job.cell.env}
