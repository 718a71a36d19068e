"""Child processes that failed."""

import contextlib
import os
import signal
import sys
import time
from dataclasses import dataclass
from typing import Any

from gpurepro._execution.exit_codes import is_exiting
from gpurepro._execution.frames import Frame
from gpurepro._execution.startup.gpurepro_hooks import when_imported
from gpurepro._execution.worker.patching import after, before
from gpurepro._execution.worker.unheard.callers import (
    caller,
    discards_result,
    only_compares_with_none,
    place_of,
)

_GIVE_THE_CODE = {"wait", "poll", "call", "close", "exitcode", "__repr__"}
_SPAWNS = {f"spawn{form}{extras}" for form in "lv" for extras in ("", "e", "p", "pe")}
_DEATH_GRACE = 5.0
_REQUESTS_TO_END = (signal.SIGTERM, signal.SIGKILL, signal.SIGINT, signal.SIGHUP)


@dataclass
class Child:
    name: str
    started_at: Frame
    exit_code: int | None = None  # negative for a signal
    was_read: bool = False
    signalled: int | None = None  # by this process, while it ran

    @property
    def failed(self) -> bool:
        """Being ended on request is no failure, and neither is losing a pipeline's reader."""
        expected = (None, 0, -signal.SIGPIPE, -(self.signalled or 0))
        return self.exit_code not in expected and self.signalled not in _REQUESTS_TO_END


class Children:
    """Reading one exit code handles the same code of all the children that one line started.

    A library's programs and daemons are its own affair: many are probes that are meant to fail.
    Its other `multiprocessing` children run the body's code, so they count unless it joins them.
    """

    def __init__(self, root: str) -> None:
        self._root = root
        self._children: list[Child] = []
        self._by_pid: dict[int, Child] = {}
        # By the id of its arguments, which is all that `subprocess.run` keeps of a process.
        self._by_command: dict[int, Child | None] = {}
        self._watch_os()
        when_imported("subprocess", self._watch_subprocess)
        when_imported("multiprocessing.popen_fork", self._watch_multiprocessing)
        when_imported("asyncio.subprocess", self._watch_asyncio)

    def unheard(self) -> list[Child]:
        for pid, child in list(self._by_pid.items()):
            if child.exit_code is None:
                child.exit_code = _peek(pid)
        read = {(each.started_at, each.exit_code) for each in self._children if each.was_read}
        failed = {(each.started_at, each.exit_code): each for each in self._children if each.failed}
        return [child for kind, child in failed.items() if kind not in read]

    def any_running(self) -> bool:
        return any(child.exit_code is None for child in self._children)

    def any_died(self) -> bool:
        """Whether one has failed, and is still to be collected. Waits for those that are dying."""
        give_up = time.monotonic() + _DEATH_GRACE
        running = [pid for pid, child in list(self._by_pid.items()) if child.exit_code is None]
        for pid in filter(is_exiting, running):
            while _peek(pid) is None and is_exiting(pid) and time.monotonic() < give_up:
                time.sleep(0.002)
        return any(map(_peek, running))

    def _start(self, pid: int, name: str, of_anyone: bool = False) -> Child | None:
        place = place_of(caller()[0])
        self._by_pid.pop(pid, None)
        if not (of_anyone or place.is_users(self._root)):
            return None
        self._children.append(child := Child(name[:200], place))
        self._by_pid[pid] = child
        return child

    def _look(self, child: Child | None) -> None:
        if child is None or not child.exit_code:
            return
        frame, called = caller()
        if called in ("join", "is_alive") or only_compares_with_none(frame):
            # A library that watches for its workers' deaths reports them.
            child.was_read |= not place_of(frame).is_users(self._root)
        elif called in (None, "check_returncode") or (
            called in _GIVE_THE_CODE and not discards_result(frame)
        ):
            child.was_read = True

    def _watch_exit_code(self, kind: Any) -> None:
        def read(holder: Any) -> Any:
            self._look(vars(holder).get("_gpurepro_child"))
            return vars(holder).get("returncode")

        def write(holder: Any, code: int | None) -> None:
            vars(holder)["returncode"] = code
            child = vars(holder).get("_gpurepro_child")
            # Where other code has collected the child, subprocess makes up 0 or `maxsize`.
            if child and child.exit_code is None and code != sys.maxsize:
                child.exit_code = code

        kind.returncode = property(read, write)

    def _watch_subprocess(self, module: Any) -> None:
        def started(_: None, popen: Any, *__: object, **___: object) -> None:
            program = popen.args[0] if isinstance(popen.args, list | tuple) else popen.args
            child = self._start(popen.pid, os.fsdecode(program).split(" ")[0])
            popen._gpurepro_child = self._by_command[id(popen.args)] = child

        def completed(_: None, result: Any, *__: object, **___: object) -> None:
            result._gpurepro_child = self._by_command.pop(id(result.args), None)

        def raised(_: None, error: Any, *__: object, **___: object) -> None:
            if child := self._by_command.pop(id(error.cmd), None):
                child.was_read = caller()[1] != "getoutput"  # which drops the code

        after(module.Popen, "__init__", started)
        after(module.CompletedProcess, "__init__", completed)
        after(module.CalledProcessError, "__init__", raised)
        self._watch_exit_code(module.Popen)
        self._watch_exit_code(module.CompletedProcess)

    def _watch_multiprocessing(self, module: Any) -> None:
        def started(_: None, popen: Any, process: Any) -> None:
            popen._gpurepro_child = self._start(
                popen.pid, process.name, of_anyone=not process.daemon
            )

        after(module.Popen, "__init__", started)  # the base of every start method's
        self._watch_exit_code(module.Popen)

    def _watch_asyncio(self, module: Any) -> None:
        exit_code = module.Process.returncode.fget

        def read(process: Any) -> Any:
            self._look(self._by_pid.get(process.pid))
            return exit_code(process)

        def waiting(process: Any) -> None:
            frame, called = caller()
            if (child := self._by_pid.get(process.pid)) and called is None:
                child.was_read |= not discards_result(frame)

        module.Process.returncode = property(read)
        before(module.Process, "wait", waiting)

    def _watch_os(self) -> None:
        def forked(pid: int, *_: object, **__: object) -> None:
            if pid and _is_direct(caller()[1]):
                self._start(pid, str(pid))

        def ended(child: Child | None, status: int) -> None:
            frame, called = caller()
            if child and (os.WIFEXITED(status) or os.WIFSIGNALED(status)):
                child.exit_code = os.waitstatus_to_exitcode(status)
                child.was_read |= _is_direct(called) and not discards_result(frame)

        def ran(status: int, command: Any) -> None:
            ended(self._start(-1, os.fsdecode(command).split(" ")[0]), status)

        def waited(result: tuple[int, ...], *_: object, **__: object) -> None:
            ended(self._by_pid.get(result[0]), result[1])

        def signalling(target: int, number: int) -> None:
            for pid, child in list(self._by_pid.items()):
                with contextlib.suppress(OSError):
                    running = number and child.exit_code is None
                    if running and target in (pid, -os.getpgid(pid)) and _peek(pid) is None:
                        child.signalled = number

        for name in ("fork", "posix_spawn", "posix_spawnp"):
            after(os, name, forked)
        after(os, "system", ran)
        for name in ("wait", "waitpid", "wait3", "wait4"):
            after(os, name, waited)
        before(os, "kill", signalling)
        before(os, "killpg", lambda group, number: signalling(-(group or os.getpgrp()), number))


def _is_direct(called: str | None) -> bool:
    """Whether the caller itself gets the child's id or status, as it does from `os.spawnv`."""
    return called is None or called in _SPAWNS


def _peek(pid: int) -> int | None:
    """The exit code of a child that has ended, which stays there for its owner to collect."""
    with contextlib.suppress(OSError):
        if found := os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            return found.si_status if found.si_code == os.CLD_EXITED else -found.si_status
    return None
