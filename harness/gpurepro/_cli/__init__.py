"""The `gpurepro` command. Each command imports its machinery late, to keep --help quick."""

import sys

import typer

from gpurepro._cli import (
    bisect,
    doctor,
    explain,
    export,
    init,
    listing,
    new,
    nightly,
    run,
    streams,
    sweep,
    triage,
)
from gpurepro._model.problems import Problem

app = typer.Typer(
    help="Reproduce GPU faults beside their fixes, over GPUs, threads and processes.",
    epilog="Exit status: 0 as expected; 1 a finding; 2 bad usage or input; "
    "3 an error, an unfinished run, or no cell ran.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("run")(run.run)
app.command("list")(listing.list_cases)
app.command("new")(new.new)
app.command("sweep", cls=sweep.WithCommand)(sweep.sweep)
app.command("triage", cls=sweep.WithCommand)(triage.triage)
app.command("bisect", cls=sweep.WithCommand)(bisect.bisect)
app.command("explain")(explain.explain)
app.command("export")(export.export)
app.command("doctor")(doctor.doctor)
app.command("init")(init.init)
app.command("compare")(nightly.compare_runs)
app.command("merge")(nightly.merge_runs)
app.command("report")(nightly.report)


def main() -> None:
    with streams.guarded():
        _run_command()


def _run_command() -> None:
    try:
        app(prog_name="gpurepro")
    except Problem as problem:
        from gpurepro._model.secrets import without
        from gpurepro._reports.text import printable

        print(f"gpurepro: {printable(without((), str(problem)))}", file=sys.stderr)
        sys.exit(problem.exit_status)
    except Exception:  # Python's own status for this is 1, which would read as a finding
        sys.excepthook(*sys.exc_info())
        sys.exit(3)
