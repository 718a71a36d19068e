"""A bounds check that lets one thread too many through.

Kind: access out of bounds.

Symptom: none. A memory checker reports a read past the end, which a write follows.

Mechanism: the check is `<=`. The extra element lies in the bytes by which an allocation is rounded
up, so that not even an unmapped page after it would fault.

Fix: check with `<`.
"""

import sys

import cupy as cp
import numpy as np

SIZE, BLOCK = 1001, 256
HALVE = cp.RawKernel(
    r"""
    extern "C" __global__ void halve(float* scores, int count, int fixed) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (fixed ? i < count : i <= count) scores[i] *= 0.5f;
    }""",
    "halve",
)


def run(fixed: bool) -> None:
    scores = cp.asarray(np.full(SIZE, 6, np.float32))
    HALVE((SIZE // BLOCK + 1,), (BLOCK,), (scores, cp.int32(SIZE), cp.int32(fixed)))
    np.testing.assert_array_equal(scores.get(), 3)


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
