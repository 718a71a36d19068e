"""A recursive device function that outgrows the default stack.

Kind: stack overflow.

Symptom: a kernel crashes on deep inputs. Under a memory checker, it is an invalid write to local
memory and an unspecified launch failure.

Mechanism: the driver sizes each thread's stack from what the compiler works out. With recursion the
compiler cannot tell, so the thread gets the default of 1 KiB, and a deep call runs off its end.

Fix: raise `cudaLimitStackSize`. The limit belongs to the context, so no other process sees it.
"""

import cupy as cp
import numpy as np

# Reserved for every thread that the GPU can hold, so about 1 GiB in all on a large card.
STACK_BYTES = 4096
DESCEND = cp.RawKernel(
    r"""
    __device__ __noinline__ int visit(int depth) {
        if (depth == 0) return 0;
        volatile int locals[16];  // live across the call, so that each level needs its own frame
        for (int i = 0; i < 16; i++) locals[i] = depth;
        int below = visit(depth - 1);
        return below + locals[below % 16];
    }
    extern "C" __global__ void descend(int depth, int* out) { *out = visit(depth); }""",
    "descend",
)


def run(fixed: bool, depth: int) -> None:
    if fixed:
        cp.cuda.runtime.deviceSetLimit(cp.cuda.runtime.cudaLimitStackSize, STACK_BYTES)
    out = cp.zeros(1, cp.int32)
    DESCEND((1,), (1,), (cp.int32(depth), out))
    np.testing.assert_array_equal(out.get(), sum(range(depth + 1)))
