"""A pinned buffer that is refilled before its upload has run.

Kind: race between streams.

Symptom: the GPU gets the next batch in place of this one, with no error, once the host buffer is
pinned. The report is a code review that foresaw this; CuPy now documents it.

Mechanism: `cupy.asarray` stages pageable memory in a private copy before it returns. From pinned
memory it only queues the transfer, which reads whatever the buffer holds when its turn comes.

Fix: wait for the transfer before touching the buffer, with `blocking=True`.
"""

import cupy as cp
import cupyx
import numpy as np

from repro.support import delay

SIZE = 1 << 18


def run(fixed: bool, pinned: bool) -> None:
    buffer = (cupyx.empty_pinned if pinned else np.empty)(SIZE, np.int32)
    buffer[:] = 1
    with cp.cuda.Stream(non_blocking=True) as stream:
        cp.asarray(buffer, blocking=True)  # leaves a block in the pool for the next upload
        delay(stream)
        batch = cp.asarray(buffer, blocking=fixed)
        buffer[:] = 2
        np.testing.assert_array_equal(batch.get(), 1, "the upload read the next batch")
