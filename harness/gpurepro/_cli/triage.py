"""gpurepro triage"""

import json
import os
import re
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gpurepro._cli.run import Keyword, Paths, with_options
from gpurepro._cli.sweep import Env, Ignore, Shared, settings_from
from gpurepro._model.problems import BadInput

if TYPE_CHECKING:
    from gpurepro._plugin.items import CellItem
    from gpurepro._settings import Settings
    from gpurepro._tools.triage.subject import Subject

_FOR_CASES = ("device", "emulate", "seed", "no-peer-access", "preload", "startup-timeout")
_FOR_BOTH = ("out", "gpus", "threads", "processes", "trials", "rule-out", "timeout", "require-gpus")


@with_options(_FOR_BOTH + _FOR_CASES)
def triage(
    context: typer.Context,
    paths: Paths = None,
    keyword: Keyword = None,
    budget: Annotated[str, typer.Option(metavar="TIME", help="As in 90, 90s, 5m or 1h.")] = "5m",
    fault: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Chase only a fault with this in its name.")
    ] = None,
    env: Env = None,
    ignore: Ignore = None,
    shared: Shared = False,
    **options: Any,
) -> None:
    """Find a fault's smallest layout and likely cause.

    Writes triage.md and triage.json. The exit status is 0 if the fault showed, and 1 if not.
    """
    seconds = _seconds(budget)
    if context.obj is None:
        from gpurepro._cli.one_case import with_one_case

        if env or ignore or shared:
            raise BadInput("--env, --ignore and --shared are for a command, which goes after --")

        def use(cells: list["CellItem"], settings: "Settings") -> int:
            from gpurepro._plugin.planning import find_machine
            from gpurepro._plugin.subjects import subject_of

            return _run(subject_of(cells, settings, find_machine(cells, settings)), seconds, fault)

        raise typer.Exit(with_one_case(paths or [], keyword, options, _likeliest_first, use))

    from gpurepro._subjects.command import Sweep
    from gpurepro._tools.triage.command import command_subject

    given = [name for name in _FOR_CASES if options[name.replace("-", "_")] is not None]
    if paths or keyword or given:
        extra = f"--{given[0]}" if given else "a path or -k"
        raise BadInput(f"{extra} is for a case, and cannot be combined with a command")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sweep = Sweep.of(context.obj, settings_from(options), env or [], ignore or [], shared)
    raise typer.Exit(_run(command_subject(sweep), seconds, fault))


def _seconds(text: str) -> float:
    from gpurepro._model.case import seconds

    found = re.fullmatch(r"(\d+\.?\d*|\.\d+) ?(s|m|min|h|)", text.strip())
    if not found:
        raise BadInput(f"--budget must be a time, as in 90, 90s, 5m or 1h, not {text!r}")
    return seconds("--budget", float(found[1]) * {"m": 60, "min": 60, "h": 3600}.get(found[2], 1))


def _likeliest_first(cells: list["CellItem"], settings: "Settings") -> list["CellItem"]:
    from gpurepro._tools.triage.subject import Layout

    def promise(cell: "CellItem") -> tuple[Any, ...]:
        expected = cell.cell.expectation
        return bool(expected.patterns), not expected.intermittent, Layout.of(cell.cell.cell).size

    return sorted(cells, key=promise, reverse=True)


def _run(subject: "Subject", seconds: float, only: str | None) -> int:
    from gpurepro._cli.similar import cases_with
    from gpurepro._reports.text import printable
    from gpurepro._reports.views import write_views
    from gpurepro._results import writer
    from gpurepro._results.opening import new_folder
    from gpurepro._results.run import Run
    from gpurepro._tools.triage import page
    from gpurepro._tools.triage.budget import Budget
    from gpurepro._tools.triage.steps import investigate
    from gpurepro._tools.triage.summary import summarise

    folder = subject.settings.out or new_folder(Path.cwd())
    if taken := [name for name in ("triage.md", "triage.json") if os.path.lexists(folder / name)]:
        raise BadInput(f"--out {folder} already holds {taken[0]}; choose another folder")
    budget = Budget(subject, folder, seconds)
    try:
        findings = investigate(
            subject, budget, only, lambda text: print(printable(text), file=sys.stderr)
        )
    finally:
        budget.close()
    summary = summarise(subject, budget, findings, cases_with)
    text = page.render(summary)
    writer.write_whole(folder / "triage.json", json.dumps(summary, indent=1) + "\n")
    writer.write_whole(folder / "triage.md", text)
    run = Run(folder)
    write_views(run, run.results())
    written = str(folder / "triage.md").removeprefix(f"{Path.cwd()}/")
    print(f"\n{text}\nWritten to {printable(written)}")
    if budget.interrupted or (budget.errors and not summary["reproduced"]):
        return 3
    return 0 if summary["reproduced"] else 1
