"""Reproduce GPU faults beside their fixes, over a matrix of GPUs, threads and processes.

PYTEST_DONT_REWRITE
"""

# Names load on first use, because pytest imports this package in every project that has it.
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gpurepro._execution.worker.rank import Rank
    from gpurepro._helpers import call, delay
    from gpurepro._model.case import case
    from gpurepro._model.cell import Cell
    from gpurepro._model.expected import Crash, CudaError, Hang, Leak, Raises, WrongResult
    from gpurepro._results.pivot import matrix
    from gpurepro._results.table import load

__version__ = "0.1.0"
__all__ = [
    "Cell",
    "Crash",
    "CudaError",
    "Hang",
    "Leak",
    "Raises",
    "Rank",
    "WrongResult",
    "call",
    "case",
    "delay",
    "load",
    "matrix",
]

pytest_plugins = ["gpurepro._plugin"]

_HOMES = {
    "Cell": "_model.cell",
    "Rank": "_execution.worker.rank",
    "call": "_helpers",
    "case": "_model.case",
    "delay": "_helpers",
    "load": "_results.table",
    "matrix": "_results.pivot",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module 'gpurepro' has no attribute {name!r}")
        return getattr(import_module(f"gpurepro.{_HOMES.get(name, '_model.expected')}"), name)
