"""In the child: noticing a poisoned context, and failing the test or fixture that caused it."""

import contextlib
from collections.abc import Generator
from dataclasses import replace
from typing import Any

import pytest

from gpurepro._execution.suite.contexts import Contexts
from gpurepro._execution.suite.link import Link
from gpurepro._execution.suite.messages import POISONS_MARK, Activity, Limit, Orders, Poisoned
from gpurepro._execution.suite.wording import describe_poison, without_pytest
from gpurepro._execution.worker.classify import classify
from gpurepro._model.observed import Fault
from gpurepro._model.statuses import STICKY, by_code

_SIGNAL_GRACE = 2.0  # in which pytest-timeout's signal may still fail a test that is in Python
_CLEAN_UP = 60.0  # for the report and the teardown of a test that has failed already


class Watch:
    """A pytest plugin."""

    def __init__(self, link: Link, orders: Orders) -> None:
        self._link, self._orders = link, orders
        self.poison: Poisoned | None = None
        self.fault: Fault | None = None  # the current test's first
        self._item: pytest.Item | None = None
        self._limit: float | None = None
        self._is_on = True
        self._is_reported = self._is_capturing = self._limits_the_call = False
        self.contexts = Contexts()

    def begin(self, item: pytest.Item, is_watched: bool) -> None:
        """A test that starts in a poisoned context is not watched: it ends as in plain pytest."""
        self._is_on = is_watched and (self._is_on or not self.contexts.synchronize())
        self._item, self.fault, self._limit = item, None, None
        self._link.begin(Activity("setup"))
        if self._orders.timeout:
            self._set_limit(self._orders.timeout)

    def check(self) -> None:
        """Launches are asynchronous, so code can return before its kernel has faulted."""
        if not self._is_on or self.poison:
            return
        phase = self._link.activity.phase
        if phase != "call":  # a fixture may hold a graph's capture open until its teardown
            self._is_capturing = phase == "setup" and self.contexts.is_capturing()
        if not self._is_capturing and (code := self.contexts.synchronize()):
            status = by_code("cuda", code)
            self._note_poison(Fault("cuda_error", "", status.library, status.name, status.code))

    def _note_poison(self, fault: Fault) -> None:
        activity, item = self._link.activity, self._item
        is_allowed = False
        if item and activity.phase in ("call", "teardown"):
            is_allowed = item.get_closest_marker(POISONS_MARK) is not None
        if item and not fault.location:
            path, line, _ = item.location
            fault = replace(fault, location=f"{path}:{(line or 0) + 1}")
        fault = replace(fault, message=describe_poison(fault, activity))
        self.poison = Poisoned(fault, is_allowed, activity)
        self._link.send(self.poison)
        if item:  # pytest then tears every fixture down
            item.session.shouldstop = "the CUDA context is poisoned"
            self._set_limit(max(self._limit or 0, _CLEAN_UP))

    # The phases of a test

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_fixture_setup(
        self, fixturedef: pytest.FixtureDef[Any], request: Any
    ) -> Generator[None, object, object]:
        if self._link.activity.phase != "setup":  # the test's own code asked for it
            return (yield)
        with self._link.doing(Activity("setup", fixturedef.argname, key_of(fixturedef, request))):
            try:
                return (yield)
            finally:
                self.check()

    @pytest.hookimpl(wrapper=True, trylast=True)  # inside pytest-timeout's limit and the capture
    def pytest_runtest_call(self) -> Generator[None, object, object]:
        self._is_reported = False  # a plugin that repeats a failed test must not make it pass
        return (yield from self._checked("call"))

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_teardown(self) -> Generator[None, object, object]:
        return (yield from self._checked("teardown"))

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_setup(self) -> Generator[None, object, object]:
        return (yield from self._checked("setup"))

    def _checked(self, phase: str) -> Generator[None, object, object]:
        __tracebackhide__ = True
        self._link.begin(Activity(phase))
        try:
            return (yield)
        finally:
            self.check()

    @pytest.hookimpl(wrapper=True, tryfirst=True)  # last, so that xfail cannot excuse a poisoning
    def pytest_runtest_makereport(
        self, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        if call.excinfo and self._limit:
            self._link.send(Limit(self._limit, _CLEAN_UP))
        report = yield
        own = None
        if call.excinfo and (report.failed or self.poison):
            with contextlib.suppress(ImportError):  # of cuda.bindings, which a test may have hidden
                own = classify(call.excinfo.value, self._orders.root)
                own = replace(own, details=without_pytest(own.details))
        is_loud = bool(own and own.library == "cuda" and own.code in STICKY)
        if own and is_loud and self._is_on and self.poison is None:
            self._note_poison(own)  # of a context that is not current
        if self.poison and report.when == "teardown" and self.poison.activity[0] != "teardown":
            if own and own.outcome == "cuda_error":  # every CUDA call fails now
                report.outcome, report.longrepr = "passed", None
        elif self.poison and not (self.poison.is_allowed or self._is_reported):
            self._is_reported = True
            self._fail(report, self.poison.fault, own if is_loud else None)
        if report.failed:
            self.fault = self.fault or own
        return report

    def _fail(self, report: pytest.TestReport, poison: Fault, raised: Fault | None) -> None:
        self.fault = raised or poison
        add_section = getattr(report.longrepr, "addsection", None)
        if raised and add_section:
            add_section("gpurepro", poison.message)
        else:
            before = f"\n\n{report.longreprtext}" if report.failed else ""
            hint = f"\nIf that is intended, mark the test with @pytest.mark.{POISONS_MARK}."
            report.longrepr = poison.message + hint * (report.when == "call") + before
        report.outcome = "failed"
        vars(report).pop("wasxfail", None)

    # pytest-timeout cannot interrupt a call that is blocked in the driver, but the session can.

    @pytest.hookimpl(optionalhook=True, tryfirst=True)
    def pytest_timeout_set_timer(self, settings: Any) -> bool | None:
        by_signal = settings.method == "signal"
        self._limits_the_call = settings.func_only
        self._set_limit(settings.timeout, _SIGNAL_GRACE if by_signal else 0)
        return None if by_signal else True  # its thread would end the process with no report

    @pytest.hookimpl(optionalhook=True, tryfirst=True)
    def pytest_timeout_cancel_timer(self) -> None:
        if self._limits_the_call and self._limit and not self.poison:
            self._set_limit(self._orders.timeout)

    def _set_limit(self, seconds: float | None, grace: float = 0.0) -> None:
        self._limit = seconds
        self._link.send(Limit(seconds, grace))


class BrokenFixtures:
    """A pytest plugin. A wide fixture that ended one process would end one for each test."""

    def __init__(self, reasons: dict[str, str]) -> None:
        self._reasons = reasons

    @pytest.hookimpl(tryfirst=True)
    def pytest_fixture_setup(self, fixturedef: pytest.FixtureDef[Any], request: Any) -> None:
        if reason := self._reasons.get(key_of(fixturedef, request)):
            error = pytest.fail.Exception(reason, pytrace=False)
            fixturedef.cached_result = (None, fixturedef.cache_key(request), (error, None))
            raise error


def key_of(fixturedef: pytest.FixtureDef[Any], request: Any) -> str:
    """Equal wherever pytest would use one value of the fixture."""
    if request.scope == "function":
        return ""
    parameter = request.param_index if hasattr(request, "param") else None
    value = getattr(request, "param", None)
    plain = value if isinstance(value, str | int | float) else None
    return repr((fixturedef.baseid, fixturedef.argname, request.node.nodeid, parameter, plain))
