"""The summary that follows a run in the terminal."""

from collections.abc import Iterator, Sequence

from gpurepro._reports import failures
from gpurepro._reports.matrix import grid, totals
from gpurepro._reports.text import one_line
from gpurepro._results.run import CellResult, by_case

_MAX_ROWS = 100


def _table(heading: list[str], rows: list[list[str]]) -> list[str]:
    """Not through pandas, whose import takes as long as the rest of a small run."""
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    lines = [" ".join(map(str.ljust, row, widths)).rstrip() for row in (heading, *rows)]
    if len(rows) > _MAX_ROWS:
        half = _MAX_ROWS // 2
        lines[1 + half : -half] = [f"... and {len(rows) - _MAX_ROWS} more, which matrix.md has"]
    return lines


def summary(results: Sequence[CellResult], folder: str) -> Iterator[str]:
    for name, cells in by_case(results).items():
        yield one_line(name)
        yield from (f"  {line}" for line in _table(*grid(cells)))
        yield from (f"  skipped: {one_line(why)}" for why in failures.skip_reasons(cells))
        yield from (f"  note: {one_line(note)}" for note in failures.other_notes(cells))
        yield ""
    for group in failures.grouped(results):
        yield failures.title(group)
        yield from (f"  {line}" for line in failures.account(group[0], folder).splitlines())
        yield ""
    yield totals(results)
    if any(result.plan.device == "emulated" for result in results):
        yield "Emulated cells ran on the CPU: they are no evidence about a driver or a card."
    yield f"run folder: {one_line(folder)}"
