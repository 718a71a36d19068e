"""A scratch array that goes out of scope before the kernel that was given its address.

This is an analogue of a use after free in an attention library's deterministic mode.

Symptom: none with a memory pool. Without one, compute-sanitizer reports it.

Mechanism: the launch's parameters hold only a raw address. The pool takes the block back, but
leaves it mapped and unchanged, and nothing else is allocated before the launch.

Fix: keep the array for as long as its address.

Kind: use after free
Report: https://github.com/Dao-AILab/flash-attention/pull/2063
"""

import sys

import cupy as cp
import numpy as np

SIZE = 256
TAKE_TICKETS = cp.RawKernel(
    r"""
    extern "C" __global__ void take_tickets(int* counter, int* tickets) {
        tickets[threadIdx.x] = atomicAdd(counter, 1);
    }""",
    "take_tickets",
)


def run(fixed: bool) -> None:
    tickets = cp.zeros(SIZE, cp.int32)
    kept = []

    def new_counter() -> np.uint64:
        counter = cp.zeros(1, cp.int32)
        if fixed:
            kept.append(counter)
        return np.uint64(counter.data.ptr)

    TAKE_TICKETS((1,), (SIZE,), (new_counter(), tickets))
    np.testing.assert_array_equal(np.sort(tickets.get()), np.arange(SIZE))


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
