"""A saved exception that keeps a failed call's arrays alive.

Symptom: after a cuDF call had run out of memory, smaller calls did so too, for as long as the
program kept the first exception.

Mechanism: an exception refers to its traceback, the traceback to each frame, and a frame to its
local arrays. They are not garbage, so collecting frees nothing. Here a small pool's limit stands in
for a full card.

Fix: keep the message, and not the exception.
"""

import cupy as cp

BYTES = 8 << 20
FAILURES: list[BaseException | str] = []


def job(pool: cp.cuda.MemoryPool) -> None:
    with cp.cuda.using_allocator(pool.malloc):
        column = cp.empty(BYTES, cp.uint8)
        cp.empty(4 * column.size, cp.uint8)


def run(fixed: bool) -> None:
    pool = cp.cuda.MemoryPool()
    pool.set_limit(size=2 * BYTES)
    try:
        job(pool)
    except cp.cuda.memory.OutOfMemoryError as error:
        FAILURES.append(str(error) if fixed else error)
    else:
        raise RuntimeError("the pool went past its limit")
    held = pool.used_bytes()
    assert held == 0, f"the failed job still holds {held} bytes"
