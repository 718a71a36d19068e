"""Two ranks of one communicator on the same GPU.

Symptom: distributed training stopped at start-up with NCCL's "invalid usage", and a log line about
a duplicate GPU.

Mechanism: a device number, hard-coded while debugging, put every process on one GPU. NCCL compares
the ranks' GPUs as they join, and refuses a repeat.

Fix: one rank per GPU, each on its own. With a single GPU that leaves a single rank.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import cupy as cp
import numpy as np

from repro.support import load_nccl, need_several_processes

if TYPE_CHECKING:
    from gpurepro import Rank

SIZE = 256


def run(rank: Rank, fixed: bool) -> None:
    nccl = load_nccl()
    if rank.size > 1:
        need_several_processes(0)
    device, ranks = 0, rank.size
    if fixed:
        device, ranks = rank.device, min(rank.size, rank.cell.gpus)

    unique_id = rank.broadcast(nccl.get_unique_id() if rank.index == 0 else None)
    if rank.index >= ranks:
        return
    with cp.cuda.Device(device):
        communicator = nccl.NcclCommunicator(ranks, unique_id, rank.index)
        send = cp.asarray(np.full(SIZE, rank.index + 1, np.float32))
        receive = cp.zeros_like(send)
        operands = (send.data.ptr, receive.data.ptr, SIZE, nccl.NCCL_FLOAT32, nccl.NCCL_SUM)
        communicator.allReduce(*operands, cp.cuda.Stream.null.ptr)
        np.testing.assert_array_equal(receive.get(), sum(range(1, ranks + 1)))
        communicator.destroy()
