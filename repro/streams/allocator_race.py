"""An event that nobody recorded, and an allocator that took the blame.

Kind: race between streams.

Symptom: multi-threaded jobs that shared a GPU crashed at random on their first input, with an
illegal address reported by the caching allocator's event record.

Mechanism: the first thread uploads data that all threads use, on its own stream. The others ask an
event whether the upload is done. It was never recorded, and such an event says "done", so they
follow a pointer that has not arrived. The allocator only made the next CUDA call.

Fix: record the event after the upload.
"""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING, Any

import cupy as cp
import cupyx
import numpy as np

from repro.support import delay

if TYPE_CHECKING:
    from gpurepro import Rank

SIZE = 256
LOOK_UP = cp.RawKernel(
    r"""
    extern "C" __global__ void look_up(float* const* table, float* out) {
        out[threadIdx.x] = table[0][threadIdx.x];
    }""",
    "look_up",
)


class SharedData:
    """Values and a table that points to them, which the first thread to need them uploads."""

    def __init__(self, pool: bool, count: int) -> None:
        if not pool:
            cp.cuda.set_allocator(None)
        LOOK_UP.compile()
        self.values, self.table = cp.zeros(count, cp.float32), cp.zeros(1, cp.uint64)
        self.host_values = cupyx.empty_pinned(count, np.float32)
        self.host_table = cupyx.empty_pinned(1, np.uint64)
        self.host_values[:], self.host_table[:] = 7, self.values.data.ptr
        self.uploaded = cp.cuda.Event(disable_timing=True)
        self.lock, self.started = threading.Lock(), False
        cp.cuda.Device().synchronize()

    def get(self, stream: Any, fixed: bool, widen: bool) -> Any:
        with self.lock:
            if not self.started:
                self.started = True
                if widen:
                    delay(stream)
                self.values.set(self.host_values, stream)
                self.table.set(self.host_table, stream)
                if fixed:
                    self.uploaded.record(stream)
            elif not self.uploaded.done:
                stream.wait_event(self.uploaded)
        return self.table


def run(rank: Rank, fixed: bool, pool: bool, widen: bool) -> None:
    # Left to chance, the window is the upload itself: a few milliseconds, for 128 MiB.
    shared = rank.once(lambda: SharedData(pool, SIZE if widen else 1 << 25))
    stream = cp.cuda.Stream(non_blocking=True)
    out = cp.empty(SIZE, cp.float32)
    rank.barrier()
    LOOK_UP((1,), (SIZE,), (shared.get(stream, fixed, widen), out), stream=stream)
    stream.synchronize()
    np.testing.assert_array_equal(out.get(), 7)
