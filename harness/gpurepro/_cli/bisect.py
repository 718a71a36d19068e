"""gpurepro bisect"""

import os
import re
import signal
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from gpurepro._cli.run import Keyword, with_options
from gpurepro._cli.sweep import Env, FailOn, Ignore, Param, SameOutput, Shared
from gpurepro._cli.triage import seconds_in
from gpurepro._model.options import OPTIONS
from gpurepro._model.problems import BadInput, Problem

# Bisect gives these to each step's run itself, or applies them to the search.
_OUR_OWN = ("out", "resume", "trials", "rule_out", "seed")
_AXES = ("--gpus", "--threads", "--processes", "--env", "--param")


def _text(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, show_default=False)


@with_options("bisect")
def bisect(
    context: typer.Context,
    good: Annotated[str, _text("A", "A commit, or a release, without the fault.")],
    bad: Annotated[str, _text("B", "A later one with the fault.")],
    paths: Annotated[
        list[str] | None, typer.Argument(help="The case's or test's file or id.")
    ] = None,
    keyword: Keyword = None,
    package: Annotated[str | None, _text("NAME", "Search this package's releases.")] = None,
    index_url: Annotated[str | None, _text("URL", "The index that has those.")] = None,
    find_links: Annotated[list[str] | None, _text("DIR", "Take wheels only from here.")] = None,
    build: Annotated[str | None, _text("COMMAND", "A shell command that builds each step.")] = None,
    keep: Annotated[
        list[Path] | None, _text("PATH", "Give every step this from your working tree.")
    ] = None,
    budget: Annotated[str | None, _text("TIME", "As in 90s, 5m or 1h. Default: no limit.")] = None,
    fault: Annotated[
        str | None, _text("TEXT", "Chase the faults with this in their name, as one.")
    ] = None,
    env: Env = None,
    param: Param = None,
    ignore: Ignore = None,
    shared: Shared = False,
    fail_on: FailOn = None,
    same_output: SameOutput = None,
    **options: Any,
) -> None:
    """Find the first commit or release with a fault.

    The bad end gets --trials to show its fault (default: 299), and a good step runs at least what
    --rule-out needs. Writes bisect.json. The exit status is 0 if one step is named, 1 for a range
    or an end that is not as it was said to be, and 3 if the search is unfinished.
    """
    from gpurepro._reports.text import printable
    from gpurepro._settings import read_settings
    from gpurepro._tools import bisect as tool
    from gpurepro._tools.bisect.request import Request

    settings = read_settings(options, Path.cwd(), None)
    of_sweep = _spelled(
        {"env": env, "param": param, "ignore": ignore, "shared": shared or None}
        | {"fail_on": fail_on, "same_output": same_output}
    )
    passed_on = _spelled({k: v for k, v in options.items() if k not in _OUR_OWN})
    if context.obj is not None:
        _check_command(context.obj, options, of_sweep, bool(paths or keyword))
    elif of_sweep:
        raise BadInput(f"{of_sweep[0].partition('=')[0]} is for a command, which goes after --")
    elif not (paths or keyword):
        raise BadInput("name a test with -k or its id, or give a command after --")
    if (index_url or find_links) and not package:
        raise BadInput("--index-url and --find-links are for --package")
    if settings.resume and not settings.out:
        raise BadInput("--resume needs the --out of the bisection")
    sources = ["--index-url", index_url] if index_url else []
    for place in find_links or ():
        if "://" not in place and not os.path.exists(place):
            raise BadInput(f"--find-links {place}: there is no such folder")
        sources += ["--find-links", place]
    request = Request(
        good=good,
        bad=bad,
        package=package,
        sources=sources,
        command=context.obj,
        paths=paths or [],
        keyword=keyword,
        options=[*passed_on, *of_sweep],
        settings=settings,
        build=build,
        keep=keep or [],
        only=fault or None,
        seconds=None if budget is None else seconds_in(budget),
        say=lambda text: print(printable(text), file=sys.stderr, flush=True),
    )
    for stop in (signal.SIGTERM, signal.SIGHUP):  # a cancelled job still clears up
        if signal.getsignal(stop) is not signal.SIG_IGN:  # as under nohup
            signal.signal(stop, signal.default_int_handler)
    try:
        result = tool.bisect(request)
    except KeyboardInterrupt:
        raise Problem("interrupted") from None
    written = str(result.path).removeprefix(f"{Path.cwd()}/")
    print(f"\n{result.text}\nWritten to {printable(written)}")
    raise typer.Exit(result.exit_status)


def _spelled(options: dict[str, Any]) -> list[str]:
    return [
        f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
        for name, values in options.items()
        for value in (values if isinstance(values, list) else [values])
        if value is not None
    ]


def _check_command(
    argv: list[str], options: dict[str, Any], of_sweep: list[str], names_a_test: bool
) -> None:
    given = [OPTIONS[name] for name, value in options.items() if value is not None]
    for_cases = [each for each in given if not {"sweep", "bisect"}.intersection(each.commands)]
    if extra := [f"--{each.flag}" for each in for_cases] or ["a path or -k"] * names_a_test:
        raise BadInput(f"{extra[0]} is for a test, and cannot be combined with a command")
    if not argv:
        raise BadInput("name a command after --, as in: -- python train.py")
    axes = _spelled({name: options[name] for name in ("gpus", "threads", "processes")})
    for word in [*axes, *of_sweep]:
        flag, _, values = word.partition("=")
        is_range = flag == "--param" and re.search(r"=-?\d+\.\.-?\d+$", values)
        if is_range or (flag in _AXES and re.search(r"(?<!\\),", values)):
            raise BadInput(f"bisect runs one cell, so give {flag} one value")
