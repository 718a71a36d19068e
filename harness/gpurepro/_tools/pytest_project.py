"""What pytest's configuration says in the current folder, read by pytest itself."""

import glob
import os
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import pytest

from gpurepro._model.problems import BadInput


@dataclass(frozen=True)
class PytestProject:
    root: Path
    testpaths: list[Path]  # those that exist
    has_timeout: bool  # for pytest-timeout


class _Read(Exception):
    """Ends pytest before it imports any of the project's code."""


class _Reader:
    def __init__(self) -> None:
        self.project: PytestProject | None = None

    def pytest_addoption(self, parser: pytest.Parser) -> None:
        parser.addini("timeout", "")

    @pytest.hookimpl(tryfirst=True)
    def pytest_load_initial_conftests(self, early_config: pytest.Config, args: list[str]) -> None:
        root = early_config.rootpath
        paths = [
            root / path
            for pattern in early_config.getini("testpaths")
            for path in sorted(glob.glob(pattern, root_dir=root, recursive=True))
        ]
        has_timeout = early_config.getini("timeout") != "" or any(
            each.partition("=")[0] == "--timeout" for each in args
        )
        self.project = PytestProject(root, paths, has_timeout)
        raise _Read


def read_project() -> PytestProject:
    reader = _Reader()
    with mock.patch.dict(os.environ, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_PLUGINS=""):
        try:
            pytest.main(["-s", "--assert=plain", "-o", "required_plugins="], plugins=[reader])
        except _Read:
            assert reader.project
            return reader.project
    raise BadInput("pytest could not read this project's configuration, for the reason above")
