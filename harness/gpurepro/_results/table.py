"""A run as a table, with one row for each cell."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from gpurepro._logs import places
from gpurepro._model.cell import spell_layout
from gpurepro._model.observed import Fault
from gpurepro._model.rates import interval
from gpurepro._results.run import CellResult, Run

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = {
    "id": "string",
    "case": "string",
    "variant": "string",
    "gpus": "int64",
    "threads": "int64",
    "processes": "int64",
    "layout": "string",
    "params": "string",
    "env": "string",
    "machine": "string",
    "device": "string",
    "expected": "string",
    "outcome": "string",
    "library": "string",
    "error": "string",
    "code": "Int64",
    "signature": "string",
    "first_rank": "Int64",
    "trials": "int64",
    "hits": "int64",
    "rate_low": "float64",
    "rate_high": "float64",
    "verdict": "string",
    "reason": "string",
    "seconds": "float64",
    "rerun": "string",
    "faults": "string",
    "warm": "int64",
    "kernel": "string",
    "instruments": "string",
    "seed": "UInt64",
    "notes": "string",
}


def load(folder: str | os.PathLike[str]) -> "pd.DataFrame":
    """The cells of a run, judged from its journal, so a run that was cut short loads too."""
    return frame(Run(folder).results())


def frame(results: Iterable[CellResult]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(map(row, results), columns=list(COLUMNS), dtype=object).astype(COLUMNS)


def row(result: CellResult) -> dict[str, Any]:
    plan, tally, fault = result.plan, result.tally, result.fault
    low, high = interval(tally.hits, tally.trials) if tally.trials else (None, None)
    return {
        "id": plan.id,
        "case": plan.case,
        "variant": plan.variant,
        "gpus": plan.gpus,
        "threads": max(plan.layout),
        "processes": len(plan.layout),
        "layout": spell_layout(plan.layout),
        "params": _as_json(plan.params),
        "env": _as_json(plan.env),
        "machine": result.machine,
        "device": plan.device,
        "expected": str(plan.expectation),
        "outcome": fault.outcome if fault else tally.telling and tally.telling.outcome,
        "library": fault and fault.library,
        "error": fault and fault.error,
        "code": fault and fault.code,
        "signature": fault and fault.signature,
        "first_rank": fault and fault.rank,
        "trials": tally.trials,
        "hits": tally.hits,
        "rate_low": low,
        "rate_high": high,
        "verdict": result.verdict,
        "reason": result.reason,
        "seconds": round(tally.seconds, 3),
        "rerun": plan.rerun,
        "faults": _as_json(dict(tally.signatures.most_common())),
        "warm": tally.warm,
        "kernel": fault and _kernel(fault),
        "instruments": _as_json(plan.instruments),
        "seed": plan.seed,
        "notes": " ".join(tally.notes) or None,
    }


def _kernel(fault: Fault) -> str | None:
    """A sanitizer's report and a failed device assertion name theirs in the text."""
    named = places.kernel_in(fault.details)
    return fault.kernel or (named.name if named else None)


def _as_json(values: Mapping[str, Any]) -> str:
    return json.dumps(values, ensure_ascii=False)
