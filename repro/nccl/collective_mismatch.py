"""Ranks that call different collectives.

Symptom: a training job stops for ever, with no error.

Mechanism: the master called all-reduce while the workers called reduce. NCCL does not compare what
the ranks ask for, so the master waits for data that nobody sends.

Fix: every rank calls the same collective.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import cupy as cp
import numpy as np

from repro.support import load_nccl

if TYPE_CHECKING:
    from gpurepro import Rank

SIZE = 1024


def run(rank: Rank, fixed: bool) -> None:
    nccl = load_nccl()
    unique_id = rank.broadcast(nccl.get_unique_id() if rank.index == 0 else None)
    communicator = nccl.NcclCommunicator(rank.size, unique_id, rank.index)
    send = cp.asarray(np.full(SIZE, rank.index + 1, np.float32))
    receive = cp.empty_like(send)
    stream = cp.cuda.Stream()
    operands = (send.data.ptr, receive.data.ptr, SIZE, nccl.NCCL_FLOAT32, nccl.NCCL_SUM)

    # One matching call shows that the ranks can talk, so a hang after it is the bug's.
    communicator.allReduce(*operands, stream.ptr)
    stream.synchronize()
    receive.set(np.zeros(SIZE, np.float32))
    rank.barrier()
    rank.deadline(3)

    if fixed or rank.index == 0:
        communicator.allReduce(*operands, stream.ptr)
    else:
        communicator.reduce(*operands, 0, stream.ptr)
    stream.synchronize()  # waits for the other ranks

    if rank.index == 0:
        np.testing.assert_array_equal(receive.get(), sum(range(1, rank.size + 1)))
    rank.barrier()
    rank.deadline(30)
    communicator.destroy()
