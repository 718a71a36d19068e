"""A table in shared memory that one warp reads before another has written it.

Symptom: a matrix multiplication goes wrong with no error, depending on the shape of the matrices
and on the GPU.

Mechanism: the warps of a block each fill part of a table of destinations, and then read all of it.
With no barrier in between, a warp that is ahead finds the previous entries, and puts its results in
the wrong places. Here every warp but the first is held back, which makes that certain.

Fix: `__syncthreads()` between writing the table and reading it.
"""

import cupy as cp
import numpy as np

from repro.support import SPIN_FOR

SCATTER = cp.RawKernel(
    SPIN_FOR
    + r"""
    extern "C" __global__ void scatter(const int* destinations, bool fixed, int* out) {
        __shared__ int table[1024];
        int t = threadIdx.x, item = blockDim.x - 1 - t;
        table[t] = t;
        __syncthreads();

        if (t >= 32) spin_for(500000);
        table[t] = destinations[t];
        __syncwarp();  // enough while the block is a single warp
        if (fixed) __syncthreads();
        out[table[item]] = item;
    }""",
    "scatter",
)


def run(fixed: bool, warps: int) -> None:
    items = np.arange(32 * warps, dtype=np.int32)
    destinations, out = np.roll(items, 1), cp.zeros(items.size, cp.int32)
    SCATTER((1,), (items.size,), (cp.asarray(destinations), cp.bool_(fixed), out))
    np.testing.assert_array_equal(out.get()[destinations], items, "items went to stale places")
