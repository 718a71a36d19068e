"""Driving pytest from the command line, on the user's cases or on the bundled catalogue."""

import contextlib
import gc
import io
import os
import signal
import sys
import traceback
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import pytest

from gpurepro import _catalogue
from gpurepro._model.problems import BadInput
from gpurepro._plugin import cases_of
from gpurepro._reports.text import printable

if TYPE_CHECKING:
    from gpurepro._plugin.hooks import Cases
    from gpurepro._plugin.one_case import OneCase
    from gpurepro._tools.triage import Request, Result

T = TypeVar("T")


class Observer:
    """What a command needs to know once pytest has returned."""

    def __init__(self) -> None:
        self.cases: Cases | None = None
        self.items: list[pytest.Item] = []
        self.mistakes: list[str] = []
        self.status = 0
        self._lines: dict[str, str] = {}

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_load_initial_conftests(self) -> Generator[None, object, object]:
        """pytest would crash on a conftest.py that skips. It loads it again with its folder."""
        try:
            return (yield)
        except pytest.skip.Exception:
            return []

    def pytest_configure(self, config: pytest.Config) -> None:
        self.cases = cases_of(config)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            place = report.nodeid + self._lines.get(report.nodeid, "")
            self.mistakes.append(f"{place}:\n{report.longreprtext}")

    def pytest_exception_interact(self, node: pytest.Collector, call: pytest.CallInfo[Any]) -> None:
        frames = traceback.extract_tb(call.excinfo.tb) if call.excinfo else []
        for frame in frames:
            if frame.filename == str(node.path):
                self._lines[node.nodeid] = f", line {frame.lineno} ({frame.line})"

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self.items = session.items

    def pytest_unconfigure(self) -> None:
        """pytest and Python would each search the whole heap again, several times."""
        gc.collect()
        gc.freeze()


def select(paths: Sequence[str], keyword: str | None) -> tuple[str, list[str]]:
    """What will run, in words, and the pytest arguments that select it."""
    filters = [] if keyword is None else ["-k", keyword]
    files = [path.partition("::")[0] for path in paths]
    if not paths:
        paths = files = _own_cases()
    if paths and all(map(os.path.exists, files)):
        # pytest would take a leading "-" for an option, and a leading "@" for a file of them.
        safe = [f"./{path}" if path.startswith(("-", "@")) else path for path in paths]
        return printable(", ".join(paths)), [*safe, *filters]

    root = _catalogue.root()
    for file in files:
        if not (file.startswith("cases") and (root / file).exists()):
            raise BadInput(f"there is no {next(f for f in files if not os.path.exists(f))}")
    configuration = Path(_catalogue.__file__).with_name("pytest.ini")
    sys.path.insert(0, str(root))
    arguments = [f"{root}/{path}" for path in paths or ["cases"]]
    arguments += ["-c", str(configuration), f"--rootdir={root}", f"--confcutdir={root}/cases"]
    return "the bundled catalogue", [*arguments, "--gpurepro-emulate", *filters]


def _own_cases() -> list[str]:
    """./cases, or else the project's `testpaths` if they hold a case."""
    if os.path.isdir("cases"):
        return ["cases"]
    from gpurepro._plugin.case_text import CaseReader
    from gpurepro._tools.pytest_project import read_project

    project = read_project()
    reader, paths = CaseReader(project.root), project.testpaths
    files = (file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path]))
    return list(map(os.path.relpath, paths)) if any(map(reader.cases, files)) else []


def run_pytest(arguments: Sequence[str], *plugins: object) -> Observer:
    """Raises BadInput for whatever kept the cases from being collected."""
    observer = Observer()
    if os.getcwd() not in sys.path:  # as `python -m` has it, so both spellings find the same code
        sys.path.append(os.getcwd())
    ours = ["-p", "gpurepro", "--gpurepro-only", "-o", f"cache_dir={_cache()}"]
    # A cancelled CI job then still gets its reports.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        observer.status = pytest.main([*ours, *arguments], plugins=[observer, *plugins])
    finally:
        signal.signal(signal.SIGTERM, previous)
    if observer.mistakes:
        raise BadInput("a case could not be collected\n" + "\n".join(observer.mistakes))
    return observer


def with_one_case(
    paths: Sequence[str], keyword: str | None, flags: Sequence[str], plugin: "OneCase[T]"
) -> T:
    """What the plugin's tool returns for the selected case."""
    with contextlib.redirect_stdout(io.StringIO()):
        seen = run_pytest([*select(paths, keyword)[1], *flags, "-s"], plugin)
    if plugin.failure:
        raise plugin.failure
    if seen.status == 4:
        raise BadInput("pytest could not use these arguments, for the reason above")
    if not plugin.results:
        raise BadInput("no cell was selected; `gpurepro list` shows the cases")
    return plugin.results[0]


def with_one_test(
    paths: Sequence[str], keyword: str | None, options: dict[str, Any], request: "Request"
) -> "Result | None":
    """The triage of the ordinary test that is named, if one is."""
    from gpurepro._plugin.case_text import CaseReader

    file, separator, name = paths[0].partition("::") if len(paths) == 1 else ("", "", "")
    if not (separator and keyword is None and os.path.isfile(file)):
        return None
    cases = CaseReader(Path.cwd()).cases(Path(file).absolute())
    if name.partition("[")[0] in {case.name for case in cases}:  # which spares a collection
        return None
    from gpurepro._tools.triage.ordinary import triage_test

    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return triage_test(os.path.abspath(file) + separator + name, options, _cache(), request)
    finally:
        signal.signal(signal.SIGTERM, previous)


def _cache() -> str:
    home = os.path.expanduser(os.environ.get("XDG_CACHE_HOME") or "~/.cache")
    return os.path.join(os.path.realpath(home), "gpurepro", "pytest")
