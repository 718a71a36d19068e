"""A counter that runs past the capacity of the buffer it counts for.

Kind: access out of bounds.

Symptom: particle tracking that had run well on simulated data failed on a few real collisions, with
a device-side assert or a memory error.

Mechanism: tracks go into a buffer of 32,768, a size chosen from the simulation. A track that does
not fit is dropped but still counted, and a later kernel takes that count for the buffer's length.

Fix: clamp the count to the capacity.
"""

import cupy as cp
import numpy as np

CAPACITY, BLOCK = 32_768, 256
SOURCE = r"""
    extern "C" __global__ void find(int tracks, int capacity, int* count, int* hits) {
        if (blockIdx.x * blockDim.x + threadIdx.x >= tracks) return;
        int slot = atomicAdd(count, 1);
        if (slot < capacity) hits[slot] = 3;
    }
    extern "C" __global__ void extend(int count, int capacity, int* hits) {
        for (int slot = threadIdx.x; slot < count; slot += blockDim.x) {
            assert(slot < capacity);
            hits[slot] += 1;
        }
    }"""
FIND, EXTEND = cp.RawKernel(SOURCE, "find"), cp.RawKernel(SOURCE, "extend")


def run(fixed: bool, tracks: int) -> None:
    counter, hits = cp.zeros(1, cp.int32), cp.zeros(CAPACITY, cp.int32)
    FIND((tracks // BLOCK + 1,), (BLOCK,), (cp.int32(tracks), cp.int32(CAPACITY), counter, hits))
    count = int(counter.get()[0])
    if fixed:
        count = min(count, CAPACITY)
    EXTEND((1,), (BLOCK,), (cp.int32(count), cp.int32(CAPACITY), hits))
    np.testing.assert_array_equal(hits.get()[:tracks], 4)
