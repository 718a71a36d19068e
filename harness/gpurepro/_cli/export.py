"""gpurepro export"""

import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gpurepro._cli.run import Keyword, Paths, with_options
from gpurepro._model.problems import BadInput

if TYPE_CHECKING:
    from gpurepro._plugin.items import CellItem
    from gpurepro._settings import Settings


@with_options(("gpus", "threads", "processes", "trials", "timeout"))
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
    from gpurepro._cli.one_case import with_one_case

    def use(cells: list["CellItem"], settings: "Settings") -> None:
        _export(cells, settings, out, check)

    with_one_case(paths or [], keyword, options, _smallest_first, use)


def _smallest_first(cells: list["CellItem"], settings: "Settings") -> list["CellItem"]:
    from gpurepro._tools.triage.subject import Layout

    def order(cell: "CellItem") -> tuple[Any, ...]:
        expected = cell.cell.expectation
        return not expected.patterns, expected.intermittent, Layout.of(cell.cell.cell).size

    return sorted(cells, key=order)


def _export(cells: list["CellItem"], settings: "Settings", out: Path | None, check: bool) -> None:
    import pickle
    from dataclasses import replace

    from gpurepro._machine.environment import describe
    from gpurepro._plugin import planning
    from gpurepro._plugin.subjects import job_of
    from gpurepro._reports.environment import environment_lines
    from gpurepro._reports.text import printable
    from gpurepro._results.writer import writing
    from gpurepro._tools.export.checking import output_here
    from gpurepro._tools.export.script import NO_SETUP, Script

    cell, path = cells[0], out or Path()
    if path.suffix != ".py":
        path /= f"repro_{re.sub(r'[^A-Za-z0-9_]', '_', cell.name)}.py"
    if os.path.lexists(path):
        raise BadInput(f"{path} already exists; choose another file with --out")
    settings = replace(settings, device="auto", emulate=False, require_gpus=0, sanitizer=None)
    machine = planning.find_machine([cell], settings)
    placement = planning.placement_of(cell, machine, settings)
    plan = planning.plan_of(cell, placement, machine, settings)
    job = job_of(cell, plan, settings)
    params, arguments = pickle.loads(job.body.arguments)
    script = Script(plan, job, params, arguments, may_share=cell.case.shared)
    environment = environment_lines(describe(machine, Path(job.root)))

    why_not = placement.skip or placement.error or (None if check else "--no-check was given")
    output = f"Expected: {script.expected}\n(not run when exported: {str(why_not).split(';')[0]})"
    if not why_not:
        output = output_here(script, script.text(environment, ""), plan, job, machine)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "x", encoding="utf-8") as file:
            file.write(script.text(environment, output))
    if script.lacks_setup:
        print(NO_SETUP, file=sys.stderr)
    if len(cells) > 1:
        print(f"Of {len(cells)} cells, chose {printable(plan.id)}", file=sys.stderr)
    print(printable(f"{output}\nWrote {path}"))
