"""gpurepro list"""

import contextlib
import io
import json
from collections.abc import Sequence
from typing import Annotated, Any

import typer

from gpurepro._cli.run import Keyword, Paths
from gpurepro._model.problems import BadInput


def list_cases(
    paths: Paths = None,
    keyword: Keyword = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False,
) -> None:
    """List cases, with their faults and reports."""
    from gpurepro._reports.text import one_line

    what, cases = collect(paths or [], keyword)
    if as_json:
        return print(json.dumps(cases, indent=2))
    print(f"{len(cases)} {'case' if len(cases) == 1 else 'cases'} in {what}")
    width = max((len(case["case"]) for case in cases), default=0)
    for case in cases:
        expected = "; ".join(case["expected"]) or "no fault"
        expected = f"skipped: {case['skipped']}" if "skipped" in case else expected
        print(f"{case['case']:{width}} {case['cells']:4} cells  {one_line(expected)}")
        if case["source"]:
            print(f"{'':{width + 13}}{one_line(case['source'])}")


def collect(paths: Sequence[str], keyword: str | None) -> tuple[str, list[dict[str, Any]]]:
    from gpurepro._cli.pytest_session import run_pytest, select
    from gpurepro._results.selection import function_of
    from gpurepro._subjects.items import cell_item

    what, selection = select(paths, keyword)
    with contextlib.redirect_stdout(io.StringIO()):
        seen = run_pytest([*selection, "--collect-only", "-q"])
    if seen.status not in (0, 5):
        raise BadInput("pytest could not use these arguments, for the reason above")
    cases: dict[str, dict[str, Any]] = {}
    for cell in filter(None, map(cell_item, seen.items)):
        function = cell.function_id
        about = {
            "case": cell.name,
            "id": function,
            "source": cell.case.source,
            "fix": cell.case.fix,
        }
        case = cases.setdefault(function, {**about, "cells": 0, "expected": []})
        case["cells"] += 1
        faults = map(str, cell.terms.expectation.patterns)
        case["expected"] = list(dict.fromkeys([*case["expected"], *faults]))
    for row in seen.cases.selection.skipped if seen.cases else ():
        about = {"case": row.case, "id": function_of(row.id), "source": None, "fix": None}
        cases.setdefault(
            function_of(row.id), {**about, "cells": 0, "expected": [], "skipped": row.skip}
        )
    return what, list(cases.values())
