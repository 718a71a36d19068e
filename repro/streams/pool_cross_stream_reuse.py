"""A pool block that is handed out again while another stream still needs it.

This is an analogue: the true allocator race that the `allocator_race` report first suspected.

Kind: race between streams, use after free.

Symptom: an illegal address that goes away when the memory pool is off.

Mechanism: CuPy's pool reuses a freed block at once on the stream that allocated it, and does not
know that a second stream has work queued that reads it. Without the pool, the free waits for the
whole device, which hides the mistake.

Fix: the allocating stream waits for the reader before the block is freed.
"""

import cupy as cp
import numpy as np

from repro.support import delay

SIZE = 256
LOOK_UP = cp.RawKernel(
    r"""
    extern "C" __global__ void look_up(float* const* table, float* out) {
        out[threadIdx.x] = table[0][threadIdx.x];
    }""",
    "look_up",
)


def run(fixed: bool, pool: bool) -> None:
    if not pool:
        cp.cuda.set_allocator(None)
    LOOK_UP.compile()
    owner, reader = cp.cuda.Stream(non_blocking=True), cp.cuda.Stream(non_blocking=True)
    with owner:
        values = cp.asarray(np.arange(SIZE, dtype=np.float32))
        table = cp.asarray(np.array([values.data.ptr], np.uint64))
        out = cp.empty_like(values)
        owner.synchronize()

        delay(reader)
        LOOK_UP((1,), (SIZE,), (table, out), stream=reader)
        if fixed:
            owner.wait_event(reader.record())
        del table
        unrelated = cp.zeros(1, cp.uint64)

        reader.synchronize()
        np.testing.assert_array_equal(out.get(), np.arange(SIZE))
        np.testing.assert_array_equal(unrelated.get(), 0)
