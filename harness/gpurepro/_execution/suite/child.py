"""The child: a real pytest, which runs the tests that the session names and reports to it."""

import contextlib
import faulthandler
import os
import pickle
import resource
import sys
import tempfile
import warnings
from collections.abc import Callable, Generator, Iterator
from typing import Any, NoReturn

import pytest

from gpurepro._execution.instrument import BodyStep
from gpurepro._execution.measuring import ChildCoverage
from gpurepro._execution.startup import gpurepro_hooks
from gpurepro._execution.suite.collecting import Collecting, FinishedFiles, leave_at_once
from gpurepro._execution.suite.link import Link
from gpurepro._execution.suite.messages import (
    Activity,
    Ended,
    Finished,
    Orders,
    Reported,
    Run,
    Started,
    Stopped,
    Warned,
)
from gpurepro._execution.suite.watch import BrokenFixtures, Watch
from gpurepro._execution.supervisor import reaping
from gpurepro._execution.worker import gpu
from gpurepro._execution.worker.link import DUMP_SIGNAL

# The session does these things: it spreads the tests, and writes the files of reports.
_TURNED_OFF: dict[str, Any] = {
    **dict.fromkeys(("xmlpath", "report_log", "htmlpath", "pastebin", "numprocesses")),
    **dict.fromkeys(("json_report", "distload", "looponfail", "cacheclear"), False),
    "dist": "no",
    "tx": [],
    "maxfail": 0,
    "log_file_mode": "a",
}


def main(pickled: bytes) -> NoReturn:
    orders, descriptors = pickle.loads(pickled)
    reaping.die_with_parent()
    resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))
    link = Link(descriptors)
    faulthandler.enable(link.stacks)
    faulthandler.register(DUMP_SIGNAL, link.stacks)
    os.register_at_fork(after_in_child=lambda: faulthandler.enable(2))
    link.send(Started(os.getpid()))
    gpurepro_hooks.install()
    child = Child(link, orders)
    # Each process counts as a run, and pytest would keep the temporary files of only three.
    keep = ["-o", "tmp_path_retention_count=100000"] * (orders.files is not None)
    status = pytest.main([*keep, *orders.arguments], plugins=[child])
    faulthandler.enable(link.stacks)
    child.coverage.save()
    link.send(Ended(child.status_before, int(status)))
    link.close()
    if child.watch.poison:
        leave_at_once()
    sys.exit(0)


@contextlib.contextmanager
def _repeatable(item: pytest.Item) -> Iterator[None]:
    """pytest runs an item once, so it lets its output pile up, and a doctest lose its globals."""
    doctest = getattr(item, "dtest", None)
    names, properties = dict(doctest.globs) if doctest else {}, list(item.user_properties)
    yield
    item.user_properties = properties
    vars(item).get("_report_sections", []).clear()
    if doctest:
        doctest.globs = names


class _SilentReporter:
    """pytest's terminal reporter for plugins that write through it, but without its hooks."""

    def __init__(self, reporter: object) -> None:
        self._reporter = reporter

    def __getattr__(self, name: str) -> Any:
        return getattr(self._reporter, name)


class Child:
    """A pytest plugin."""

    __name__ = "gpurepro-child"  # under which pytest registers it

    def __init__(self, link: Link, orders: Orders) -> None:
        self._link, self._orders = link, orders
        self.coverage = ChildCoverage(orders.coverage)
        self.watch = Watch(link, orders)
        self._collecting = Collecting(link, orders, self.watch)
        self.status_before: int | None = None
        self._has_failed = False  # the last test
        self._was_reported = False  # the last test
        self._has_reported_failure = False  # of any test or file

    @pytest.hookimpl(wrapper=True, trylast=True)  # once pytest captures
    def pytest_load_initial_conftests(self) -> Generator[None, object, object]:
        self._link.share_captures()
        return (yield)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_cmdline_main(self, config: pytest.Config) -> Generator[None, object, object]:
        self._config = config
        for name, value in (_TURNED_OFF | self._orders.options).items():
            if hasattr(config.option, name):
                setattr(config.option, name, value)
        if self._orders.files is not None and (given := config.getoption("basetemp", None)):
            os.makedirs(given, exist_ok=True)  # pytest would empty it of the failed tests' files
            config.option.basetemp = tempfile.mkdtemp(prefix="restart-", dir=given)
        if self._orders.workerinput:
            vars(config).update(workerinput=self._orders.workerinput, workeroutput={})
        return (yield)

    @pytest.hookimpl(trylast=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        manager, orders = config.pluginmanager, self._orders
        if reporter := manager.get_plugin("terminalreporter"):
            manager.unregister(reporter)
            manager.register(_SilentReporter(reporter), "terminalreporter")
        plugins = [self.watch, self._collecting, self._collecting.inventory]
        plugins += [BrokenFixtures(orders.broken_fixtures)] if orders.broken_fixtures else []
        # pytest refuses to run if an argument names a test that it has not collected.
        if orders.files is not None and not any("::" in each for each in config.args):
            plugins.append(FinishedFiles(orders.files))
        for plugin in plugins:
            manager.register(plugin)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        faulthandler.enable(self._link.stacks)  # pytest has pointed it elsewhere

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        keys = self._collecting.inventory.keys(session)
        items = {key: item for item, key in keys.items()}
        self._link.send(self._collecting.summary(session, keys))
        self.coverage.save()
        while not self.watch.poison and (request := self._link.receive()):
            if request.is_early and self._has_failed:
                continue
            self._has_failed = self._was_reported = False
            if item := items.get(request.test):
                following = items.get(request.following) if request.following else None
                self._link.send(self._run(item, following, request))
            else:
                self._link.send(Finished(False, False))
            self._has_failed |= not self._was_reported
        self._link.begin(Activity("exit"))
        self.coverage.save()
        return True

    def _run(self, item: pytest.Item, following: pytest.Item | None, request: Run) -> Finished:
        error = self._take_steps(lambda step: step.before_body(request.run))
        self.watch.begin(item, request.is_watched)
        self.coverage.begin(item.nodeid)
        with _repeatable(item):
            item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
        self.coverage.save_if_due()
        session, memory = item.session, None
        if not (self._has_failed or self.watch.poison):
            error = error or self._take_steps(lambda s: s.after_body(request.run, request.measure))
        if request.measure and not self.watch.poison:
            memory = gpu.memory_in_use(real=True) if self.watch.contexts.is_started() else (0, 0)
        should_stop = not self.watch.poison and session.shouldstop
        self._has_failed |= bool(session.shouldfail or should_stop)
        return Finished(session.shouldfail, should_stop, memory, error)

    def _take_steps(self, take: Callable[[BodyStep], None]) -> str | None:
        try:
            for step in self._orders.steps:
                take(step)
        except gpu.DriverError as error:
            if self.watch.contexts.is_started():  # otherwise it found no context to work on
                return f"an instrument failed: {error!r}"
        except Exception as error:
            return f"an instrument failed: {error!r}"
        return None

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        data = self._config.hook.pytest_report_to_serializable(config=self._config, report=report)
        self._has_failed |= report.failed
        self._has_reported_failure |= report.failed
        self._was_reported = True
        self._link.send(Reported(data, self.watch.fault if report.failed else None))

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self._has_reported_failure |= report.failed

    def pytest_warning_recorded(
        self, warning_message: warnings.WarningMessage, when: str, nodeid: str
    ) -> None:
        if when == "runtest" or self._orders.files is None:
            it = warning_message
            about = (it.category.__name__, str(it.message), it.filename, it.lineno)
            self._link.send(Warned(*about, when, nodeid))

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        status = getattr(excinfo.value, "returncode", None)
        reason = str(excinfo.value) or excinfo.typename
        self._link.send(
            Stopped(reason, pytest.ExitCode.INTERRUPTED.value if status is None else int(status))
        )

    def pytest_internalerror(self, excrepr: object) -> bool:
        reason = f"an internal error in the tests' process:\n{excrepr}"
        self._link.send(Stopped(reason, pytest.ExitCode.INTERNAL_ERROR.value))
        return True

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_sessionfinish(self, exitstatus: int) -> Generator[None, object, object]:
        is_unexplained = (
            exitstatus == pytest.ExitCode.TESTS_FAILED and not self._has_reported_failure
        )
        self.status_before = 0 if is_unexplained else int(exitstatus)
        # Some projects leave with os._exit from here on, to avoid their framework's destructors.
        self._link.send(Ended(self.status_before, int(exitstatus), is_final=False))
        return (yield)
