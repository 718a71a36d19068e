"""A cached buffer that is replaced after a graph has recorded its address.

Kind: use after free.

Symptom: a server hits an illegal address in a graph replay, some time after a large request, and
mostly when memory is short.

Mechanism: a layer caches a buffer of zeros, and replaces it when a batch needs a larger one. The
graph still holds the old address. If the pool hands that block out again, the replay silently reads
someone else's data; if the pool gives it back to the driver, the replay faults.

Fix: allocate the buffer once, for the largest batch, before capture.
"""

from typing import Any

import cupy as cp
import numpy as np

WIDTH, MAX_BATCH = 32, 2
ROW = 1 << 20  # 4 MiB, as the driver packs small allocations together and leaves them mapped
ADD_ONE = cp.RawKernel(
    r"""
    extern "C" __global__ void add_one(const int* residual, int* out) {
        out[threadIdx.x] = residual[threadIdx.x] + 1;
    }""",
    "add_one",
)


class Layer:
    def __init__(self, fixed: bool) -> None:
        self.zeros = cp.zeros((MAX_BATCH if fixed else 1, ROW), cp.int32)

    def forward(self, batch: int, out: Any) -> None:
        if batch > len(self.zeros):
            self.zeros = cp.zeros((batch, ROW), cp.int32)
        ADD_ONE((1,), (WIDTH,), (self.zeros, out))


def run(fixed: bool, batch: int, release: bool) -> None:
    ADD_ONE.compile()
    with cp.cuda.Stream(non_blocking=True) as stream:
        layer, replayed, eager = Layer(fixed), cp.zeros(WIDTH, cp.int32), cp.zeros(WIDTH, cp.int32)
        stream.begin_capture()
        layer.forward(1, replayed)
        graph = stream.end_capture()

        layer.forward(batch, eager)
        if release:
            cp.get_default_memory_pool().free_all_blocks()
        else:
            unrelated = cp.empty(ROW, cp.int32)
            unrelated.set(np.full(ROW, 9, np.int32))
        graph.launch(stream)
        np.testing.assert_array_equal(replayed.get(), 1, "the replay read another array's data")
