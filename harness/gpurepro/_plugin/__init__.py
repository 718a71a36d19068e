"""The pytest plugin. This part loads in every project, and does nothing until it meets a case.

PYTEST_DONT_REWRITE
"""

import os
from collections.abc import Generator
from typing import TYPE_CHECKING, Any

import pytest

from gpurepro._options import OPTIONS

if TYPE_CHECKING:
    from gpurepro._plugin.session import Cases

_NAME = "gpurepro-cases"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("gpurepro")
    for option in OPTIONS:
        form: dict[str, Any] = {"action": "store_true"}
        if option.metavar:
            form = {"metavar": option.metavar}
        text = option.help.replace("%", "%%")  # argparse takes the help for a format string
        group.addoption(f"--gpurepro-{option.name}", default=None, help=text, **form)
    group.addoption("--gpurepro-only", action="store_true", help="Deselect tests that are no case.")


def cases_of(config: pytest.Config) -> "Cases":
    """The rest of the plugin, registered on first use."""
    if not config.pluginmanager.has_plugin(_NAME):
        from gpurepro._plugin.session import Cases

        config.pluginmanager.register(Cases(config), _NAME)
    cases: Cases = config.pluginmanager.get_plugin(_NAME)  # type: ignore[assignment]
    return cases


def pytest_sessionstart(session: pytest.Session) -> None:
    # An xdist controller collects nothing, so it cannot wait to meet a case.
    config = session.config
    asked = config.getoption("gpurepro_only") or config.getoption("gpurepro_baseline")
    if asked or config.pluginmanager.has_plugin("dsession"):
        cases_of(config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    if not (isinstance(collector, pytest.Module) and _mentions_us(collector.path)):
        return (yield)
    from gpurepro._plugin.absent_cupy import tolerated_for
    from gpurepro._plugin.lost_cases import lost_cases

    with tolerated_for(collector):
        report = yield
    if report.passed and (lost := "\n".join(lost_cases(collector))):
        return pytest.CollectReport(collector.nodeid, "failed", lost, [])
    return report


def _mentions_us(path: os.PathLike[str]) -> bool:
    try:
        with open(path, "rb") as file:
            text = file.read()
    except OSError:
        return False
    return b"from gpurepro import" in text or b"gpurepro.case" in text


@pytest.hookimpl(tryfirst=True)  # so that the cell's name comes first in the id
def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "__gpurepro_case__" in getattr(metafunc.function, "__dict__", ()):
        cases_of(metafunc.config).parametrize(metafunc)
