"""Runs as a start-up hook, in a Python that may be old and lack gpurepro, so it stands alone."""

from __future__ import annotations

import ctypes
import functools
import os
import sys
from typing import Any

CAPTURE = "graph capture"


def stop_at(package: Any, features: dict[str, str], folder: str) -> None:
    """Ends the process at the first call of one of these methods, and names its feature there."""
    for path, feature in features.items():
        *owners, name = path.split(".")
        owner = functools.reduce(lambda at, part: getattr(at, part, None), owners, package)
        if hasattr(owner, name) and owner is not None:  # an older release may lack it
            setattr(owner, name, _stopping(getattr(owner, name), feature, folder))


def _stopping(method: Any, feature: str, folder: str) -> Any:
    @functools.wraps(method)
    def call(*arguments: object, **keywords: object) -> Any:
        library = ctypes.CDLL(None)
        # The guard can stand in for a pool, except for torch.compile's graphs, which inspect it.
        is_plain = feature == CAPTURE and "torch._inductor.cudagraph_trees" not in sys.modules
        if is_plain and getattr(library, "gpurepro_serve_captures", int)():
            return method(*arguments, **keywords)
        try:
            open(os.path.join(folder, feature), "w").close()
            # The work so far ran without a pool, so its faults must come out first.
            ctypes.CDLL("libcuda.so.1").cuCtxSynchronize()
            getattr(library, "gpurepro_check_memory", int)(0)
            sys.stdout.flush()
        finally:
            os._exit(1)

    return call
