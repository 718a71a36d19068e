"""gpurepro triage"""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gpurepro._cli.run import Keyword, Paths, as_pytest_options, with_options
from gpurepro._cli.sweep import Env, FailOn, Ignore, Param, SameOutput, Shared, command_from
from gpurepro._model.options import options_of
from gpurepro._model.problems import BadInput

if TYPE_CHECKING:
    from gpurepro._model.options import Settings
    from gpurepro._model.point import Point
    from gpurepro._subjects.case import CaseSubject
    from gpurepro._subjects.items import CellItem
    from gpurepro._tools.triage import Result


@with_options("triage")
def triage(
    context: typer.Context,
    paths: Paths = None,
    keyword: Keyword = None,
    budget: Annotated[str, typer.Option(metavar="TIME", help="As in 90, 90s, 5m or 1h.")] = "5m",
    fault: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Chase only a fault with this in its name.")
    ] = None,
    env: Env = None,
    param: Param = None,
    ignore: Ignore = None,
    shared: Shared = False,
    fail_on: FailOn = None,
    same_output: SameOutput = None,
    **options: Any,
) -> None:
    """Find a fault's smallest layout and likely cause.

    Writes triage.md and triage.json. The exit status is 0 if the fault showed, and 1 if not.
    """
    from gpurepro._reports.text import printable
    from gpurepro._tools import triage as tool

    request = tool.Request(
        seconds_in(budget), fault, lambda text: print(printable(text), file=sys.stderr)
    )

    def of_a_case(subject: "CaseSubject", settings: "Settings", others: int) -> "Result":
        from gpurepro._execution.schedule.executor import find_machine

        points = subject.points()
        machine = find_machine(settings, any(point.gpus for point in points))
        note = f"{others} selected cells have other parametrize values; name one with -k."
        return tool.triage(subject, points, settings, machine, request, [note] * bool(others))

    if context.obj is None:
        from gpurepro._cli.pytest_session import with_one_case, with_one_test
        from gpurepro._plugin.one_case import OneCase

        if env or ignore or shared:
            raise BadInput("--env, --ignore and --shared are for a command, which goes after --")
        if param:
            raise BadInput("--param is for a command, which goes after --; a case has params=")
        if fail_on is not None or same_output is not None:
            raise BadInput("--fail-on and --same-output are for a command; a case has assertions")
        plugin = OneCase("triage", keyword, _likeliest_to_fail, of_a_case)
        result = with_one_test(paths or [], keyword, options, request) or with_one_case(
            paths or [], keyword, as_pytest_options(options), plugin
        )
    else:
        for_cases = [each for each in options_of("triage") if "sweep" not in each.commands]
        given = [f"--{each.flag}" for each in for_cases if options[each.name] is not None]
        if extra := given or ["a path or -k"] * bool(paths or keyword):
            raise BadInput(f"{extra[0]} is for a case, and cannot be combined with a command")
        command, machine = command_from(
            context.obj, options, env, ignore, shared, fail_on, same_output, param
        )
        points = sorted(command.points(), key=_size, reverse=True)
        result = tool.triage(command, points, command.settings, machine, request)
    written = str(result.page).removeprefix(f"{Path.cwd()}/")
    print(f"\n{result.text}\nWritten to {printable(written)}")
    raise typer.Exit(result.exit_status)


def seconds_in(text: str) -> float:
    from gpurepro._model.checks import seconds

    found = re.fullmatch(r"(\d+\.?\d*|\.\d+) ?(s|m|min|h|)", text.strip())
    if not found:
        raise BadInput(f"--budget must be a time, as in 90, 90s, 5m or 1h, not {text!r}")
    return seconds("--budget", float(found[1]) * {"m": 60, "min": 60, "h": 3600}.get(found[2], 1))


def _size(point: "Point") -> tuple[Any, ...]:
    from gpurepro._model.matrix import number_in
    from gpurepro._tools.triage.layouts import Layout

    return Layout.of(point).size, [number_in(value) or 0 for value in point.params.values()]


def _likeliest_to_fail(cell: "CellItem") -> tuple[Any, ...]:
    from gpurepro._tools.triage.layouts import Layout

    expected, size = cell.terms.expectation, Layout.of(cell.point).size
    return not expected.patterns, expected.intermittent, [-each for each in size]
