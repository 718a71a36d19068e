"""An NCCL process group that meets through a file and talks over the loopback interface."""

from __future__ import annotations

import atexit
import os
import tempfile
import uuid
from pathlib import Path
from typing import TYPE_CHECKING

import torch
import torch.distributed as dist

if TYPE_CHECKING:
    from gpurepro import Rank


def new_name() -> str:
    return uuid.uuid4().hex


def join(rank: int, size: int, name: str) -> None:
    """Every rank gives the same name. A process joins once, however often its program runs."""
    if dist.is_initialized():
        return
    os.environ.setdefault("NCCL_SOCKET_IFNAME", "lo")
    store = dist.FileStore(str(Path(tempfile.gettempdir(), f"process-group-{name}")), size)
    dist.init_process_group("nccl", store=store, rank=rank, world_size=size)
    atexit.register(dist.destroy_process_group)


def join_in_case(rank: Rank) -> None:
    join(rank.index, rank.size, rank.broadcast(new_name()))


def join_as_launched() -> None:
    """For a script, whose copies have one parent and torchrun's variables. Alone, it is rank 0."""
    rank, size = int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))
    torch.cuda.set_device(int(os.environ.get("LOCAL_RANK", 0)))
    join(rank, size, f"{os.getppid()}-{os.environ['MASTER_PORT']}" if size > 1 else new_name())
