"""Running a swept Python command in a fork of the process that has made its slow imports."""

import builtins
import ctypes
import faulthandler
import os
import runpy
import signal
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from gpurepro._execution.startup import gpurepro_hooks
from gpurepro._execution.worker import seeds


def become(argv: Sequence[str], environment: Mapping[str, str]) -> NoReturn:
    """`argv` is an interpreter, perhaps -u, and then a script, -m MODULE or -c CODE."""
    words = list(argv[2:] if argv[1] == "-u" else argv[1:])
    os.environ.update(environment)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    faulthandler.enable(2)
    seeds.renew()
    sys.path.append(os.path.dirname(gpurepro_hooks.__file__))
    gpurepro_hooks.install()
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main)["__builtins__"] = builtins
    status = 0
    try:
        _run(words, main)
    except SystemExit as leaving:
        status = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
        if not isinstance(leaving.code, int | None):
            print(leaving.code, file=sys.stderr)
    except BaseException as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename == __file__:
            frames = frames.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        status = 1
    del main
    # As a worker does: SystemExit would unwind through the supervisor's frames.
    ctypes.pythonapi.Py_Exit(status & 0xFF)
    raise AssertionError("Py_Exit returned")


def _run(words: list[str], main: ModuleType) -> None:
    if words[0] == "-m":
        sys.argv, sys.path[:0] = ["-m", *words[2:]], [os.getcwd()]
        # What the interpreter itself calls. `run_module` would drop `__main__` before the exit.
        runpy._run_module_as_main(words[1])  # type: ignore[attr-defined]
    elif words[0] == "-c":
        sys.argv, sys.path[:0] = ["-c", *words[2:]], [""]
        exec(compile(words[1], "<string>", "exec"), vars(main))
    else:
        main.__file__ = path = os.path.abspath(words[0])
        sys.argv, sys.path[:0] = words, [os.path.dirname(os.path.realpath(path))]
        exec(compile(Path(path).read_bytes(), path, "exec"), vars(main))
