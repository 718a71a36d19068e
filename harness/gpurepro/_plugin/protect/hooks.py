"""The hooks of a session under --gpurepro-protect. Its ordinary tests run in a child."""

import itertools
import sys
import warnings
from collections.abc import Generator
from typing import Any, NoReturn

import pytest

from gpurepro._execution.measuring import SessionCoverage
from gpurepro._execution.suite.collecting import Inventory
from gpurepro._execution.suite.messages import POISONS_MARK, Collected, Key, Warned
from gpurepro._execution.suite.runner import CannotStart, SuiteRunner, SuiteStopped
from gpurepro._machine.gpus import Machine, discover
from gpurepro._machine.placement import unmet_requirement
from gpurepro._model.observed import Trial
from gpurepro._model.options import instruments_in
from gpurepro._model.problems import BadInput, MachineProblem, Problem
from gpurepro._plugin.hooks import Cases
from gpurepro._plugin.protect import orders, stand_ins
from gpurepro._plugin.protect.diverting import diverted
from gpurepro._plugin.protect.reports import refused
from gpurepro._plugin.protect.running import ProtectedTests
from gpurepro._plugin.selection import Row
from gpurepro._subjects.items import cell_item
from gpurepro._subjects.suite import Suite, SuiteSubject


class Protection:
    def __init__(self, config: pytest.Config, cases: Cases) -> None:
        self._config, self._cases = config, cases
        self._is_worker = hasattr(config, "workerinput")
        self._runner: SuiteRunner | None = None
        self._tests: ProtectedTests | None = None
        self._coverage: SessionCoverage | None = None
        self._has_stand_ins = False  # and no real tests
        self._keys: dict[pytest.Item, Key] = {}
        self._following: dict[pytest.Item, pytest.Item] = {}  # the next test that is no cell
        self._uncollected: dict[str, Trial] = {}
        self._own_warnings: set[str] = set()
        try:
            orders.check(config, cases.settings)
        except BadInput as problem:
            raise pytest.UsageError(f"gpurepro: {problem}") from None

    # Collection

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_collection(self, session: pytest.Session) -> Generator[None, object, object]:
        try:
            return (yield)
        except BaseException:
            self._close()
            raise

    @pytest.hookimpl(specname="pytest_collection")
    def pytest_collection_in_the_child(self, session: pytest.Session) -> bool | None:
        config, settings = self._config, self._cases.settings
        if config.pluginmanager.has_plugin("dsession"):  # each of xdist's workers has a child
            self._find_machine()
            return None
        if reporter := config.pluginmanager.get_plugin("terminalreporter"):
            reporter.pytest_collection()  # which our answer keeps from being called
        self._coverage = SessionCoverage(config.getoption("cov_context", None) == "test")
        given = orders.orders_for(config, settings, self._coverage.arguments)
        runner = self._runner = SuiteRunner(given, _relay, self._warn, settings.startup_timeout)
        runner.start()
        machine = discover() if self._is_worker else self._find_machine()
        try:
            collected = runner.collect()
        except SuiteStopped as stopped:
            self._stop(session, stopped)
        except CannotStart as reason:
            report = pytest.CollectReport("conftest.py", "failed", str(reason), [])
            config.hook.pytest_collectreport(report=report)
            collected = Collected([], [], [], [], False)
        if collected.has_cases:  # which need the real items, and their fixtures, in this process
            config.pluginmanager.register(inventory := Inventory(given.broken_modules))
            session.perform_collect()
            keys = inventory.keys(session)
            self._keys = {item: keys[item] for item in session.items if not cell_item(item)}
            self._following = dict(itertools.pairwise(self._keys))
        else:
            self._has_stand_ins = True
            config.pluginmanager.set_blocked("nfplugin")  # it would overwrite the child's cache
            self._keys = {item: item.test.key for item in stand_ins.announce(session, collected)}
        self._plan(runner, machine)
        return True

    def _find_machine(self) -> Machine:
        settings, machine = self._cases.settings, discover()
        if unmet := unmet_requirement(machine, settings.device, settings.require_gpus):
            self._cases.give_up(MachineProblem(unmet))
        if machine.gpus and settings.device == "emulated":
            why = "--gpurepro-protect never emulates; leave out --gpurepro-device"
            self._cases.give_up(BadInput(why))
        return machine

    def _plan(self, runner: SuiteRunner, machine: Machine) -> None:
        config, selection = self._config, self._cases.selection
        places = str(config.rootpath), str(config.invocation_params.dir)
        suite = Suite(*places, len(machine.gpus), self._cases.settings, orders.flags_of(config))
        instruments = instruments_in(suite.settings)
        rows: dict[Key, SuiteSubject] = {}
        for item, key in self._keys.items():
            # An instrument would report the very fault that the mark allows.
            is_exempt = instruments and item.get_closest_marker(POISONS_MARK)
            rows[key] = SuiteSubject(suite, key, str(item.path), {} if is_exempt else instruments)
        selection.machine = machine if self._cases.settings.device != "emulated" else None
        selection.ordinary = [Row(subject, None) for subject in rows.values()]
        selection.ordinary += [
            Row(
                SuiteSubject(suite, (name, 0), str(config.rootpath / name.partition("::")[0])),
                trial,
            )
            for name, trial in self._uncollected.items()
            if self._has_stand_ins or trial.error  # a skipped case has a row already
        ]
        runner.expect({key: subject.path for key, subject in rows.items()})
        in_order = self._has_stand_ins and not self._is_worker
        self._tests = ProtectedTests(config, self._cases, runner, machine, rows, in_order)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            why = report.longreprtext[-4000:]
            self._uncollected[report.nodeid or "."] = Trial(error=f"it was not collected:\n{why}")
        elif report.skipped and isinstance(report.longrepr, tuple):
            why = report.longrepr[2].removeprefix("Skipped: ")
            self._uncollected[report.nodeid] = Trial(skipped=why)

    # Running

    @pytest.hookimpl(wrapper=True, trylast=True)  # inside pytest-cov's, which reports at its end
    def pytest_runtestloop(self) -> Generator[None, object, object]:
        try:
            with diverted(self._config, "pytest_runtest_protocol", self._run):
                return (yield)
        finally:
            self._close()

    def _run(self, item: pytest.Item, nextitem: pytest.Item | None) -> bool | None:
        if not self._tests or item not in self._keys:
            return None
        session, hook = item.session, self._config.hook
        hook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
        following = nextitem
        if nextitem and nextitem not in self._keys:
            following = None if self._is_worker else self._following.get(item)
        try:
            key = self._keys[following] if following else None
            reports = self._tests.run(item, self._keys[item], key, nextitem in self._keys)
        except SuiteStopped as stopped:
            self._stop(session, stopped)
        except Problem as problem:
            if not self._is_worker:  # which can speak only through its tests
                self._cases.give_up(problem)
            reports = refused(item, f"gpurepro: {problem}")
        if not self._has_stand_ins:
            reports[-1] = _tear_down_for_cases(item, nextitem) or reports[-1]
        for report in reports:
            hook.pytest_runtest_logreport(report=report)
        hook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
        assert self._runner
        if self._runner.finished.should_fail and not session.shouldfail:
            session.shouldfail = self._runner.finished.should_fail
        if self._runner.finished.should_stop and not session.shouldstop:
            session.shouldstop = self._runner.finished.should_stop
        return True

    def _stop(self, session: pytest.Session, stopped: SuiteStopped) -> NoReturn:
        if not str(stopped) and stopped.status == pytest.ExitCode.USAGE_ERROR:
            raise pytest.UsageError(*["the tests' process refused, as above"] * self._is_worker)
        pytest.exit(str(stopped) or "the tests' process has ended", stopped.status)

    def _close(self) -> None:
        if self._runner:
            if isinstance(sys.exception(), KeyboardInterrupt):
                self._runner.abandon()
            self._runner.finish()
        if self._tests:
            self._tests.gpus.release()
        if self._coverage:
            self._coverage.gather()

    # Reporting

    def pytest_warning_recorded(self, warning_message: warnings.WarningMessage, when: str) -> None:
        if when != "runtest":
            self._own_warnings.add(str(warning_message.message) if not self._runner else "")

    def _warn(self, warned: Warned) -> None:
        if warned.when == "runtest" or warned.message not in self._own_warnings:
            # Importing the real class could import its framework.
            kind = type(warned.category, (Warning,), {"__module__": __name__})
            message = warnings.WarningMessage(warned.message, kind, warned.file, warned.line)
            details = {"when": warned.when, "nodeid": warned.nodeid, "location": None}
            self._config.hook.pytest_warning_recorded.call_historic(
                kwargs={"warning_message": message, **details}
            )

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        changed = self._runner and self._runner.changed_status
        if changed and (session.exitstatus == pytest.ExitCode.OK or changed.before == 5):
            session.exitstatus = changed.status


def _tear_down_for_cases(
    item: pytest.Item, nextitem: pytest.Item | None
) -> pytest.TestReport | None:
    """End those of the cases' fixtures in this process whose scope ends with an ordinary test."""
    runner: Any = item.config.pluginmanager.get_plugin("runner")
    call = pytest.CallInfo.from_call(
        lambda: runner.pytest_runtest_teardown(item, nextitem), "teardown"
    )
    return pytest.TestReport.from_item_and_call(item, call) if call.excinfo else None


def _relay(descriptor: int, data: bytes) -> None:
    stream = sys.stdout if descriptor == 1 else sys.stderr
    stream.flush()
    if buffer := getattr(stream, "buffer", None):
        buffer.write(data)
    else:
        stream.write(data.decode(errors="backslashreplace"))
    stream.flush()
