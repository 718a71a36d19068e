"""Runs a trial's hooks in a program that knows nothing of gpurepro.

This folder goes first on the program's PYTHONPATH, so Python imports this file at start-up.
"""

import importlib.util
import os
import sys
from importlib.machinery import PathFinder

if sys.version_info >= (3, 7):  # noqa: UP036 (a swept script may start any Python)
    importlib.import_module("gpurepro_hooks").install()

# The installation's own sitecustomize, which this one hides, must still run.
_others = [entry for entry in sys.path if entry != os.path.dirname(__file__)]
if (_hidden := PathFinder.find_spec("sitecustomize", _others)) and _hidden.loader:
    _hidden.loader.exec_module(importlib.util.module_from_spec(_hidden))
