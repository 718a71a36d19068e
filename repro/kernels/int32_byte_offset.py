"""A byte offset that wraps once an array passes 2 GiB.

Kind: access out of bounds.

Symptom: a kernel that works on smaller arrays hits an illegal address on one above 2 GiB.

Mechanism: the index and the stride each fit in an int, but their product, the offset in bytes, does
not. It wraps to a negative number, and the kernel reads 2 GiB before the start of the array.

Fix: compute the offset in 64 bits.
"""

import cupy as cp
import numpy as np

SOURCE = r"""
    extern "C" __global__ void pick(const char* data, int stride, int index, int* out) {
        OFFSET offset = (OFFSET)stride * index;
        *out = *(const int*)(data + offset);
    }"""


def run(fixed: bool, elements: int) -> None:
    offset_type = "long long" if fixed else "int"
    pick = cp.RawKernel(SOURCE.replace("OFFSET", offset_type), "pick")
    pick.compile()
    out = cp.zeros(1, cp.int32)
    # Allocated last: a later allocation could be placed where the wrapped offset points.
    values = cp.empty(elements, cp.int32)
    values[-1:].set(np.array([42], np.int32))
    pick((1,), (1,), (values, cp.int32(values.itemsize), cp.int32(elements - 1), out))
    np.testing.assert_array_equal(out.get(), 42)
