"""In the child: collecting the tests, and finding a fault at import."""

import atexit
import os
from collections.abc import Generator

import pytest

from gpurepro._execution.suite.link import Link
from gpurepro._execution.suite.messages import (
    POISONS_MARK,
    Activity,
    Collected,
    Key,
    Orders,
    Test,
    keys_of,
)
from gpurepro._execution.suite.watch import Watch


class Inventory:
    """A pytest plugin. It knows every test by a key that is the same in each process."""

    def __init__(self, broken_modules: dict[str, str]) -> None:
        self._broken = broken_modules
        self._collected: list[pytest.Item] = []

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> pytest.CollectReport | None:
        reason = self._broken.get(collector.nodeid)
        return pytest.CollectReport(collector.nodeid, "failed", reason, []) if reason else None

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        self._collected.append(item)

    def keys(self, session: pytest.Session) -> dict[pytest.Item, Key]:
        """Of the deselected tests too. Ask after the hooks that may add or rename tests."""
        items = list(dict.fromkeys([*self._collected, *session.items]))
        return dict(zip(items, keys_of(item.nodeid for item in items), strict=True))


class Collecting:
    """A pytest plugin."""

    def __init__(self, link: Link, orders: Orders, watch: Watch) -> None:
        self._link, self._orders, self._watch = link, orders, watch
        self.inventory = Inventory(orders.broken_modules)
        self._deselected: list[pytest.Item] = []
        self._reports: list[pytest.CollectReport] = []

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection(self) -> Generator[None, object, object]:
        self._leave_if_poisoned()
        self._link.begin(Activity("collect"))
        result = yield
        self._leave_if_poisoned()
        return result

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        with self._link.doing(Activity("collect", collector.nodeid)):
            report = yield
            self._leave_if_poisoned()
        return report

    def _leave_if_poisoned(self) -> None:
        self._watch.check()
        if self._watch.poison:
            leave_at_once()

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self._reports.append(report)

    def pytest_deselected(self, items: list[pytest.Item]) -> None:
        self._deselected += items

    def summary(self, session: pytest.Session, keys: dict[pytest.Item, Key]) -> Collected:
        if self._orders.files is not None:  # the session has heard it all before
            return Collected([], [], [], [], False)
        config, hook = session.config, session.config.hook

        def describe(item: pytest.Item) -> Test:
            marks = item.iter_markers("xdist_group") if self._orders.workerinput else ()
            groups = [str(m.args[0] if m.args else m.kwargs.get("name", "default")) for m in marks]
            key = keys.get(item, (item.nodeid, 0))
            is_case = hasattr(getattr(item, "function", None), "__gpurepro_case__")
            may_poison = item.get_closest_marker(POISONS_MARK) is not None
            return Test(
                key, item.nodeid, str(item.path), item.location, groups, may_poison, is_case
            )

        said = hook.pytest_report_collectionfinish(
            config=config, start_path=session.startpath, items=session.items
        )
        return Collected(
            [tuple(describe(item)) for item in session.items],
            [item.nodeid for item in self._deselected],
            [hook.pytest_report_to_serializable(config=config, report=r) for r in self._reports],
            [line for each in said[::-1] for line in ([each] if isinstance(each, str) else each)],
            config.pluginmanager.has_plugin("gpurepro-cases"),
            str(config.rootpath),
        )


class FinishedFiles:
    """A pytest plugin for a restart. It imports a file whose tests have all run, since later
    files may depend on that, but saves the time of collecting them."""

    def __init__(self, unfinished: frozenset[str]) -> None:
        self._unfinished = unfinished

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, collector: pytest.Collector) -> list[pytest.Item] | None:
        return None if str(collector.path) in self._unfinished else []


def leave_at_once() -> None:
    """After a sticky error, a framework's destructors may abort or hang."""
    atexit._run_exitfuncs()
    os._exit(0)
