"""Running a suite's tests one by one, and replacing the child whenever a test ruins it."""

import itertools
import math
import os
import random
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from gpurepro._execution.instrument import ProcessSpec
from gpurepro._execution.job import STARTUP_TIMEOUT
from gpurepro._execution.suite.attempt import Attempt, phase_of
from gpurepro._execution.suite.messages import (
    Activity,
    Collected,
    Ended,
    Finished,
    Key,
    Orders,
    Poisoned,
    Reported,
    Run,
    Stopped,
    Warned,
)
from gpurepro._execution.suite.process import Relay, SuiteProcess
from gpurepro._execution.supervisor.output import CappedOutput
from gpurepro._execution.supervisor.process import UNKILLABLE
from gpurepro._model.observed import Fault
from gpurepro._model.problems import Problem

_AFTER_A_FAULT = 30.0  # seconds for a poisoned or interrupted child to exit
_MAX_BROKEN_MODULES = 50
_AHEAD = 64  # tests that the child may run before the session has reported them


class SuiteStopped(Exception):
    """pytest ended in the child, by `pytest.exit`, a usage error or an error of its own."""

    def __init__(self, reason: str, status: int) -> None:
        super().__init__(reason)
        self.status = status


class CannotStart(Exception):
    """A fault before the collection, or outside any one file."""


class SuiteRunner:
    def __init__(
        self,
        orders: Orders,
        relay: Relay,
        warn: Callable[[Warned], None],
        startup_timeout: float | None = None,
    ) -> None:
        self.orders, self._relay, self.warn = orders, relay, warn
        self._startup_timeout = startup_timeout
        # One order of sets in every child, so that they all give a test the same id.
        self.environment = {"PYTHONHASHSEED": str(random.SystemRandom().randrange(1, 2**32))}
        self.environment |= os.environ
        self._process: SuiteProcess | None = None
        self._usual: tuple[ProcessSpec | None, Mapping[str, str] | None] = (None, None)
        self._is_ready = False  # the process has collected
        self._is_used = False
        self._asked_early = deque[Run]()
        self._memory: tuple[int, int] | None = None
        self._files: dict[Key, str] = {}
        self._unfinished = Counter[str]()  # tests, by file
        self.give_up_at = math.inf  # by the monotonic clock; waiting then raises TimeoutError
        self.finished = Finished(False, False)  # the last test's
        self.changed_status: Ended | None = None  # where the project's hooks changed pytest's
        self.may_have_harmed_gpu = False  # since the caller last cleared it

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def twin(self) -> "SuiteRunner":
        """A runner of the same suite, with no child yet."""
        orders = replace(self.orders, broken_fixtures={})
        twin = SuiteRunner(orders, self._relay, self.warn, self._startup_timeout)
        twin.environment = self.environment
        return twin

    def start_as(self, process: ProcessSpec | None, environment: Mapping[str, str] | None) -> None:
        """How children start from now on. One that was started otherwise is ended."""
        if environment != self._usual[1]:
            self.finish()
        self._usual = (process, environment)

    def start(
        self,
        process: ProcessSpec | None = None,
        environment: Mapping[str, str] | None = None,
        output: CappedOutput | None = None,
        files: frozenset[str] | None = None,
    ) -> None:
        """Returns at once, so that the caller can work while the child starts.

        It collects only the `files`, by default those that still have tests to run.
        """
        if self._process is None:
            if process is None:
                process, environment = self._usual
            self._launch = (process, environment, output, files)
            process = process or ProcessSpec()
            orders = replace(self.orders, steps=process.steps)
            if files or self._files:
                options = orders.options | {"lf": False}  # its cache has changed
                files = files or frozenset(+self._unfinished)
                orders = replace(orders, files=files, options=options)
            self._process = SuiteProcess(
                orders,
                environment or self.environment,
                process,
                output or CappedOutput(),
                self._relay,
            )
            self._process.set_limit(self._startup_timeout)
            self._process.give_up_at = self.give_up_at
            self._is_ready = self._is_used = False
            self._memory = (0, 0)

    def collect(self) -> Collected:
        """A file whose import ends the child is a collection error in the next."""
        while True:
            self.start()
            assert self._process
            process, poison, ended = self._process, None, None
            while message := self._receive():
                if isinstance(message, Collected):
                    self._is_ready = True
                    return message
                if isinstance(message, Reported):
                    self._discard()
                    raise CannotStart("a plugin's pytest_runtestloop runs the tests unprotected")
                poison = message if isinstance(message, Poisoned) else poison
                ended = message if isinstance(message, Ended) else ended
            if ended and ended.is_final:  # pytest has printed why
                self._discard()
                raise SuiteStopped("", ended.status)
            activity = Activity(*poison.activity) if poison else process.activity
            attempt = Attempt(captured=process.captured())
            attempt.fail(poison.fault if poison else process.death())
            assert attempt.unreported
            reason = f"{attempt.unreported[1]}\n{attempt.output().decode()}".strip()
            self._discard()
            self.may_have_harmed_gpu = True
            broken = self.orders.broken_modules
            if not activity.name or activity.name in broken or len(broken) >= _MAX_BROKEN_MODULES:
                raise CannotStart(reason)
            broken[activity.name] = reason
            self.start(*self._launch)

    def expect(self, files: dict[Key, str]) -> None:
        """The tests that are to run, each with its file."""
        self._files, self._unfinished = files, Counter(files.values())

    def retire(self, test: Key) -> None:
        """It will not be asked for again."""
        self._unfinished[self._files[test]] -= 1

    def run(self, request: Run, ahead: Iterable[Run] = ()) -> Attempt:
        """The child may go on with the requests `ahead`, which must then be the next to be made."""
        attempt = Attempt()
        if not self._is_ready:
            try:
                self.collect()
            except CannotStart as reason:
                attempt.void(f"a new process could not be started for this test: {reason}")
                attempt.ended_process = True
                return attempt
        assert self._process
        process, started, is_fresh = self._process, time.monotonic(), not self._is_used
        self._is_used = True
        self._ask(process, request, ahead)
        fault = poison = None
        while (message := self._receive()) and not isinstance(message, Finished):
            if isinstance(message, Reported):
                attempt.reports.append(message.report)
                fault = fault or message.fault
            elif isinstance(message, Poisoned):
                poison = message
        attempt.conclude(fault, is_fresh, 0 if message else time.monotonic() - started)
        if message:
            self.finished, attempt.memory = message, message.memory
            attempt.memory_before, self._memory = self._memory, message.memory
            if message.error or not attempt.reports:
                why = message.error or self._why_missing(request.test)
                attempt.void(why, "teardown" if attempt.reports else "setup")
        if attempt.has_failed:  # the child drops what it was asked early
            self._asked_early.clear()
        if poison or not message:
            self._end_after_fault(attempt, poison)
        return attempt

    def _ask(self, process: SuiteProcess, request: Run, ahead: Iterable[Run]) -> None:
        requests, early = [request], self._asked_early
        if early:
            if early.popleft()[:2] != request[:2]:
                raise Problem("a plugin changed the order of the tests while they were running")
            requests.clear()
        if len(early) <= _AHEAD // 2:
            # Long ids could fill the socket while the child, too, waits to be heard.
            more = itertools.islice(ahead, len(early), _AHEAD)
            requests += (short := list(itertools.takewhile(lambda r: len(repr(r)) < 1000, more)))
            early += short
        if requests:
            process.send(requests)

    def _why_missing(self, test: Key) -> str:
        broken = self.orders.broken_modules.get(test[0].partition("::")[0])
        return broken or (
            "the tests' process did not collect this test; if its id changes from one process to "
            "the next, give it a fixed one with ids="
        )

    def _end_after_fault(self, attempt: Attempt, poison: Poisoned | None) -> None:
        assert self._process
        process, died = self._process, self._process.exit_code is not None
        activity = process.activity
        if poison and not (poison.is_allowed or attempt.has_failed):
            attempt.fail(poison.fault, phase_of(Activity(*poison.activity)))
        # Once the context is poisoned, a destructor in the teardown may well abort.
        if died and not (poison and phase_of(activity) == "teardown"):
            attempt.captured = process.captured()
            attempt.fail(process.death(), phase_of(activity))
        origin = Activity(*poison.activity) if poison else activity
        if origin.fixture_key and attempt.trial.fault:
            reason = f"an earlier test set this fixture up, and then: {attempt.trial.fault.message}"
            self.orders.broken_fixtures[origin.fixture_key] = reason
        attempt.ended_process = attempt.has_failed
        self.may_have_harmed_gpu = True
        self._wait_for_exit(_AFTER_A_FAULT)
        if process.is_unkillable:
            attempt.void(UNKILLABLE, "teardown")
        self._discard()

    def finish(self, last: Attempt | None = None) -> None:
        """Let the child exit as pytest does. A fault there fails the `last` test's teardown."""
        if not (process := self._process):
            return
        if not self._is_ready:
            return self._discard()
        process.send([None])
        ended, poison = self._wait_for_exit(self._startup_timeout or STARTUP_TIMEOUT)
        fault: Fault | None = poison.fault if poison else None
        # A hook that leaves by itself passes pytest's status on.
        clean = [] if not ended else [0] if ended.is_final else [0, ended.status]
        if not fault and process.exit_code not in clean:
            fault = process.death()
        if fault and last:
            self.may_have_harmed_gpu, last.captured = True, process.captured()
            last.fail(fault, "teardown")
        self._discard()

    def abandon(self) -> None:
        """After an interrupt or an error: the child gets a moment to tear its fixtures down."""
        if process := self._process:
            try:
                process.give_up_at = math.inf
                process.interrupt()
                self._wait_for_exit(5)
            finally:
                self._discard()

    def _wait_for_exit(self, seconds: float) -> tuple[Ended | None, Poisoned | None]:
        assert self._process
        self._process.set_limit(seconds)
        last: dict[type, Any] = {}
        while message := self._process.receive():
            last[type(message)] = message
            if isinstance(message, Warned):
                self.warn(message)
        if (ended := last.get(Ended)) and ended.status != ended.before:
            self.changed_status = ended if ended.status else self.changed_status or ended
        return ended, last.get(Poisoned)

    def _receive(self) -> Any:
        assert self._process
        while isinstance(message := self._process.receive(len(self._asked_early) > 8), Warned):
            self.warn(message)
        if isinstance(message, Stopped):
            self._wait_for_exit(_AFTER_A_FAULT)
            self._discard()
            raise SuiteStopped(*message)
        return message

    def _discard(self) -> None:
        if self._process:
            self._process.close()
        self._process, self._is_ready = None, False
        self._asked_early.clear()
