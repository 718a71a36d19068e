"""Running a swept Python command in a fork of the process that has made its slow imports."""

import builtins
import contextlib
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

from gpurepro._execution.messages import Leaving, encode
from gpurepro._execution.startup import gpurepro_hooks
from gpurepro._execution.worker import leaving, leftover_globals, seeds
from gpurepro._execution.worker.import_effects import driver_is_started

_NEARLY_EMPTY = 0.05  # of the GPU's memory


def become(
    argv: Sequence[str], environment: Mapping[str, str], channel: int, root: str
) -> NoReturn:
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
    status, owner, own_channel = 0, os.getpid(), _identity(channel)
    try:
        _run(words, main)
    except SystemExit as asked:
        status = asked.code if isinstance(asked.code, int) else int(asked.code is not None)
        if not isinstance(asked.code, int | None):
            print(asked.code, file=sys.stderr)
    except BaseException as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename == __file__:
            frames = frames.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        status = 1
    leaving.run_exit_handlers()
    del main
    leftover_globals.destroy_at_exit(root)
    # PyTorch and the driver take a third of a second to exit, which the next trial can use.
    if os.getpid() == owner and _identity(channel) == own_channel and not _may_hold_much_memory():
        _announce_after_python(channel)
    leaving.leave(status & 0xFF)


def _identity(descriptor: int) -> tuple[int, int] | None:
    """A script may close it, and open a file of its own under the same number."""
    with contextlib.suppress(OSError):
        about = os.fstat(descriptor)
        return about.st_dev, about.st_ino
    return None


def _announce_after_python(channel: int) -> None:
    """The message waits in C's buffer for the first native exit handler, after all destructors."""
    libc, message = ctypes.CDLL(None), encode(Leaving())
    libc.fdopen.restype = ctypes.c_void_p
    if stream := ctypes.c_void_p(libc.fdopen(channel, b"w")):
        libc.fwrite(message, ctypes.c_size_t(len(message)), ctypes.c_size_t(1), stream)
        libc["__cxa_atexit"](libc.fflush, stream, None)


def _may_hold_much_memory() -> bool:
    """The next trial may need the whole GPU."""
    if not driver_is_started():
        return False
    free, total = ctypes.c_size_t(), ctypes.c_size_t()
    status = ctypes.CDLL("libcuda.so.1").cuMemGetInfo_v2(ctypes.byref(free), ctypes.byref(total))
    return status != 0 or total.value - free.value > _NEARLY_EMPTY * total.value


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
