"""The summary that follows a run in the terminal."""

import functools
import importlib
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from gpurepro._reports import failures
from gpurepro._reports.matrix import matrix, totals
from gpurepro._reports.text import one_line
from gpurepro._results.run import CellResult, by_case

_MAX_ROWS = 100


@functools.cache
def get_ready() -> None:
    """Importing pandas takes as long as several trials, so do it while waiting for the first."""
    # In a thread, because an import may swallow Ctrl-C. Whatever goes wrong in it belongs to the
    # summary, not to the cell that happens to be running.
    with warnings.catch_warnings(action="ignore"):
        thread = ThreadPoolExecutor(1)
        thread.submit(importlib.import_module, "pandas")
        thread.shutdown()


def summary(results: Sequence[CellResult], folder: str) -> Iterator[str]:
    for name, cells in by_case(results).items():
        yield one_line(name)
        table = matrix(cells)
        widths = {column: max(len(column), *map(len, table[column])) for column in table.columns}
        padded = table.apply(lambda column, w=widths: column.str.ljust(w[column.name]))
        text = padded.to_string(index=False, justify="left", max_rows=_MAX_ROWS)
        yield from (f"  {line}".rstrip() for line in text.splitlines())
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
