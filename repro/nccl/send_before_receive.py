"""Two ranks that each send before they receive.

Symptom: an exchange between neighbours stops for ever.

Mechanism: a send may block its stream until the other rank receives, and does so once the message
outgrows NCCL's buffers. Each rank's receive is queued behind its own send.

Fix: put the send and the receive in one group, with `batch_isend_irecv`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import torch
import torch.distributed as dist

if TYPE_CHECKING:
    from gpurepro import Rank

SIZE = 8 << 20


def exchange(peer: int, size: int, order: str) -> None:
    ours = torch.full((size,), float(dist.get_rank()), device="cuda")
    theirs = torch.empty_like(ours)
    if order == "grouped":
        both = [dist.P2POp(dist.isend, ours, peer), dist.P2POp(dist.irecv, theirs, peer)]
        for request in dist.batch_isend_irecv(both):
            request.wait()
    elif order == "send first":
        dist.send(ours, peer)
        dist.recv(theirs, peer)
    else:
        dist.recv(theirs, peer)
        dist.send(ours, peer)
    assert theirs.eq(peer).all()


def run(rank: Rank, fixed: bool) -> None:
    peer = 1 - rank.index
    # These connect the ranks in both ways, so a hang after them is the bug's.
    exchange(peer, 1, "grouped")
    exchange(peer, 1, "send first" if peer else "receive first")
    rank.barrier()
    rank.deadline(5)
    exchange(peer, SIZE, "grouped" if fixed else "send first")
    rank.barrier()
    rank.deadline(30)
