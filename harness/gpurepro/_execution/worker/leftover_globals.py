"""Destroying the user's globals at the exit of a fork, as the exit of a whole program would.

Much of what a fork inherits is never torn down. If any of that refers to a function of the user's,
as a warning hook does, it holds that module's globals. No destructor runs, and no file is flushed.
We cannot tell that from native code holding them for ever, so those globals are destroyed too.
"""

import gc
import sys
import traceback
import typing
import weakref
from collections.abc import Iterator
from types import BuiltinFunctionType, FunctionType, ModuleType

from gpurepro._execution.frames import is_users_module

_Globals = dict[str, object]
_CODE_AND_CONSTANTS = (ModuleType, type, FunctionType, BuiltinFunctionType, str, bytes, int, float)


def destroy_at_exit(root: str) -> None:
    # These caches hold every class that an annotation names, and so the class's own attributes.
    for clear_cache in typing._cleanups:  # type: ignore[attr-defined]
        clear_cache()
    # Python leaves alone what a daemon thread is using, and a destructor might wait for the thread.
    stacks = map(traceback.walk_stack, sys._current_frames().values())
    in_use = {id(frame.f_globals) for stack in stacks for frame, _ in stack}
    unused = [names for names in _users_globals(root) if id(names) not in in_use]
    # `sys` is torn down last.
    vars(sys)["_gpurepro_leftovers"] = _Leftovers([_watch(names) for names in _with_code(unused)])


def _users_globals(root: str) -> Iterator[_Globals]:
    """Not those of libraries, some of which a whole program never destroys either."""
    for name, module in sys.modules.copy().items():
        if issubclass(type(module), ModuleType):
            names = object.__getattribute__(module, "__dict__")  # `vars` would load a lazy module
            if name == "__main__" or is_users_module(name, names.get("__file__"), root):
                yield names


def _with_code(candidates: list[_Globals]) -> list[_Globals]:
    """Those that something besides their module refers to.

    The rest need no help, and a watch would harm them: it makes a cycle, in which the collector may
    close a file before it flushes the buffer.
    """
    blank = ModuleType("blank")
    candidates.append(vars(blank))
    counts = list(map(sys.getrefcount, candidates))
    return [names for names, count in zip(candidates, counts, strict=True) if count > counts[-1]]


def _watch(names: _Globals) -> weakref.ref[FunctionType]:
    """A dict cannot have a weak reference, but a function that lives as long as it does can."""
    function = names["_gpurepro_watch"] = FunctionType((lambda: None).__code__, names)
    return weakref.ref(function)


class _Leftovers:
    """Empties the globals that Python's own exit has left. This module's may be gone by then."""

    def __init__(self, watches: list[weakref.ref[FunctionType]]) -> None:
        self._watches, self._collect, self._kept = watches, gc.collect, _CODE_AND_CONSTANTS
        self._sys = vars(sys)

    def __del__(self) -> None:
        left = [function.__globals__ for watch in self._watches if (function := watch())]
        if not left:
            return
        # The libraries are torn down by now, so their destructors raise errors that mean nothing.
        self._sys["unraisablehook"] = lambda event: None
        # Data goes first, from the newest, so that a destructor still has what it calls.
        for kept in (self._kept, ()):
            for names in left:
                for name in reversed(list(names)):
                    if not issubclass(type(names.get(name)), kept):
                        names.pop(name, None)
            self._collect()
