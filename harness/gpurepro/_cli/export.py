"""gpurepro export"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gpurepro._cli.run import Keyword, Paths, as_pytest_options, with_options

if TYPE_CHECKING:
    from gpurepro._model.options import Settings
    from gpurepro._subjects.case import CaseSubject
    from gpurepro._subjects.items import CellItem


@with_options("export")
def export(
    paths: Paths = None,
    keyword: Keyword = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A .py file, or a folder for one.")
    ] = None,
    check: Annotated[
        bool, typer.Option(help="Run the script here, and record its output in it.")
    ] = True,
    **options: Any,
) -> None:
    """Write one cell as a script that needs no gpurepro.

    Of several selected cells of a case, it takes the smallest that expects a fault.
    """
    from gpurepro._cli.pytest_session import with_one_case
    from gpurepro._plugin.one_case import OneCase
    from gpurepro._reports.text import printable
    from gpurepro._tools import export as tool
    from gpurepro._tools.export.script import NO_SETUP

    def write(subject: "CaseSubject", settings: "Settings", others: int) -> None:
        script, path, output = tool.export(subject, settings, out, check)
        if script.lacks_setup:
            print(NO_SETUP, file=sys.stderr)
        if (count := len(subject.points()) + others) > 1:
            print(f"Of {count} cells, chose {printable(script.plan.id)}", file=sys.stderr)
        print(printable(f"{output}\nWrote {path}"))

    plugin = OneCase("export", keyword, _smallest_faulty, write)
    with_one_case(paths or [], keyword, as_pytest_options(options), plugin)


def _smallest_faulty(cell: "CellItem") -> tuple[Any, ...]:
    from gpurepro._tools.triage.layouts import Layout

    expected = cell.terms.expectation
    return not expected.patterns, expected.intermittent, Layout.of(cell.point).size
