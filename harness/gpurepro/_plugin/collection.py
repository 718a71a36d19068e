"""What pytest did with each file. This loads in every project, so it only takes notes."""

import os
import re
from collections.abc import Generator, Iterator
from itertools import islice
from pathlib import Path

import pytest

CASES_PLUGIN = "gpurepro-cases"
CHILD_PLUGIN = "gpurepro-child"  # only in the child of --gpurepro-protect
_NOT_SOURCE = {"__pycache__", "node_modules", "site-packages", ".git", ".ipynb_checkpoints"}
# What marks a folder as an environment, another checkout or a run.
_FOREIGN = {"pyvenv.cfg", "conda-meta", ".git", "trials.jsonl"}
# How many folders and files of an ignored folder are looked at, until there is a sign of cases.
_GLANCE = 50
_IMPORTS_US = rb"\b(from|import) [\w., ]*\bgpurepro\b"


class Collection:
    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.offered: dict[Path, None] = {}  # Python files that pytest saw, in order
        self.ignored: dict[Path, None] = {}
        self.modules: dict[Path, pytest.Module] = {}  # those that pytest tried to import
        self.failed: set[Path] = set()
        self.skipped: dict[Path, str] = {}  # modules and folders, with the reason
        self._retrying = False

    @pytest.hookimpl(wrapper=True)
    def pytest_ignore_collect(self, collection_path: Path) -> Generator[None, object, object]:
        if ignored := (yield):
            self.ignored[collection_path] = None
        return ignored

    def pytest_collect_file(self, file_path: Path) -> None:
        if file_path.suffix == ".py":
            self.offered[file_path] = None

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if self._retrying:
            return report
        if isinstance(collector, pytest.Module):
            if type(collector).__name__ != "DoctestModule":
                self.modules[collector.path] = collector
            if not report.passed:
                report = self._retry_with_stand_ins(collector, report)
        if report.failed:
            self.failed.add(collector.path)
        elif report.skipped and isinstance(report.longrepr, tuple):
            self.skipped[collector.path] = report.longrepr[2].removeprefix("Skipped: ")
        return report

    def _retry_with_stand_ins(
        self, module: pytest.Module, report: pytest.CollectReport
    ) -> pytest.CollectReport:
        from gpurepro._plugin.absent_packages import collect_again

        self._retrying = True
        try:
            return collect_again(module, report)
        finally:
            self._retrying = False

    @pytest.hookimpl(wrapper=True, tryfirst=True)  # after every filter, and after the shards
    def pytest_collection_modifyitems(self) -> Generator[None]:
        yield
        if has_cases(self.config) or self._glimpses_us() or self._skipped_a_case():
            from gpurepro._plugin.lost_cases import account_for_cases

            account_for_cases(self)

    def _glimpses_us(self) -> bool:
        """Whether a file imports gpurepro or uses `@case`, though pytest found no case."""
        root = self.config.rootpath
        hidden = (islice(sources_under(path, root), _GLANCE) for path in self.ignored)
        for path in (*self.offered, *(path for paths in hidden for path in paths)):
            try:
                text = path.read_bytes()
            except OSError:  # such as a folder
                continue
            if (b"@case" in text and b"rank" in text) or (
                b"gpurepro" in text and re.search(_IMPORTS_US, text)
            ):
                return True
        return False

    def _skipped_a_case(self) -> bool:
        """Its `case` may come from a helper that lies outside the collected folders."""
        if not self.skipped:
            return False
        from gpurepro._plugin.case_text import CaseReader

        root = self.config.rootpath
        files = (file for path in self.skipped for file in sources_under(path, root))
        return any(map(CaseReader(root).cases, files))


def has_cases(config: pytest.Config) -> bool:
    return config.pluginmanager.has_plugin(CASES_PLUGIN)


def sources_under(path: Path, root: Path) -> Iterator[Path]:
    """The path, and the folders and Python files in it, except for copies that tools have made."""
    built = path.parent.name == "build" and path.name.partition(".")[0] in ("lib", "bdist")
    of_a_tool = path.name.startswith(".") and path.parent == root
    if built or of_a_tool or path.name in _NOT_SOURCE or path.suffix == ".egg":
        return
    if path.suffix == ".py":
        yield path
        return
    try:
        entries = sorted(os.scandir(path), key=lambda entry: entry.name)
    except OSError:
        return
    yield path
    if path == root or not _FOREIGN.intersection(entry.name for entry in entries):
        for entry in entries:
            if entry.name.endswith(".py") or entry.is_dir(follow_symlinks=False):
                yield from sources_under(Path(entry), root)
