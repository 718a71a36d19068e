"""One run or several as a pass/fail matrix, for pandas."""

import os
import re
from collections import Counter
from typing import TYPE_CHECKING, Any

from gpurepro._model.problems import BadInput
from gpurepro._results.run import CellResult, Run, by_case
from gpurepro._results.table import COLUMNS, row

if TYPE_CHECKING:
    import pandas as pd

_LAYOUT = ("case", "gpus", "threads", "processes", "layout")
_VARIANTS = ("faulty", "fixed", "plain")


def matrix(*runs: str | os.PathLike[str], value: str = "verdict") -> "pd.DataFrame":
    """Each axis is a level of the index. The columns are variants, under each run if several.

    `value` is any column of `load`.
    """
    import pandas as pd

    names = [os.fspath(run) for run in runs]
    if not names or len(set(names)) < len(names):
        raise BadInput(f"matrix takes one or more different run folders, not {names}")
    if value not in COLUMNS:
        raise BadInput(f"value must be one of {', '.join(COLUMNS)}, not {value!r}")
    cells = [(name, cell) for name in names for cell in Run(name).results()]
    cases = {
        cell.plan.id: case for case, own in by_case(c for _, c in cells).items() for cell in own
    }
    points: dict[str, dict[str, Any]] = {}
    values: dict[tuple[str, str], dict[str, Any]] = {}
    for name, cell in cells:
        point = cell.plan.twin or cell.plan.id
        points.setdefault(point, _axes(cell, cases[cell.plan.id]))
        values.setdefault((name, cell.plan.variant), {})[point] = row(cell)[value]

    levels = list(dict.fromkeys([*_LAYOUT, *(axis for each in points.values() for axis in each)]))
    if all(len(set(cell.plan.layout)) == 1 for _, cell in cells):
        levels.remove("layout")  # which then only repeats `threads` and `processes`
    index = {level: _typed([each.get(level) for each in points.values()]) for level in levels}
    if any(count > 1 for count in Counter(zip(*index.values(), strict=True)).values()):
        index["id"] = list(points)  # values that differ may be described alike
    columns = [(name, variant) for name in names for variant in _VARIANTS]
    columns = [column for column in columns if column in values]
    table = pd.DataFrame(
        [[values[column].get(point) for column in columns] for point in points],
        pd.MultiIndex.from_arrays(list(index.values()), names=list(index)),
        pd.MultiIndex.from_tuples(columns, names=["run", "variant"]),
        dtype=object,
    )
    # A cell that a run lacks is missing, which pandas' plain integers cannot be.
    table = table.astype(pd.api.types.pandas_dtype(COLUMNS[value].replace("int64", "Int64")))
    return table if len(names) > 1 else table.droplevel("run", axis=1)


def _axes(cell: CellResult, case: str) -> dict[str, Any]:
    fields = row(cell)
    axes = {name: fields[name] for name in _LAYOUT} | {"case": case}
    for name, text in [*cell.plan.params.items(), *cell.plan.env.items()]:
        while name in axes or name == "id":
            name += "'"  # as in the printed matrix
        axes[name] = "unset" if text is None else text
    return axes


def _typed(level: list[Any]) -> Any:
    """Numbers, where every value is one and no two would become equal."""
    import pandas as pd

    texts = {each for each in level if isinstance(each, str)}
    if texts and all(re.fullmatch(r"0|-?[1-9]\d{0,17}", text) for text in texts):
        return pd.array([None if each is None else int(each) for each in level], "Int64")
    is_number = texts and all(re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?", t) for t in texts)
    if is_number and len(set(map(float, texts))) == len(texts):
        return [None if each is None else float(each) for each in level]
    return level
