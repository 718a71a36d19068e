"""The child's collection, told to the session's pytest as if it had collected the tests itself."""

from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from gpurepro._execution.suite.messages import POISONS_MARK, Collected, Test
from gpurepro._plugin.protect.diverting import diverted, for_reporting


class StandIn(pytest.Item):
    """For a test that only the child has imported."""

    test: Test

    def runtest(self) -> None:
        raise RuntimeError("a plugin ran this test outside the process of --gpurepro-protect")


class _Deselected(NamedTuple):
    nodeid: str


def announce(session: pytest.Session, collected: Collected) -> list[StandIn]:
    config, hook = session.config, session.config.hook
    paths: dict[str, Path] = {}
    by_file: dict[str, list[Any]] = defaultdict(list)

    def stand_in(fields: tuple[Any, ...]) -> StandIn:
        test = Test(*fields)
        path = paths.get(test.path) or paths.setdefault(test.path, Path(test.path))
        name = test.id.rpartition("::")[2]
        item = StandIn.from_parent(session, name=name, nodeid=test.id, path=path)
        item.test, vars(item)["location"] = test, test.location
        for group in test.groups:
            item.add_marker(pytest.mark.xdist_group(group))
        if test.may_poison:
            item.add_marker(POISONS_MARK)
        by_file[test.id.partition("::")[0]].append(item)
        return item

    items = list(map(stand_in, collected.tests))
    deselected = list(map(_Deselected, collected.deselected))
    for each in deselected:
        by_file[each.nodeid.partition("::")[0]].append(each)
    collected_file = for_reporting(config, "pytest_collectreport")
    for data in collected.reports:
        hook.pytest_collectreport(
            report=hook.pytest_report_from_serializable(config=config, data=data)
        )
    for file, found in by_file.items():
        collected_file(report=pytest.CollectReport(file, "passed", None, found))
    if deselected:
        for_reporting(config, "pytest_deselected")(items=deselected)
    session.items = list(items)
    for plugin in config.pluginmanager.get_plugins():
        # Older releases of xdist add the groups to the ids in this hook.
        is_xdist = type(plugin).__name__ == "WorkerInteractor"
        if is_xdist and (add_groups := getattr(plugin, "pytest_collection_modifyitems", None)):
            add_groups(session=session, config=config, items=session.items)
    with diverted(config, "pytest_report_collectionfinish", lambda **_: [collected.header]):
        for_reporting(config, "pytest_collection_finish")(session=session)
    session.testscollected = len(items)
    return items
