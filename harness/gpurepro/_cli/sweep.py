"""gpurepro sweep"""

import signal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from gpurepro._cli.run import with_options
from gpurepro._model.problems import BadInput

if TYPE_CHECKING:
    from gpurepro._machine.gpus import Machine
    from gpurepro._subjects.command import CommandSubject

Env = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=A,B", help="An axis over a variable; `unset` removes it."),
]
Param = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=A,B", help="An axis that fills {NAME}; 0..9 is a range."),
]
Ignore = Annotated[
    list[str] | None,
    typer.Option(metavar="ERROR", help="A status that the command prints and survives."),
]
FailOn = Annotated[
    str | None, typer.Option(metavar="REGEX", help="A line of output that is a wrong result.")
]
SameOutput = Annotated[
    str | None, typer.Option(metavar="REGEX", help="Output that must equal a plain trial's.")
]
Shared = Annotated[bool, typer.Option("--shared", help="Fold GPUs onto fewer, where needed.")]


class WithCommand(TyperCommand):
    """Keeps all that follows `--` apart, in `context.obj`; None where there is no `--`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.obj = args[args.index("--") + 1 :] if "--" in args else None
        ctx.allow_extra_args = True
        return super().parse_args(ctx, args[: args.index("--")] if "--" in args else args)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        pieces = super().collect_usage_pieces(ctx)
        return [*pieces, "[-- COMMAND...]" if len(pieces) > 1 else "-- COMMAND..."]


def command_from(
    argv: list[str],
    options: dict[str, Any],
    env: list[str] | None,
    ignore: list[str] | None,
    shared: bool,
    fail_on: str | None,
    same_output: str | None,
    param: list[str] | None,
) -> tuple["CommandSubject", "Machine"]:
    from gpurepro._execution.schedule.executor import find_machine
    from gpurepro._settings import read_settings
    from gpurepro._subjects.command import CommandSubject

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # a cancelled job keeps its reports
    # The project's settings describe its cases, so a command takes none of them.
    settings = read_settings(options, Path.cwd(), None)
    machine = find_machine(settings, settings.gpus != (0,))
    given = env or [], ignore or [], shared, fail_on, same_output, param or []
    return CommandSubject.of(argv, settings, machine, *given), machine


@with_options("sweep")
def sweep(
    context: typer.Context,
    env: Env = None,
    param: Param = None,
    ignore: Ignore = None,
    shared: Shared = False,
    fail_on: FailOn = None,
    same_output: SameOutput = None,
    journal_only: Annotated[bool, typer.Option("--journal-only", hidden=True)] = False,
    **options: Any,
) -> None:
    """Run any command over a matrix.

    {gpus}, {threads}, {rank} and each --param's {NAME} in the command are filled in. --processes N
    starts N copies, with torchrun's variables.
    """
    from gpurepro._model.secrets import hidden
    from gpurepro._reports import terminal
    from gpurepro._reports.matrix import entry
    from gpurepro._reports.views import write_views
    from gpurepro._results.opening import new_folder
    from gpurepro._results.run import status_of
    from gpurepro._tools import sweep as tool

    if context.args:
        raise BadInput(
            f"put -- before the command, as in: gpurepro sweep -- {hidden(context.args[0])}"
        )
    subject, machine = command_from(
        context.obj or [], options, env, ignore, shared, fail_on, same_output, param
    )
    folder = subject.settings.out or new_folder(Path.cwd())
    run = tool.sweep(
        subject, machine, folder, lambda cell: print(cell.plan.id, entry(cell), flush=True)
    )
    results = run.results()
    if journal_only:  # for bisect, whose short runs would spend half their time on reports
        raise typer.Exit(status_of(results))
    write_views(run, results)
    print("", *terminal.summary(results, str(folder).removeprefix(f"{Path.cwd()}/")), sep="\n")
    raise typer.Exit(status_of(results))
