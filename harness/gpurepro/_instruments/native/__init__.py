"""A C library that stands between a program and the CUDA driver, and the Python that drives it.

The library is mechanism only. It records operations, holds streams back and guards memory, as a
plan says:

    library = build(environment)
    environment |= preload(library, environment)  # part of a fork server's key
    environment |= write_plan(Plan(holds=(Hold(stream=1),)), folder)  # one folder for each trial
    ...  # run the program, and extend its deadline by delay_so_far(folder)
    records = read_records(folder)

An instrument does all that with `attach` and `records_of`.

It cannot see a program that opens the driver by its full path, and it cannot reorder the work
inside one kernel or one graph.
"""

from .attaching import NO_CALLS, attach, awaiting_dumps, records_of, why_unavailable
from .building import build, find_driver, preload
from .control import begin_pass, check_memory, is_active
from .places import Frame, Place
from .plan import ALL, Guard, Hold, OperationId, Plan, write_plan
from .reading import DamagedRecord, delay_so_far, read_records
from .record import Allocation, Delay, Finding, Operation, Record, Stream

__all__ = [
    "ALL",
    "NO_CALLS",
    "Allocation",
    "DamagedRecord",
    "Delay",
    "Finding",
    "Frame",
    "Guard",
    "Hold",
    "Operation",
    "OperationId",
    "Place",
    "Plan",
    "Record",
    "Stream",
    "attach",
    "awaiting_dumps",
    "begin_pass",
    "build",
    "check_memory",
    "delay_so_far",
    "find_driver",
    "is_active",
    "preload",
    "read_records",
    "records_of",
    "why_unavailable",
    "write_plan",
]
