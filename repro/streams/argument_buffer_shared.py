"""One buffer for a kernel's arguments, which launches on two streams share.

Kind: race between streams.

Symptom: a kernel that is called on two streams sometimes runs with the other call's arguments.

Mechanism: each launch uploads its arguments and then starts the kernel. If the first stream stalls
between the two, the second upload gets there first. A stall anywhere else is harmless.

Fix: give each launch a buffer of its own.
"""

import sys

import cupy as cp
import numpy as np

STEPS, SIZE = 6, 256
FILL = cp.RawKernel(
    'extern "C" __global__ void fill(const int* value, int* out) { out[threadIdx.x] = *value; }',
    "fill",
)


def run(fixed: bool) -> None:
    streams = [cp.cuda.Stream(non_blocking=True) for _ in range(2)]
    outputs = [cp.empty(SIZE, cp.int32) for _ in streams]
    arguments = cp.empty(1, cp.int32)
    for step in range(STEPS):
        values = [2 * step + 1, 2 * step + 2]
        for stream, out, value in zip(streams, outputs, values, strict=True):
            with stream:
                buffer = cp.empty(1, cp.int32) if fixed else arguments
                buffer.set(np.array([value], np.int32), stream)  # race
                FILL((1,), (SIZE,), (buffer, out))  # race
        for stream, out, value in zip(streams, outputs, values, strict=True):
            np.testing.assert_array_equal(out.get(stream), value, "it had another's arguments")


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
