"""Plans and trials as the JSON that a run folder stores.

Reading checks every field's type, and ignores fields that a later release may have added.
"""

import json
import math
import re
from dataclasses import dataclass
from typing import Any

import msgspec

from gpurepro._model.observed import Outcome, Trial
from gpurepro._model.plan import PlannedCell
from gpurepro._results.hiding import hidden_plan

FORMAT = 1
_MAX_DEPTH = 32  # far more than gpurepro writes, and far less than Python can recurse
_TOO_DEEP = f"its JSON is nested more than {_MAX_DEPTH} deep"
_INT64 = range(-(2**63), 2**63)  # what a table's column holds

# What reading a damaged record raises. msgspec's own became a ValueError only after 0.19.
DAMAGE = (ValueError, OverflowError, msgspec.ValidationError)


def parse(data: bytes) -> Any:
    """Not with msgspec's parser, which refuses the lone surrogates of undecodable file names."""
    try:
        value = json.loads(data)
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    if data.count(b"[") + data.count(b"{") <= _MAX_DEPTH:
        return value
    level = [value]
    for _ in range(_MAX_DEPTH):
        inner = (each.values() if type(each) is dict else each for each in level if _nests(each))
        level = [each for values in inner for each in values if _nests(each)]
    if level:
        raise ValueError(_TOO_DEEP)
    return value


def _nests(value: Any) -> bool:
    return type(value) in (dict, list)


def plan_record(cell: PlannedCell) -> dict[str, Any]:
    return _fields(hidden_plan(cell))


def check_plan(cells: list[PlannedCell]) -> None:
    """Refuse values of the right type that gpurepro never writes, and could not judge."""
    seen = set()
    for cell in cells:
        if cell.id in seen:
            raise ValueError(f"{cell.id} is planned twice")
        seen.add(cell.id)
        if cell.variant not in ("faulty", "fixed", "plain"):
            raise ValueError(f"{cell.id} has the unknown variant {cell.variant!r}")
        if not cell.layout or not all(0 < n < 2**31 for n in (*cell.layout, cell.trials)):
            raise ValueError(f"{cell.id} has an impossible number of ranks or trials")
        rate = cell.expectation.rule_out
        if not 0 <= cell.gpus < 2**31 or not (rate is None or 1e-9 <= rate < 1):
            raise ValueError(f"{cell.id} has an impossible GPU count or rate")
        if not 0 <= (cell.seed or 0) < 2**64:
            raise ValueError(f"{cell.id} has an impossible seed")
        for pattern in cell.expectation.patterns:
            try:
                re.compile(pattern.match or "")
            except (re.error, RecursionError) as error:
                raise ValueError(f"{cell.id} has no regular expression as match: {error}") from None


@dataclass(frozen=True)
class Heading:
    """What a journal line says beside its trial."""

    id: str
    trial: int | None  # None where a cell was skipped or broke outside any trial
    outcome: Outcome | None


def trial_record(cell_id: str, number: int | None, trial: Trial) -> dict[str, Any]:
    heading = vars(Heading(cell_id, number, trial.outcome))
    fields = _fields(trial)
    return heading | {k: v for k, v in fields.items() if v or k not in ("is_control", "learned")}


def recorded_trial(record: dict[str, Any]) -> Trial:
    trial = msgspec.convert(record, Trial)
    if trial.outcome != record.get("outcome") or (trial.fault and trial.outcome == "ok"):
        raise ValueError("its outcome and its fault disagree")
    numbers = (trial.fault.code or 0, trial.fault.rank or 0) if trial.fault else ()
    if not math.isfinite(trial.seconds) or not all(each in _INT64 for each in numbers):
        raise ValueError("it has a number that is out of range")
    return trial


def _fields(instance: Any) -> dict[str, Any]:
    """Of a dataclass, without the blank ones. `asdict` would spend most of its time on copies."""
    given = ((name, getattr(instance, name)) for name in instance.__dataclass_fields__)
    return {name: _plain(value) for name, value in given if value is not None and value != ()}


def _plain(value: Any) -> Any:
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return (list if isinstance(value, list) else tuple)(map(_plain, value))
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return _fields(value) if hasattr(value, "__dataclass_fields__") else value
