"""The pytest plugin. This part loads in every project, and does nothing until it meets a case.

PYTEST_DONT_REWRITE
"""

from typing import TYPE_CHECKING, Any

import pytest

from gpurepro._model.options import OPTIONS
from gpurepro._plugin.collection import CASES_PLUGIN, Collection

if TYPE_CHECKING:
    from gpurepro._plugin.hooks import Cases


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("gpurepro")
    for option in OPTIONS.values():
        form: dict[str, Any] = {"action": "store_true"}
        if option.metavar:
            form = {"metavar": option.metavar}
        text = option.help.replace("%", "%%")  # argparse takes the help for a format string
        group.addoption(f"--gpurepro-{option.flag}", default=None, help=text, **form)
    group.addoption("--gpurepro-only", action="store_true", help="Deselect tests that are no case.")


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
    # An xdist controller collects nothing, so it cannot wait to meet a case.
    asked = config.getoption("gpurepro_only") or config.getoption("gpurepro_baseline")
    if asked or config.pluginmanager.has_plugin("dsession"):
        cases_of(config)


@pytest.hookimpl(tryfirst=True)  # so that the cell's name comes first in the id
def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "__gpurepro_case__" in getattr(metafunc.function, "__dict__", ()):
        cases_of(metafunc.config).parametrize(metafunc)
