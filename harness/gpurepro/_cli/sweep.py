"""gpurepro sweep"""

import signal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from gpurepro._cli.run import with_options
from gpurepro._model.problems import BadInput

if TYPE_CHECKING:
    from gpurepro._settings import Settings

Env = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=A,B", help="An axis over a variable; `unset` removes it."),
]
Ignore = Annotated[
    list[str] | None,
    typer.Option(metavar="ERROR", help="A status that the command prints and survives."),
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


def settings_from(options: dict[str, Any]) -> "Settings":
    """The project's settings describe its cases, so a command takes none of them."""
    from gpurepro._settings import read_settings

    given = {name.replace("_", "-"): value for name, value in options.items()}
    return read_settings(given, Path.cwd(), None)


@with_options(
    "out gpus threads processes trials rule-out sanitizer timeout jobs require-gpus".split()  # noqa: SIM905
)
def sweep(
    context: typer.Context,
    env: Env = None,
    ignore: Ignore = None,
    shared: Shared = False,
    **options: Any,
) -> None:
    """Run any command over a matrix.

    {gpus}, {threads} and {rank} in the command are filled in. --processes N starts N copies, with
    torchrun's variables.
    """
    from gpurepro._model.secrets import hidden
    from gpurepro._model.verdict import exit_status
    from gpurepro._reports import terminal
    from gpurepro._reports.matrix import entry
    from gpurepro._reports.views import write_views
    from gpurepro._results.opening import new_folder
    from gpurepro._subjects.command import Sweep, run_sweep

    if context.args:
        raise BadInput(
            f"put -- before the command, as in: gpurepro sweep -- {hidden(context.args[0])}"
        )
    settings = settings_from(options)
    matrix = Sweep.of(context.obj or [], settings, env or [], ignore or [], shared)
    folder = settings.out or new_folder(Path.cwd())
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # a cancelled job keeps its reports
    run = run_sweep(matrix, folder, lambda cell: print(cell.plan.id, entry(cell), flush=True))
    results = run.results()
    write_views(run, results)
    print("", *terminal.summary(results, str(folder).removeprefix(f"{Path.cwd()}/")), sep="\n")
    raise typer.Exit(exit_status(result.verdict for result in results))
