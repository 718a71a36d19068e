"""A synchronous copy that does not wait for a non-blocking stream.

Kind: race between streams.

Symptom: a copy to the host returns the data from before the kernel that was launched ahead of it.

Mechanism: plain `cudaMemcpy` runs on the legacy default stream. That waits for ordinary streams,
but not for one created with `cudaStreamNonBlocking`, as the library's queues were.

Fix: create the stream without that flag.
"""

import cupy as cp
import numpy as np

from repro.support import delay

SIZE = 256
FILL = cp.RawKernel('extern "C" __global__ void fill(int* out) { out[threadIdx.x] = 7; }', "fill")


def run(fixed: bool, legacy: bool) -> None:
    stream = cp.cuda.Stream(non_blocking=not fixed)
    FILL.compile()
    out = cp.zeros(SIZE, cp.int32)
    host = out.get()

    delay(stream)
    FILL((1,), (SIZE,), (out,), stream=stream)
    if legacy:
        runtime = cp.cuda.runtime
        runtime.memcpy(host.ctypes.data, out.data.ptr, out.nbytes, runtime.memcpyDeviceToHost)
    else:
        host = out.get(stream)
    stream.synchronize()  # too late to help the copy
    np.testing.assert_array_equal(host, 7, "the copy overtook the kernel")
