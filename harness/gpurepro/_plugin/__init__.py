"""The pytest plugin. This part loads in every project, and does nothing until it meets a case.

PYTEST_DONT_REWRITE
"""

import argparse
from typing import TYPE_CHECKING, Any

import pytest

from gpurepro._model.options import OPTIONS
from gpurepro._plugin.collection import CASES_PLUGIN, CHILD_PLUGIN, Collection
from gpurepro._plugin.own_imports import leave_unrewritten

if TYPE_CHECKING:
    from gpurepro._plugin.hooks import Cases

_RUN_NO_ORDINARY_TEST = (
    *("gpurepro_only", "collectonly", "setuponly", "setupplan"),
    *("showfixtures", "show_fixtures_per_test", "markers", "help"),
)
_INSTRUMENTS = [f"--gpurepro-{each.flag}" for each in OPTIONS.values() if each.is_instrument]


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("gpurepro")
    for option in OPTIONS.values():
        form: dict[str, Any] = {"action": "store_true"}
        if option.metavar:
            form = {"metavar": option.metavar}
        text = option.help.replace("%", "%%")  # argparse takes the help for a format string
        group.addoption(f"--gpurepro-{option.flag}", default=None, help=text, **form)
    group.addoption("--gpurepro-only", action="store_true", help="Deselect tests that are no case.")
    group.addoption(
        "--gpurepro-protect",
        action="store_true",
        help="Run ordinary tests in a child, which is replaced after a GPU fault, crash or hang.",
    )
    # For bisect: each trial of a protected test gets a child of its own.
    group.addoption("--gpurepro-isolate", action="store_true", help=argparse.SUPPRESS)
    group.addoption(
        "--gpurepro-leak-check",
        action="store_true",
        help="Fail a protected test that leaks device memory each time it is repeated.",
    )
    group.addoption(
        "--gpurepro-max-restarts",
        type=int,
        metavar="N",
        help="Replace that child after at most this many failed tests. Default: 50.",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> None:
    leave_unrewritten(early_config)
    if _is_protecting(early_config, early_config.known_args_namespace):
        from gpurepro._plugin.protect import conftests

        conftests.leave_out(early_config, parser, args)


def pytest_configure(config: pytest.Config) -> None:
    mark = "gpurepro_poisons: under --gpurepro-protect, this test may poison its CUDA context."
    config.addinivalue_line("markers", mark)


def _is_protecting(config: pytest.Config, options: object) -> bool:
    """Whether this pytest leaves its ordinary tests to a child."""
    given = vars(options)
    if not given.get("gpurepro_protect") or config.pluginmanager.has_plugin(CHILD_PLUGIN):
        return False
    return not any(map(given.get, _RUN_NO_ORDINARY_TEST))


def cases_of(config: pytest.Config) -> "Cases":
    """The rest of the plugin, registered on first use."""
    if not config.pluginmanager.has_plugin(CASES_PLUGIN):
        from gpurepro._plugin.hooks import Cases

        config.pluginmanager.register(Cases(config), CASES_PLUGIN)
    cases: Cases = config.pluginmanager.get_plugin(CASES_PLUGIN)  # type: ignore[assignment]
    return cases


def pytest_sessionstart(session: pytest.Session) -> None:
    config = session.config
    config.pluginmanager.register(Collection(config))
    if config.pluginmanager.has_plugin(CHILD_PLUGIN):
        return
    if config.getoption("gpurepro_leak_check") and not config.getoption("gpurepro_protect"):
        raise pytest.UsageError("gpurepro: --gpurepro-leak-check needs --gpurepro-protect")
    if _is_protecting(config, config.option):
        from gpurepro._plugin.protect.hooks import Protection

        config.pluginmanager.register(Protection(config, cases_of(config)))
    # An xdist controller collects nothing, so it cannot wait to meet a case.
    asked = config.getoption("gpurepro_only") or config.getoption("gpurepro_baseline")
    if asked or config.pluginmanager.has_plugin("dsession"):
        cases_of(config)


@pytest.hookimpl(tryfirst=True)  # so that the cell's name comes first in the id
def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "__gpurepro_case__" in getattr(metafunc.function, "__dict__", ()):
        cases_of(metafunc.config).parametrize(metafunc)


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    if config.getoption("gpurepro_protect"):
        return
    stats, cases = terminalreporter.stats, config.pluginmanager.get_plugin(CASES_PLUGIN)
    if failures := [*stats.get("failed", ()), *stats.get("error", ())]:
        from gpurepro._plugin.protect.hint import hint_for

        if line := hint_for(failures):
            terminalreporter.write_line(line, yellow=True)
    if stats.get("passed") and not getattr(cases, "results", None):
        for flag in filter(config.getoption, _INSTRUMENTS):
            line = f"gpurepro: {flag} did nothing, since ordinary tests need --gpurepro-protect."
            terminalreporter.write_line(line, yellow=True)
