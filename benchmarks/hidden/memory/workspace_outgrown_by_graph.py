"""A shared workspace that is replaced by a larger one, after a graph has captured its address.

Symptom: replays work until the old block is unmapped, or silently corrupt whoever gets it next.

Mechanism: a graph holds raw addresses. Growing the workspace frees the old one, which every replay
goes on using as scratch.

Fix: keep outgrown workspaces alive.

Kind: use after free
Report: https://github.com/flashinfer-ai/flashinfer/pull/4399
"""

import sys

import cupy as cp
import numpy as np

SIZE = 256
REVERSE = cp.RawKernel(
    r"""
    extern "C" __global__ void reverse(int* values, int* workspace) {
        workspace[threadIdx.x] = values[threadIdx.x];
        __syncthreads();
        values[threadIdx.x] = workspace[blockDim.x - 1 - threadIdx.x];
    }""",
    "reverse",
)


def run(fixed: bool) -> None:
    REVERSE.compile()
    retired = []
    with cp.cuda.Stream(non_blocking=True) as stream:
        values = cp.asarray(np.arange(SIZE, dtype=np.int32))
        workspace = cp.empty(SIZE, cp.int32)
        stream.synchronize()
        stream.begin_capture()
        REVERSE((1,), (SIZE,), (values, workspace))
        graph = stream.end_capture()

        if fixed:
            retired.append(workspace)
        workspace = cp.empty(4 * SIZE, cp.int32)

        graph.launch(stream)
        np.testing.assert_array_equal(values.get(), np.arange(SIZE)[::-1])


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
