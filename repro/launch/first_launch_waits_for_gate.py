"""A kernel's first launch, behind a kernel that waits for the host.

Symptom: a benchmark that used to work deadlocks, with CUDA 12.2 or later.

Mechanism: the benchmark holds its stream with a gate kernel, queues the work to be timed, and then
opens the gate. But a kernel is loaded on first use, and loading may wait for all running kernels.
Here the gate gives up after a while, where the reported one hung.

Fix: launch the work once before closing the gate.
"""

import torch
import triton
import triton.language as tl

PATIENCE = 2_000_000_000  # nanoseconds


@triton.jit
def gate(is_open: tl.tensor, was_opened: tl.tensor, PATIENCE: tl.constexpr) -> None:
    give_up = tl.extra.cuda.globaltimer() + PATIENCE
    seen = tl.load(is_open, volatile=True)
    while (seen == 0) & (tl.extra.cuda.globaltimer() < give_up):
        seen = tl.load(is_open, volatile=True)
    tl.store(was_opened, seen)


def run(fixed: bool) -> None:
    is_open = torch.zeros(1, dtype=torch.int32).pin_memory()
    was_opened = torch.zeros(1, dtype=torch.int32, device="cuda")
    values = torch.ones(1024, device="cuda")
    if fixed:
        values.erf_()
    gate[(1,)](is_open, was_opened, PATIENCE, num_warps=1)
    values.erf_()
    is_open.fill_(1)
    assert was_opened.item(), "the launch waited until the gate gave up"
