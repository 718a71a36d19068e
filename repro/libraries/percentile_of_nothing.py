"""A percentile of an empty array.

Kind: access out of bounds.

Symptom: an illegal address, which breaks every later call. NumPy raises an IndexError.

Mechanism: CuPy does not check for an empty input. Its kernel interpolates between two elements of
an array that has no memory.

Fix: check for an empty array first.
"""

import contextlib
import math

import cupy as cp


def median(values: cp.ndarray) -> float:
    with contextlib.suppress(IndexError):  # which the proposed fix raises
        return float(cp.percentile(values, 50))
    return math.nan


def run(fixed: bool, size: int) -> None:
    values = cp.ones(size)
    result = math.nan if fixed and not values.size else median(values)
    assert result == 1 if size else math.isnan(result)
