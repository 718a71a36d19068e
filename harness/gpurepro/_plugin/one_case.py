"""Handing one selected case to triage or export, in place of running its cells."""

import contextlib
import sys
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import pytest

from gpurepro._model.options import Settings, only_for
from gpurepro._model.problems import BadInput, Problem
from gpurepro._plugin import cases_of
from gpurepro._subjects.case import CaseSubject
from gpurepro._subjects.items import CellItem, cell_item

T = TypeVar("T")
# It gets the subject, the settings, and the number of selected cells that the subject leaves out.
Tool = Callable[[CaseSubject, Settings, int], T]


class OneCase(Generic[T]):
    """A plugin. The tool runs as the call of one item, so it has that item's fixtures."""

    def __init__(
        self, command: str, keyword: str | None, order: Callable[[CellItem], Any], tool: Tool[T]
    ) -> None:
        """The cell that comes first by `order` is the one that pytest sets up."""
        self._command, self._keyword, self._order, self._tool = command, keyword, order, tool
        self._cells: list[CellItem] = []
        self._stdout = sys.stdout
        self.results: list[T] = []
        self.failure: BaseException | None = None

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(
        self, config: pytest.Config, items: list[pytest.Item]
    ) -> None:
        cases_of(config).runs_cells = False
        try:
            if cells := list(filter(None, map(cell_item, items))):
                self._cells = sorted(_of_one_case(cells, self._keyword), key=self._order)
        except Problem as problem:
            self.failure = problem
        items[:] = [cell.item for cell in self._cells[:1]]
        if items and config.pluginmanager.has_plugin("timeout"):
            items[0].add_marker(pytest.mark.timeout(0), append=False)

    @pytest.hookimpl(tryfirst=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool:
        alike = [cell for cell in self._cells if cell.has_fixtures_of(self._cells[0])]
        try:
            settings = only_for(self._command, cases_of(pyfuncitem.config).settings)
            subject, others = CaseSubject(alike, settings), len(self._cells) - len(alike)
            with contextlib.redirect_stdout(self._stdout):
                self.results.append(self._tool(subject, settings, others))
        except (Exception, KeyboardInterrupt) as failure:
            self.failure = failure
        return True

    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> None:
        if call.when == "setup" and call.excinfo:
            self.failure = Problem(f"pytest did not set {item.nodeid} up: {call.excinfo.exconly()}")


def _of_one_case(cells: list[CellItem], keyword: str | None) -> list[CellItem]:
    """A case's exact name means that case, though -k also matches longer names."""
    words = (keyword or "").split()
    named = [cell for cell in cells if {cell.name, f"test_{cell.name}"}.intersection(words)]
    cells = named or cells
    functions = {cell.function_id: cell.item.originalname for cell in cells}
    if len(functions) > 1:
        names, more = ", ".join(list(functions.values())[:6]), ", ..." * (len(functions) > 6)
        raise BadInput(f"{len(functions)} cases are selected ({names}{more}); name one with -k")
    return [cell for cell in cells if cell.point.variant != "fixed"] or cells
