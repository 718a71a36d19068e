"""One pool of events for every GPU.

Symptom: with several GPUs, cuCascade's calls failed with an invalid handle. It was found in a hunt
for a database's rare wrong answers.

Mechanism: a pool of pinned buffers records an event to know when each may be used again, and
recycles those events. An event belongs to the GPU that it was made on, and cannot be recorded on
another's stream. The release build dropped that error and reused a buffer too early; here it is
raised.

Fix: keep a pool of events for each GPU.
"""

from collections import defaultdict
from typing import Any

import cupy as cp
import numpy as np

SIZE = 256


def run(fixed: bool, devices: list[int]) -> None:
    pools: dict[int | None, list[Any]] = defaultdict(list)
    for device in devices:
        pool = pools[device if fixed else None]
        with cp.cuda.Device(device), cp.cuda.Stream() as stream:
            event = pool.pop() if pool else cp.cuda.Event()
            values = cp.asarray(np.arange(SIZE))
            event.record(stream)
            event.synchronize()
            np.testing.assert_array_equal(values.get(), np.arange(SIZE))
        pool.append(event)
