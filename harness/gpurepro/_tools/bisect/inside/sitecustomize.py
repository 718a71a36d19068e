"""Reaches an interpreter that a step's script starts by its path, or through `conda run`."""

import os
import sys

if sys.version_info >= (3, 8):  # noqa: UP036 (a script may start any Python)
    import importlib.machinery
    import importlib.util

    importlib.import_module("gpurepro_step").start()

    # The installation's own sitecustomize, which this one hides, must still run.
    _here = os.path.dirname(__file__)
    _later = [entry for entry in sys.path[sys.path.index(_here) :] if entry != _here]
    _hidden = importlib.machinery.PathFinder.find_spec("sitecustomize", _later)
    if _hidden and _hidden.loader:
        _hidden.loader.exec_module(importlib.util.module_from_spec(_hidden))
