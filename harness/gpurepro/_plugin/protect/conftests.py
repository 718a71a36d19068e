"""Keeping the project's conftest.py out of the session, which only reports.

It usually imports the framework, and may start CUDA. The session imports it too, as xdist's
controller does, only if it has a say in the command line or in the reports.
"""

import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

_HAS_A_SAY = re.compile(
    rb"pytest_(plugins|terminal_summary|report_(header|teststatus|from_serializable)"
    rb"|runtest_log|html_|xdist_|configure_node|cmdline_main)"
    rb"|terminalreporter|addini|\.option\.\w+ *=[^=]|pluginmanager\.register|\bgpurepro\b|import \*"
)


def leave_out(config: pytest.Config, parser: pytest.Parser, arguments: list[str]) -> None:
    """Call it before pytest loads them."""
    known = config.known_args_namespace
    if known.pyargs or known.noconftest or parser.parse_known_and_unknown_args(arguments)[1]:
        return
    files = [path for path in _initial(config) if path.is_file()]
    if files and not any(_HAS_A_SAY.search(path.read_bytes()) for path in files):
        known.file_or_dir = [os.devnull]  # unlike --noconftest, this lets a collection load them
        config.pluginmanager.register(_LateStart(files))


def _initial(config: pytest.Config) -> Iterator[Path]:
    """At least those that pytest would load before it collects."""
    here = config.invocation_params.dir
    named = [
        here / str(each).partition("::")[0] for each in config.known_args_namespace.file_or_dir
    ]
    listed = (path for each in config.getini("testpaths") for path in _matches(config, each))
    for anchor in map(Path, map(os.path.abspath, (*named, *listed, here))):
        if os.path.exists(anchor):
            yield from (folder / "conftest.py" for folder in (anchor, *anchor.parents))
            yield from anchor.glob("test*/conftest.py")


def _matches(config: pytest.Config, pattern: str) -> Iterator[Path]:
    return map(Path, glob.iglob(os.path.join(config.rootpath, pattern), recursive=True))


class _LateStart:
    """Where there are cases, the session collects after all, and loads these files then."""

    def __init__(self, files: list[Path]) -> None:
        self._files = set(map(str, files))
        self._session: pytest.Session | None = None

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        self._session = session

    def pytest_plugin_registered(self, plugin: Any, manager: pytest.PytestPluginManager) -> None:
        if self._session and getattr(plugin, "__file__", None) in self._files:
            others = manager.get_plugins() - {plugin}
            manager.subset_hook_caller("pytest_sessionstart", others)(session=self._session)
