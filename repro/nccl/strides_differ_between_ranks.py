"""A transposed tensor that is sent to a rank whose tensor is not transposed.

Symptom: the receiver gets the right numbers in the wrong places, with no error.

Mechanism: NCCL copies memory, and knows nothing of strides. PyTorch accepts any tensor without gaps
for a send, and neither rank can see the other's layout.

Fix: send a contiguous copy.
"""

import torch
import torch.distributed as dist

SIDE = 4


def run(fixed: bool) -> None:
    wanted = torch.arange(SIDE * SIDE, device="cuda").view(SIDE, SIDE).t()
    if dist.get_rank() == 0:
        dist.send(wanted.contiguous() if fixed else wanted, 1)
        torch.cuda.synchronize()
    else:
        received = torch.zeros(SIDE, SIDE, dtype=wanted.dtype, device="cuda")
        dist.recv(received, 0)
        assert received.equal(wanted), "the matrix arrived transposed"
