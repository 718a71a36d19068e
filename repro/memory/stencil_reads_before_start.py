"""A finite difference whose first thread reads the element before the array.

Kind: access out of bounds.

Symptom: none on most machines, since nobody uses the result at the boundary. On some it crashes.

Mechanism: thread 0 reads index -1, which is mapped unless the array begins a page.

Fix: the boundary's thread returns.
"""

import sys

import cupy as cp
import numpy as np

SIZE = 256
DIFFERENCE = cp.RawKernel(
    r"""
    extern "C" __global__ void difference(const float* heights, float* slopes, int fixed) {
        int i = threadIdx.x;
        if (fixed && i == 0) return;
        slopes[i] = heights[i] - heights[i - 1];
    }""",
    "difference",
)


def run(fixed: bool) -> None:
    slopes = cp.zeros(SIZE, cp.float32)
    heights = cp.asarray(np.arange(SIZE, dtype=np.float32))
    DIFFERENCE((1,), (SIZE,), (heights, slopes, cp.int32(fixed)))
    np.testing.assert_array_equal(slopes.get()[1:], 1)


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
