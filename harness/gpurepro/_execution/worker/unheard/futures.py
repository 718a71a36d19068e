"""Exceptions that ended in a future, a pool's result or an asyncio task."""

import gc
import sys
import traceback
from dataclasses import replace
from typing import Any

from gpurepro._execution.startup.gpurepro_hooks import when_imported
from gpurepro._execution.worker.classify import classify
from gpurepro._execution.worker.patching import before
from gpurepro._model.observed import Fault

_IN_ASYNCIO = "an asyncio task or callback"


class Futures:
    """Reading one exception handles those of the same type from the same line, unless
    their GPU statuses differ.

    `map` raises only the first of its failures, so a body has no way to read the others.
    """

    def __init__(self, root: str) -> None:
        self._root = root
        # Faults, not exceptions: a traceback would keep the body's arrays alive, like a leak.
        self._failed: dict[object, Fault] = {}
        self._read: set[object] = set()
        self._used_asyncio = False
        when_imported("concurrent.futures._base", self._watch_futures)
        when_imported("multiprocessing.pool", self._watch_pools)
        when_imported("asyncio.base_events", self._watch_loops)

    def unheard(self) -> list[Fault]:
        if self._used_asyncio:  # a task complains only once it is collected, which may be never
            task = sys.modules["asyncio"].Future
            for each in gc.get_objects():
                if issubclass(type(each), task) and each._log_traceback:
                    self._fail(each._exception, _IN_ASYNCIO)
        return [fault for kind, fault in list(self._failed.items()) if kind not in self._read]

    def _fail(self, error: object, where: str) -> object:
        """Records it, and returns its kind."""
        if not isinstance(error, BaseException):
            return None
        frames = [(f.f_code, line) for f, line in traceback.walk_tb(error.__traceback__)]
        # An exception from another process has no frames, only their text as its cause.
        remote = str(error.__cause__).rpartition('  File "')[2].partition("\n")[0]
        fault = classify(error, self._root)
        kind = (where, type(error), fault.code, frames[-1] if frames else remote)
        if kind not in self._failed:
            note = f"Raised in {where}, and never read:"
            self._failed[kind] = replace(fault, details=f"{note}\n{fault.details}")
        return kind

    def _hold(self, holder: Any, error: object, where: str) -> None:
        vars(holder).setdefault("_gpurepro_failures", set()).add(self._fail(error, where))

    def _look(self, holder: Any) -> None:
        self._read.update(vars(holder).get("_gpurepro_failures", ()))

    def _watch_reader(self, kind: type, name: str) -> None:
        """A reader may wait for the failure, so it has seen it only when the call ends."""
        read = getattr(kind, name)

        def watched(holder: Any, *arguments: Any, **keywords: Any) -> Any:
            try:
                result = read(holder, *arguments, **keywords)
            except BaseException:
                self._look(holder)
                raise
            else:
                if name in ("exception", "successful"):
                    self._look(holder)
                return result
            finally:
                del holder  # or it and its exception would be a cycle, and free their memory late

        setattr(kind, name, watched)

    def _watch_futures(self, module: Any) -> None:
        def failed(future: Any, exception: object) -> None:
            self._hold(future, exception, "a future")

        def logged(message: str, *_: object) -> None:
            self._fail(sys.exception(), "a future's callback")

        before(module.Future, "set_exception", failed)
        before(module.LOGGER, "exception", logged)
        for name in ("result", "exception"):
            self._watch_reader(module.Future, name)

    def _watch_pools(self, module: Any) -> None:
        def finished(result: Any, index: int, outcome: tuple[bool, object]) -> None:
            if not outcome[0] and not getattr(result, "_error_callback", None):
                self._hold(result, outcome[1], "a pool's task")

        iterators = (module.IMapIterator, module.IMapUnorderedIterator)
        for kind in (module.ApplyResult, module.MapResult, *iterators):
            before(kind, "_set", finished)
        for name in ("get", "successful"):
            self._watch_reader(module.ApplyResult, name)
        for name in ("next", "__next__"):
            self._watch_reader(module.IMapIterator, name)

    def _watch_loops(self, module: Any) -> None:
        def made(*_: object, **__: object) -> None:
            self._used_asyncio = True

        def unhandled(loop: object, context: dict[str, object]) -> None:
            self._fail(context.get("exception"), _IN_ASYNCIO)

        before(module.BaseEventLoop, "__init__", made)
        # A loop with a handler of the body's own does not come here: that handler has looked.
        before(module.BaseEventLoop, "default_exception_handler", unhandled)
