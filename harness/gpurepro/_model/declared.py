"""Every use of `@case`, so that the plugin can notice a case that pytest does not collect."""

import os
import sys
from types import FrameType
from typing import NamedTuple

Origin = tuple[str, int]  # a file, and a place among its cases; equal if it is imported twice


class Declared(NamedTuple):
    origin: Origin
    name: str  # the function's qualified name
    line: int  # of the statement at the module's top level that led to it


# By real path. It holds no function, which would keep its module from being torn down at exit.
DECLARED: dict[str, list[Declared]] = {}


def declare(name: str) -> Origin:
    """A case belongs to the module that is being imported, even if a helper's factory makes it."""
    frame: FrameType = sys._getframe(1)
    while frame.f_back and not (
        frame.f_code.co_name == "<module>" and "__file__" in frame.f_globals
    ):
        frame = frame.f_back
    file = os.path.realpath(frame.f_globals.get("__file__") or "")
    cases = DECLARED[file] = frame.f_globals.setdefault("__gpurepro_cases__", [])
    cases.append(Declared((file, len(cases)), name, frame.f_lineno))
    return file, len(cases) - 1
