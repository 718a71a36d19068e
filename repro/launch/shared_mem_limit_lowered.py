"""One thread lowers a kernel's limit on shared memory while another relies on it.

Symptom: when several threads search cuVS indexes at once, a launch is sometimes refused.

Mechanism: each search sets the kernel's limit to what it needs, and then launches. The limit
belongs to the kernel and not to the thread, so a small search can lower it between a large search's
two steps. Here barriers force that order.

Fix: only ever raise the limit, under a lock.
"""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

import cupy as cp
import numpy as np

if TYPE_CHECKING:
    from gpurepro import Rank

THREADS = 32
LARGE, SMALL = 56 << 10, 4 << 10  # bytes; every supported card allows the larger
SETTING_LIMIT = threading.Lock()
REVERSE = cp.RawKernel(
    r"""
    extern "C" __global__ void reverse(int words, int* out) {
        extern __shared__ int scratch[];
        scratch[words - 1 - threadIdx.x] = threadIdx.x;
        __syncthreads();
        out[threadIdx.x] = scratch[words - 32 + threadIdx.x];
    }""",
    "reverse",
)


def set_limit(needed: int, fixed: bool) -> None:
    with SETTING_LIMIT:
        if fixed:
            needed = max(needed, REVERSE.max_dynamic_shared_size_bytes)
        REVERSE.max_dynamic_shared_size_bytes = needed


def run(rank: Rank, fixed: bool) -> None:
    needed = LARGE if rank.thread == 0 else SMALL
    out = cp.zeros(THREADS, cp.int32)
    for turn in range(rank.size):
        if turn == rank.thread:
            set_limit(needed, fixed)
        rank.barrier()
    REVERSE((1,), (THREADS,), (cp.int32(needed // 4), out), shared_mem=needed)
    np.testing.assert_array_equal(out.get(), np.arange(THREADS)[::-1])
