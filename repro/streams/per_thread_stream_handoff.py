"""An array that passes between two threads, each of which uses its per-thread default stream.

Kind: race between streams.

Symptom: code that was right on the legacy stream reads unfinished results. The report is the change
that moved a library to per-thread streams, and it warns of this.

Mechanism: both threads name the same `Stream.ptds`, but it is another stream in each. That the
first thread has returned says nothing about its kernel.

Fix: the producer synchronises its stream before it hands the array over.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import cupy as cp
import numpy as np

STEPS, SIZE = 6, 1024


def run(fixed: bool) -> None:
    features = cp.asarray(np.arange(SIZE, dtype=np.float32))
    cp.cuda.Device().synchronize()

    def predict(step: int) -> Any:
        with cp.cuda.Stream.ptds as stream:
            predictions = features + (step + 1)  # race
            if fixed:
                stream.synchronize()
        return predictions

    with ThreadPoolExecutor(1) as worker, cp.cuda.Stream.ptds:
        for step in range(STEPS):
            predictions = worker.submit(predict, step).result()
            errors = predictions - features  # race
            np.testing.assert_array_equal(errors.get(), step + 1, "the predictions were not ready")


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
