"""The fresh interpreter that supervisors, and so workers, are forked from.

It imports what is slow to import, and never touches the driver: a forked child could not use CUDA.
"""

import gc
import importlib
import json
import os
import signal
import socket
import sys
import traceback
from importlib.util import find_spec

from gpurepro._execution.job import IF_SAFE
from gpurepro._execution.supervisor import reaping
from gpurepro._execution.supervisor.main import supervise
from gpurepro._execution.worker import leaving, seeds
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
    environment = dict(os.environ)
    reaping.adopt_orphans()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell may have left it ignored
    try:
        _import_all(kind, [name for name in preload if not name.endswith(IF_SAFE)])
        for name in preload if kind != "bare" else ():
            if name.endswith(IF_SAFE) and not _imports_safely(name.removesuffix(IF_SAFE)):
                _start_again(control, [each for each in preload if each != name], environment)
    except BaseException:
        control.send(traceback.format_exc(limit=-3)[-4000:].encode(errors="replace"))
        os._exit(1)
    spared = _NOT_TORN_DOWN - _NEEDED
    leaving.NOT_TORN_DOWN += [name for name in sys.modules if name.split(".")[0] in spared]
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
    seeds.watch()
    modules = [] if kind == "command" else ["gpurepro._model.case"]
    has_gpus = kind in ("cuda", "emulated")
    if kind == "emulated":
        importlib.import_module("gpurepro._emulator").install()
        modules += [each.name for each in FRAMEWORKS if each.is_emulated]
    if kind == "cuda":
        present = [each for each in FRAMEWORKS if each.safe_imports and find_spec(each.name)]
        modules += [name for each in present for name in each.safe_imports]
    if has_gpus:
        modules += ["cuda.bindings.driver", "cuda.bindings.runtime", "numpy.testing"]
    for name in (*modules, *preload):
        dir(importlib.import_module(name))  # looking inside makes a lazy module load
        if driver_is_started():
            raise RuntimeError(f"importing {name} starts CUDA, so it cannot be preloaded")
    if has_gpus:
        statuses.by_code("cuda", 1)  # builds the table that most cases and faults need


def _imports_safely(name: str) -> bool:
    """A fork could not use the CUDA that an import has started, and would lack its threads."""
    before = _lasting_threads()
    try:
        importlib.import_module(name)
    except Exception:  # each worker then meets it, and reports it
        return False
    return not driver_is_started() and _lasting_threads() <= before


def _lasting_threads() -> int:
    """OpenBLAS ends its threads before a fork, and starts others when it next needs them."""
    if not (child := os.fork()):
        os._exit(0)
    os.waitpid(child, 0)
    return len(os.listdir("/proc/self/task"))


def _start_again(control: socket.socket, preload: list[str], environment: dict[str, str]) -> None:
    """An import cannot be undone, so this process becomes a new interpreter."""
    *command, arguments = sys.orig_argv
    control.set_inheritable(True)
    again = json.dumps([*json.loads(arguments)[:-1], preload])
    os.execve(sys.executable, [*command, again], environment)
