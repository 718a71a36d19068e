"""A padding token that has no row in the embedding table.

Kind: access out of bounds.

Symptom: fine-tuning stops with a device-side assert, but only on batches that contain padding.

Mechanism: the script adds a padding token to a vocabulary of 32,000, which gives it the id 32,000.
The embedding table still has 32,000 rows, and the look-up kernel asserts that each id is in range.

Fix: grow the table along with the vocabulary.
"""

import cupy as cp
import numpy as np

VOCABULARY, WIDTH = 32_000, 4
PAD = VOCABULARY
EMBED = cp.RawKernel(
    r"""
    extern "C" __global__ void embed(const float* table, int rows, const int* ids, float* out) {
        int id = ids[blockIdx.x];
        assert(id < rows);
        out[blockIdx.x * blockDim.x + threadIdx.x] = table[id * blockDim.x + threadIdx.x];
    }""",
    "embed",
)


def run(fixed: bool, padding: int) -> None:
    table = np.arange(VOCABULARY * WIDTH, dtype=np.float32).reshape(VOCABULARY, WIDTH)
    if fixed:
        table = np.vstack([table, np.zeros((1, WIDTH), np.float32)])
    ids = np.array([1, 450, VOCABULARY - 1] + [PAD] * padding, np.int32)
    out = cp.empty((ids.size, WIDTH), cp.float32)
    EMBED((ids.size,), (WIDTH,), (cp.asarray(table), cp.int32(len(table)), cp.asarray(ids), out))
    np.testing.assert_array_equal(out.get(), table[ids])
