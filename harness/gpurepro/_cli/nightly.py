"""gpurepro compare, merge and report"""

import gc
from pathlib import Path
from typing import Annotated

import typer

Runs = Annotated[list[Path], typer.Argument(metavar="RUN...", help="Run folders.")]


def _collect_rarely() -> None:
    """A large run is millions of objects in no cycle, which the collector would scan in vain."""
    gc.set_threshold(200_000, 50, 50)


def compare_runs(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="The earlier run's folder.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The later run's folder.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON object.")] = False,
) -> None:
    """Say what changed between two runs, and fail if anything is worse."""
    from gpurepro._reports import attention, changes, markdown, step_summary
    from gpurepro._results.compare import compare
    from gpurepro._results.run import Run, status_of

    _collect_rarely()
    earlier, run = Run(old), Run(new)
    comparison, results = compare(earlier, run), run.results()
    status = 1 if comparison.fails else status_of(results)
    ending = [attention.status(results, comparison).text] if status == 3 else []
    if as_json:
        print(comparison.as_json(), end="")
    else:
        lines = changes.lines(attention.notices(run, results), comparison)
        print("\n".join([*lines, *ending]).lstrip("\n"))
    step_summary.append([*markdown.comparison_parts(comparison), *ending])
    raise typer.Exit(status)


def merge_runs(
    runs: Runs,
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="The new run folder.")],
    baseline: Annotated[
        Path | None,
        typer.Option("--baseline", metavar="RUN", help="Compare the merged run with this one."),
    ] = None,
) -> None:
    """Join shards, or runs from several machines, into one run."""
    from gpurepro._reports import attention, changes, terminal
    from gpurepro._reports.views import write_views
    from gpurepro._results.changes import store
    from gpurepro._results.compare import compare, read_baseline
    from gpurepro._results.merge import merge
    from gpurepro._results.run import Run, status_of

    _collect_rarely()
    earlier = read_baseline(baseline, out) if baseline else None
    merge([Run(folder) for folder in runs], out)
    run = Run(out)
    results = run.results()
    comparison = compare(earlier, run) if earlier else None
    if comparison:
        store(out, comparison)
    write_views(run, results)
    notices = attention.notices(run, results)
    print(*terminal.summary(results, str(out)), *changes.lines(notices, comparison), sep="\n")
    status = status_of(results)
    raise typer.Exit(status or int(bool(comparison and comparison.fails)))


def report(
    runs: Runs,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            metavar="FILE",
            help="An .html file, or a folder for it. Default: report.html in the newest run.",
        ),
    ] = None,
) -> None:
    """Write report.html for a run, or for the newest of several with their history."""
    from gpurepro._reports import attention, html, markdown, step_summary
    from gpurepro._reports.text import one_line
    from gpurepro._reports.views import write_views
    from gpurepro._results.changes import stored
    from gpurepro._results.compare import compare
    from gpurepro._results.history import History
    from gpurepro._results.run import Run
    from gpurepro._results.writer import write_whole, writing

    _collect_rarely()
    history = History(runs) if len(runs) > 1 else None
    run = history.newest if history else Run(runs[0])
    results, comparison = run.results(), stored(run.folder)
    if comparison is None and history and (previous := history.previous()):
        comparison = compare(Run(previous), run)
    path = out or run.folder
    if path.is_dir() or path.suffix not in (".html", ".htm"):
        path /= "report.html"
    if out is None and history is None:
        write_views(run, results)  # a run that was killed has none of them
    else:
        with writing(path.parent):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, html.render(run, results, comparison, history))
        step_summary.append(markdown.parts(run, results, comparison))
    print(("Newest run: " if history else "") + attention.status(results, comparison).text)
    print(f"report: {one_line(str(path))}")
