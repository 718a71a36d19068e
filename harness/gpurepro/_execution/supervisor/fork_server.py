"""The fresh interpreter that supervisors, and so workers, are forked from.

It imports what is slow to import, and never touches the driver: a forked child could not use CUDA.
"""

import gc
import importlib
import os
import signal
import socket
import sys
import traceback
from importlib.util import find_spec

from gpurepro._execution.supervisor import reaping
from gpurepro._execution.supervisor.main import supervise
from gpurepro._execution.worker import main as worker
from gpurepro._execution.worker.import_effects import driver_is_started
from gpurepro._frameworks import FRAMEWORKS
from gpurepro._model import statuses

_NOT_TORN_DOWN = {*sys.stdlib_module_names, "_pytest", "gpurepro", "numpy", "pluggy", "psutil"}
_NOT_TORN_DOWN |= {"pygments", "pytest", "scipy"}
# The interpreter needs these in order to exit.
_NEEDED = {"__main__", "atexit", "builtins", "sys", "threading"}


def main(descriptor: int, kind: str, preload: list[str]) -> None:
    control = socket.socket(fileno=descriptor)
    control.set_inheritable(False)
    reaping.adopt_orphans()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell may have left it ignored
    try:
        _import_all(kind, preload)
    except BaseException:
        control.send(traceback.format_exc(limit=-3)[-4000:].encode(errors="replace"))
        os._exit(1)
    worker.NOT_TORN_DOWN += [n for n in sys.modules if n.split(".")[0] in _NOT_TORN_DOWN - _NEEDED]
    gc.freeze()  # the collector would otherwise make each child copy every page
    try:
        control.send(b"ready")
        while descriptors := socket.recv_fds(control, 1, 1)[1]:
            if os.fork() == 0:
                control.close()
                os.set_inheritable(descriptors[0], False)
                supervise(descriptors[0])
            os.close(descriptors[0])
            reaping.reap()
    finally:
        reaping.kill_descendants()
        os._exit(0)


def _import_all(kind: str, preload: list[str]) -> None:
    if kind == "bare":
        return
    modules = ["gpurepro._model.case"]
    if kind == "emulated":
        importlib.import_module("gpurepro._emulator").install()
        modules += [each.name for each in FRAMEWORKS if each.is_emulated]
    if kind == "cuda":
        present = [each for each in FRAMEWORKS if each.safe_imports and find_spec(each.name)]
        modules += [name for each in present for name in each.safe_imports]
    if kind != "host":
        modules += ["cuda.bindings.driver", "cuda.bindings.runtime", "numpy.testing"]
    for name in (*modules, *preload):
        dir(importlib.import_module(name))  # looking inside makes a lazy module load
        if driver_is_started():
            raise RuntimeError(f"importing {name} starts CUDA, so it cannot be preloaded")
    if kind != "host":
        statuses.by_code("cuda", 1)  # builds the table that most cases and faults need
