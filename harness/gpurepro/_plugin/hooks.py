"""The hooks of a session that has cases."""

import os
import shutil
import tempfile
from collections.abc import Generator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import pytest

from gpurepro._catalogue import is_bundled
from gpurepro._execution.measuring import SessionCoverage
from gpurepro._machine.versions import is_installed, specifiers
from gpurepro._model.case import Case, cells_of
from gpurepro._model.declared import Origin
from gpurepro._model.observed import Trial
from gpurepro._model.options import OPTIONS, Settings
from gpurepro._model.problems import BadInput, Problem
from gpurepro._plugin.collection import CHILD_PLUGIN
from gpurepro._plugin.selection import Selection
from gpurepro._reports import changes, failures, terminal
from gpurepro._reports.attention import notices
from gpurepro._reports.matrix import totals
from gpurepro._reports.text import printable
from gpurepro._reports.views import write_views
from gpurepro._results.changes import Comparison, store
from gpurepro._results.compare import compare, read_baseline
from gpurepro._results.opening import new_folder
from gpurepro._results.run import CellResult, Run
from gpurepro._results.writer import append_trial, refuse_if_used
from gpurepro._settings import read_settings
from gpurepro._subjects.items import COVERAGE, SETUP_PLUGIN, cell_item, is_placeholder
from gpurepro._subjects.suite import is_ordinary

if TYPE_CHECKING:
    from gpurepro._plugin.running import CellRunner
    from gpurepro._session import Session

_JUDGED = pytest.StashKey[str]()  # the phase of an item whose result is in the run folder already


class Cases:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._runner: CellRunner | None = None
        # Triage and export take a case over, and a protected suite's child leaves it to its parent.
        self.runs_cells = not config.pluginmanager.has_plugin(CHILD_PLUGIN)
        self._from_controller: dict[str, str] | None = getattr(config, "workerinput", None)
        self._meeting_place: Path | None = None  # on an xdist controller
        self._anything_ran = False
        self.problem: Problem | None = None
        self.results: list[CellResult] = []
        self.comparison: Comparison | None = None
        self._notices: list[str] = []
        self.collected: set[Origin] = set()
        self.base_classes: set[type] = set()  # of collected classes
        self.selection = Selection(config, lambda: self.settings)
        config.pluginmanager.register(self.selection)

    @cached_property
    def settings(self) -> Settings:
        config = self._config
        given = {name: config.getoption(f"gpurepro_{name}") for name in OPTIONS}
        return read_settings(given, config.invocation_params.dir, config.rootpath)

    @cached_property
    def folder(self) -> Path:
        if self._from_controller:
            return Path(self._from_controller["gpurepro_folder"])
        home = self._config.rootpath
        if is_bundled(home) or not os.access(home, os.W_OK):
            home = self._config.invocation_params.dir
        return self.settings.out or new_folder(home)

    # Collection

    def parametrize(self, metafunc: pytest.Metafunc) -> None:
        spec: Case = metafunc.function.__gpurepro_case__
        self.collected.add(spec.origin)
        self.base_classes.update(getattr(metafunc.cls, "__mro__", ())[1:])
        try:
            flags = (self.settings.gpus, self.settings.threads, self.settings.processes)
            cells = cells_of(spec, spec.axes.replaced(*flags))
            specifiers(spec.affected)
            if not cells and not any(flags):
                raise BadInput("where= leaves no cell")
        except BadInput as problem:
            message = f"{metafunc.function.__name__}: {problem}"
        else:
            names = ["rank"] if spec.faulty is None else ["rank", "fixed"]
            values = [(cell, cell.point.variant == "fixed")[: len(names)] for cell in cells]
            return metafunc.parametrize(names, values, ids=[cell.point.name for cell in cells])
        pytest.fail(message, pytrace=False)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        only = self._config.getoption("gpurepro_only")
        unwanted = {i for i in items if is_placeholder(i) or (only and not cell_item(i))}
        if unwanted:
            self._config.hook.pytest_deselected(items=list(unwanted))
            items[:] = [item for item in items if item not in unwanted]

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        cells = [cell for cell in map(cell_item, session.items) if cell]
        for cell in cells:
            if own := cell.params_as_arguments:  # so that pytest looks for no such fixture
                cell.item.fixturenames = [n for n in cell.item.fixturenames if n not in own]
        if cells and not self._config.pluginmanager.has_plugin(SETUP_PLUGIN):
            from gpurepro._plugin.setup_changes import SetupChanges

            self._config.pluginmanager.register(SetupChanges(session, cells), SETUP_PLUGIN)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        if self._meeting_place is None:
            try:
                if not self.settings.resume:
                    refuse_if_used(self.folder)
                if self.settings.scheduler:
                    raise BadInput("--scheduler spreads the cells itself; leave out -n")
                if self.settings.inline:
                    raise BadInput("--inline runs in pytest's own process; leave out -n")
            except BadInput as problem:
                self.problem = problem
                raise pytest.UsageError(f"gpurepro: {problem}") from None
            self._meeting_place = Path(tempfile.mkdtemp(prefix="gpurepro-"))
        node.workerinput["gpurepro_folder"] = str(self.folder)
        node.workerinput["gpurepro_meeting_place"] = str(self._meeting_place)

    # Running

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        option = self._config.option
        cells = (
            [cell for cell in map(cell_item, session.items) if cell]
            if not self._meeting_place
            else []
        )
        uncollected = session.testsfailed and not option.continue_on_collection_errors
        if self._from_controller and self.selection.ordinary:  # xdist goes on regardless
            uncollected = False
        has_rows = (
            cells
            or self.selection.ordinary
            or (self.selection.skipped and not self.settings.inline)
        )
        if (
            not (has_rows and self.runs_cells)
            or option.collectonly
            or option.setuponly
            or uncollected
        ):
            return (yield)
        from gpurepro._plugin.running import CellRunner

        shared = self._from_controller and Path(self._from_controller["gpurepro_meeting_place"])
        try:
            place = (self.folder, shared or None)
            self._runner = CellRunner(session, cells, self.settings, *place, self.selection)
        except Problem as problem:
            self.problem = problem
            if not self._from_controller:  # an xdist worker can speak only through its items
                self.give_up(problem)
            return (yield)
        if hasattr(self._config.hook, "pytest_timeout_set_timer"):
            for cell in cells:  # the supervisor owns the deadline; this is only a backstop
                backstop = 0 if self.settings.inline else self._runner.patience(cell.id)
                cell.item.add_marker(pytest.mark.timeout(backstop), append=False)
        try:
            return (yield)
        finally:
            self._runner.session.close()

    @pytest.hookimpl(wrapper=True, trylast=True, specname="pytest_runtestloop")
    def pytest_runtestloop_measured(self) -> Generator[None, object, object]:
        """It is innermost, since pytest-cov reports as soon as the loop has ended."""
        # A Dask worker cannot write to this machine, and --inline is measured already.
        if (
            not (self._runner and self._runner.cells)
            or self.settings.scheduler
            or self.settings.inline
        ):
            return (yield)
        coverage = SessionCoverage(by_test=False)
        self._config.stash[COVERAGE] = coverage.arguments
        try:
            return (yield)
        finally:
            coverage.gather()

    def session(self) -> "Session":
        """For the tests of --gpurepro-protect, which share the cells' run."""
        if self._runner is None:
            raise self.problem or Problem("this test was not planned")
        return self._runner.session

    def note_incident(self, kind: str, message: str) -> None:
        assert self._runner
        self._runner.note_incident(kind, message)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        """A cell that lacks a package is skipped before its fixtures can miss that package too."""
        cell = self._runner and self._runner.cells.get(item.nodeid)
        if self._runner and cell and cell.requires:
            why = self._runner.session.run.plan[cell.id].skip
            if why and not all(map(is_installed, cell.requires)):
                item.stash[_JUDGED] = "setup"
                pytest.skip(printable(why))

    @pytest.hookimpl(tryfirst=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool | None:
        __tracebackhide__ = True
        if not (self.runs_cells and (cell := cell_item(pyfuncitem))):
            return None
        if self.problem or self._runner is None:
            pytest.fail(f"gpurepro: {self.problem or 'this cell was not planned'}", pytrace=False)
        try:
            result = self._runner.result(cell)
        except Problem as problem:
            self.give_up(problem)
        pyfuncitem.stash[_JUDGED] = "call"
        pyfuncitem.user_properties += [("verdict", result.verdict), ("device", result.plan.device)]
        inline_error = getattr(self._runner.session.executor, "first_error", None)
        if inline_error and result.fault and self._config.getoption("usepdb"):
            raise inline_error
        if result.verdict == "skipped":
            pytest.skip(printable(result.reason))
        known = result.verdict == "reproduced" and result.plan.expectation.known
        if known or result.verdict == "inconclusive":
            pytest.xfail(failures.headline(result))
        if result.verdict not in ("pass", "reproduced"):
            pytest.fail(f"{failures.headline(result)}\nrerun: {result.plan.rerun}", pytrace=False)
        return True

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        """Marks, fixtures and the backstop can end a cell too, and the journal must say so."""
        report = yield
        judged = call.when == item.stash.get(_JUDGED, None)
        if self._runner and item.nodeid in self._runner.cells and call.excinfo and not judged:
            why = call.excinfo.value
            if isinstance(why, pytest.skip.Exception | pytest.xfail.Exception):
                trial = Trial(skipped=str(why) or "skipped by pytest")
            else:
                trial = Trial(error=f"pytest's {call.when} failed: {type(why).__name__}: {why}")
            try:
                self._runner.note(item.nodeid, trial)
            except Problem as problem:
                self.problem = problem
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" and (not report.skipped or hasattr(report, "wasxfail")):
            self._anything_ran = True

    @pytest.hookimpl(optionalhook=True)
    def pytest_handlecrashitem(self, crashitem: str) -> None:
        opened = self._meeting_place and (self._meeting_place / "opened").exists()
        if opened and crashitem in Run(self.folder).plan:
            append_trial(self.folder, crashitem, None, Trial(error="its xdist worker crashed"))

    def pytest_keyboard_interrupt(self) -> None:
        if self._meeting_place:
            (self._meeting_place / "interrupted").touch()

    def give_up(self, problem: Problem) -> NoReturn:
        self.problem = problem
        if self._from_controller:
            pytest.fail(f"gpurepro: {problem}", pytrace=False)
        status = pytest.ExitCode.USAGE_ERROR if isinstance(problem, BadInput) else 3
        pytest.exit(f"gpurepro: {problem}", returncode=status)

    # Reporting

    @pytest.hookimpl(trylast=True)  # once xdist has stopped its workers
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        opened = self._runner is not None and not self._from_controller
        if self._meeting_place:
            opened = (self._meeting_place / "opened").exists()
            shutil.rmtree(self._meeting_place, ignore_errors=True)
        if not opened:
            return self._miss_the_baseline(session)
        try:
            run = Run(self.folder)
            self.results = run.results()
            self._notices = notices(run, self.results)
            try:
                if self.settings.baseline:
                    self.comparison = compare(read_baseline(self.settings.baseline, None), run)
                    store(run.folder, self.comparison)
            finally:
                write_views(run, self.results)
        except Problem as problem:
            self.problem = self.problem or problem
        if session.exitstatus == pytest.ExitCode.OK:
            # An xfail mark can hide these from pytest, but only known= excuses a failure.
            bad = any(r.verdict == "not_run" or failures.needs_attention(r) for r in self.results)
            if self.problem or bad or (self.comparison and self.comparison.fails):
                session.exitstatus = pytest.ExitCode.TESTS_FAILED
            elif not (self._anything_ran or self._config.getoption("gpurepro_protect")):
                session.exitstatus = pytest.ExitCode.NO_TESTS_COLLECTED

    def _miss_the_baseline(self, session: pytest.Session) -> None:
        """With every case gone, a project's other tests would make the session green."""
        option = self._config.option
        is_part = self._from_controller or self._config.pluginmanager.has_plugin(CHILD_PLUGIN)
        running = not (option.collectonly or option.setuponly or is_part)
        if option.gpurepro_baseline and running and session.exitstatus == pytest.ExitCode.OK:
            self._notices = ["gpurepro: there is a baseline, but no cell ran to compare with it"]
            session.exitstatus = pytest.ExitCode.NO_TESTS_COLLECTED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self.results:
            terminalreporter.section("gpurepro")
            here = f"{self._config.invocation_params.dir}/"
            folder = str(self.folder).removeprefix(here)
            # pytest has shown the ordinary tests itself.
            cells = [result for result in self.results if not is_ordinary(result.plan)]
            lines = list(terminal.summary(cells, folder)) if cells else []
            if len(cells) < len(self.results):
                lines[-1:] = [
                    f"all tests: {totals(self.results)}",
                    f"run folder: {printable(folder)}",
                ]
            for line in lines:
                terminalreporter.write_line(line)
            if self.problem:
                terminalreporter.write_line(f"gpurepro: {self.problem}", red=True)
        for line in changes.lines(self._notices, self.comparison):
            terminalreporter.write_line(line)
