"""A child that is forked after its parent started CUDA.

Symptom: a PyCUDA test that used the GPU in a child process got "initialization error" from the
child's first call, on some machines and not on others.

Mechanism: fork copies the driver's memory, but not its threads or its hold on the GPU. The driver
notices that it now lives in another process, and refuses every call. Old drivers let it pass.

Fix: spawn the child, so that it starts a driver of its own.
"""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import cupy as cp
import numpy as np

from repro.support import need_several_processes

SIZE = 256


def round_trip(device: int) -> Any:
    cp.cuda.runtime.setDevice(device)
    return cp.asarray(np.arange(SIZE)).get()


def run(fixed: bool, device: int) -> None:
    need_several_processes(device)
    round_trip(device)
    method = "fork"
    if fixed:
        method = "spawn"
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as child:
        values = child.submit(round_trip, device).result()
    np.testing.assert_array_equal(values, np.arange(SIZE))
