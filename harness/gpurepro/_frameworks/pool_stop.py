"""Runs as a start-up hook, in a Python that may be old and lack gpurepro, so it stands alone."""

from __future__ import annotations

import ctypes
import functools
import os
import sys
from typing import Any


def stop_at(package: Any, features: dict[str, str], folder: str) -> None:
    """Ends the process at the first call of one of these methods, and names its feature there."""
    for path, feature in features.items():
        *owners, method = path.split(".")
        owner = functools.reduce(lambda at, name: getattr(at, name, None), owners, package)
        if owner is not None:  # an older release may lack it
            setattr(owner, method, functools.partial(_stop, os.path.join(folder, feature)))


def _stop(path: str, *arguments: object, **keywords: object) -> None:
    try:
        open(path, "w").close()
        # The work so far ran without a pool, so its faults must come out first.
        ctypes.CDLL("libcuda.so.1").cuCtxSynchronize()
        getattr(ctypes.CDLL(None), "gpurepro_check_memory", int)(0)
        sys.stdout.flush()
    finally:
        os._exit(1)
