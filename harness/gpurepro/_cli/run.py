"""gpurepro run"""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from gpurepro._model.options import options_of
from gpurepro._model.problems import BadInput, Problem

Command = TypeVar("Command", bound=Callable[..., None])

Paths = Annotated[
    list[str] | None,
    typer.Argument(
        help="Files, folders or cell ids. Default: ./cases, or the cases in pytest's testpaths, "
        "or the bundled catalogue."
    ),
]
Keyword = Annotated[str | None, typer.Option("-k", metavar="EXPR", help="As pytest's -k.")]


def with_options(name_of_command: str) -> Callable[[Command], Command]:
    """Replace a command's `**options` with those that the table of options gives it."""

    def add(command: Command) -> Command:
        signature = inspect.signature(command)
        parameters = [p for p in signature.parameters.values() if p.kind != p.VAR_KEYWORD]
        for option in options_of(name_of_command):
            about = typer.Option(f"--{option.flag}", metavar=option.metavar, help=option.help)
            kind = Annotated[str | None if option.metavar else bool | None, about]  # type: ignore[valid-type]
            keyword = inspect.Parameter.KEYWORD_ONLY
            parameters.append(
                inspect.Parameter(option.name, keyword, default=None, annotation=kind)
            )
        command.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {p.name: p.annotation for p in parameters}
        return command

    return add


def as_pytest_options(options: dict[str, Any]) -> list[str]:
    from gpurepro._settings import read_settings

    given = {name.replace("_", "-"): value for name, value in options.items() if value is not None}
    read_settings(given, Path.cwd(), None)  # a mistake is then named as the user spelled it
    return [f"--gpurepro-{k}" + ("" if v is True else f"={v}") for k, v in given.items()]


@with_options("run")
def run(paths: Paths = None, keyword: Keyword = None, **options: Any) -> None:
    """Run cases, print a matrix for each, and write a run folder."""
    from gpurepro._cli.pytest_session import run_pytest, select
    from gpurepro._results.run import status_of

    flags = as_pytest_options(options)
    what, selection = select(paths or [], keyword)
    print(f"Running {what}", flush=True)
    debugging = ["-s"] if options["inline"] else []
    seen = run_pytest([*selection, *flags, *debugging, "--no-header", "--tb=no", "-rN"])
    cases = seen.cases
    if cases and cases.problem:  # pytest has printed it
        raise typer.Exit(cases.problem.exit_status)
    if seen.status == 4:
        raise BadInput("pytest could not use these arguments, for the reason above")
    if cases and not cases.results and cases.selection.has_other_shards:
        raise Problem("no cell ran: there are more shards than cells, and this one is empty")
    if not cases or not cases.results:
        raise Problem("no cell ran" + (": none was selected" if seen.status == 5 else ""))
    status = status_of(cases.results)
    status = status or int(bool(cases.comparison and cases.comparison.fails))
    if not status and seen.status != 0:
        raise Problem("the cells are as expected, but pytest failed; run it to see why")
    raise typer.Exit(status)
