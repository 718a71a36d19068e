"""Limits, and the checks of single values. Each check takes the name to blame and the value."""

import math
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gpurepro._model.problems import BadInput
from gpurepro._model.rates import trials_to_rule_out

MAX_POINTS = 10_000  # in one case, before `where=`
MAX_GPUS = 64
MAX_PROCESSES = 64
MAX_RANKS = 256
MAX_TRIALS = 1_000_000
MAX_TIMEOUT = 7 * 24 * 3600

Threads = int | tuple[int, ...]
Parser = Callable[[str, Any], Any]


def axis(name: str, values: Any) -> tuple[Any, ...]:
    if not isinstance(values, list | tuple | range):
        raise BadInput(f"{name} must be a list of values, not {values!r}")
    if not values:
        raise BadInput(f"{name} is an empty axis")
    if values[MAX_POINTS:]:
        raise BadInput(f"{name} has more values than the limit of {MAX_POINTS:,} cells")
    return tuple(values)


def whole(name: str, value: Any, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < low:
        raise BadInput(f"{name} must be a whole number from {low}, not {value!r}")
    if value > high:
        raise BadInput(f"{name}={value:,} is over the limit of {high:,}")
    return value


def seconds(name: str, value: Any) -> float:
    valid = isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)
    if not valid or not 0 < value <= MAX_TIMEOUT:
        raise BadInput(f"{name} must be seconds, above 0 and up to a week, not {value!r}")
    return float(value)


# The rest read an option, which is text on a command line and may be typed in pyproject.toml.


def _number(value: Any, kind: type) -> Any:
    try:
        return kind(value) if isinstance(value, str) else value
    except ValueError:
        return value  # the check that follows names it


def count(low: int, high: int) -> Parser:
    return lambda name, value: whole(name, _number(value, int), low, high)


def duration(name: str, value: Any) -> float:
    return seconds(name, _number(value, float))


def rate(name: str, value: Any) -> float:
    given = str(value).strip()
    share = _number(given.removesuffix("%"), float)
    share = share / 100 if isinstance(share, float) and given.endswith("%") else share
    if not isinstance(share, float) or not 0 < share < 1:
        raise BadInput(f"{name} must be a rate between 0 and 100%, as in 1% or 0.01, not {value!r}")
    if share < 1e-9 or trials_to_rule_out(share) > MAX_TRIALS:
        raise BadInput(f"{name} {value} would need over the limit of {MAX_TRIALS:,} trials")
    return share


def list_of(parse: Parser) -> Parser:
    def parse_all(name: str, value: Any) -> tuple[Any, ...]:
        items = value.split(",") if isinstance(value, str) else value
        items = axis(name, items if isinstance(items, list) else [items])
        return tuple(parse(name, i.strip() if isinstance(i, str) else i) for i in items)

    return parse_all


def threads(name: str, value: Any) -> Threads:
    parts = value.split("+") if isinstance(value, str) and "+" in value else value
    each = count(1, MAX_RANKS)
    return (
        tuple(each(name, p) for p in parts) if isinstance(parts, list) else int(each(name, parts))
    )


def text(name: str, value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise BadInput(f"{name} must be a name, not {value!r}")
    return value


def module(name: str, value: Any) -> str:
    if len(text(name, value).split()) > 1:
        raise BadInput(f"{name} takes modules with commas between them, not {value!r}")
    return str(value)


def pattern(name: str, value: str) -> str:
    try:
        if re.search(value, ""):
            raise BadInput(f"{name} {value!r} matches an empty line, and so says nothing")
    except (re.error, RecursionError, OverflowError) as error:
        raise BadInput(f"{name} {value!r} is not a regular expression: {error}") from None
    return value


def one_of(*choices: str) -> Parser:
    def parse(name: str, value: Any) -> str:
        if value not in choices:
            raise BadInput(f"{name} must be one of {', '.join(choices)}, not {value!r}")
        return str(value)

    return parse


def shard(name: str, value: Any) -> tuple[int, int]:
    parts = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", str(value))
    if not parts or not 1 <= int(parts[1]) <= int(parts[2]):
        raise BadInput(f"{name} must be I/N with I from 1 to N, such as 2/4; not {value!r}")
    return int(parts[1]), int(parts[2])


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise BadInput(f"{name} must be true or false, not {value!r}")
    return value


def modules(name: str, value: Any) -> Any:
    return () if value == [] else list_of(module)(name, value)


def folder(name: str, value: Any) -> Path:
    return Path(os.path.expanduser(text(name, value)))
