"""Checked settings, from the command line over pyproject.toml's [tool.gpurepro]."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gpurepro._model import matrix
from gpurepro._model.case import MAX_TRIALS, seconds
from gpurepro._model.problems import BadInput
from gpurepro._model.rates import trials_to_rule_out

MAX_JOBS = 256


@dataclass(frozen=True)
class Settings:
    out: Path | None = None
    gpus: tuple[int, ...] | None = None
    threads: tuple[matrix.Threads, ...] | None = None
    processes: tuple[int, ...] | None = None
    trials: int | None = None
    rule_out: float | None = None
    sanitizer: str | None = None
    timeout: float | None = None
    startup_timeout: float | None = None
    jobs: int | None = None
    device: str = "auto"
    require_gpus: int = 0
    emulate: bool = False
    seed: int | None = None
    no_peer_access: bool = False
    preload: tuple[str, ...] = ()
    shard: tuple[int, int] | None = None
    resume: bool = False
    baseline: Path | None = None
    scheduler: str | None = None
    inline: bool = False


def read_settings(given: Mapping[str, Any], directory: Path, root: Path | None) -> Settings:
    """`given` is by option name, with None for the options that were left out."""
    project = _project_table(root / "pyproject.toml") if root else {}
    values: dict[str, Any] = {}
    for source, base, prefix in ((project, root, "[tool.gpurepro] "), (given, directory, "--")):
        for key, value in source.items():
            name = key.replace("-", "_")
            if name not in _PARSERS:
                known = ", ".join(each.replace("_", "-") for each in _PARSERS)
                raise BadInput(f"{prefix}{key} is not a setting; there are {known}")
            if value is not None:
                parsed = _PARSERS[name](prefix + key, value)
                values[name] = base / parsed if base and isinstance(parsed, Path) else parsed
    return Settings(**values)


def _project_table(path: Path) -> dict[str, Any]:
    try:
        tools = tomllib.loads(path.read_text("utf-8-sig")).get("tool", {})
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot read {path}: {error}") from None
    table = tools.get("gpurepro", {}) if isinstance(tools, dict) else None
    if not isinstance(table, dict):
        raise BadInput(f"tool.gpurepro in {path} must be a table")
    return table


def _number(value: Any, kind: type) -> Any:
    try:
        return kind(value) if isinstance(value, str) else value
    except ValueError:
        return value  # the check that follows names it


def _whole(low: int, high: int) -> Callable[[str, Any], int]:
    return lambda name, value: matrix.whole(name, _number(value, int), low, high)


def _seconds(name: str, value: Any) -> float:
    return seconds(name, _number(value, float))


def _rate(name: str, value: Any) -> float:
    text = str(value).strip()
    rate = _number(text.removesuffix("%"), float)
    rate = rate / 100 if isinstance(rate, float) and text.endswith("%") else rate
    if not isinstance(rate, float) or not 0 < rate < 1:
        raise BadInput(f"{name} must be a rate between 0 and 100%, as in 1% or 0.01, not {value!r}")
    if rate < 1e-9 or trials_to_rule_out(rate) > MAX_TRIALS:
        raise BadInput(f"{name} {value} would need over the limit of {MAX_TRIALS:,} trials")
    return rate


def _list(parse: Callable[[str, Any], Any]) -> Callable[[str, Any], tuple[Any, ...]]:
    def parse_all(name: str, value: Any) -> tuple[Any, ...]:
        items = value.split(",") if isinstance(value, str) else value
        items = matrix.axis(name, items if isinstance(items, list) else [items])
        return tuple(parse(name, i.strip() if isinstance(i, str) else i) for i in items)

    return parse_all


def _threads(name: str, value: Any) -> matrix.Threads:
    parts = value.split("+") if isinstance(value, str) and "+" in value else value
    count = _whole(1, matrix.MAX_RANKS)
    return tuple(count(name, p) for p in parts) if isinstance(parts, list) else count(name, parts)


def _text(name: str, value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise BadInput(f"{name} must be a name, not {value!r}")
    return value


def _module(name: str, value: Any) -> str:
    if len(_text(name, value).split()) > 1:
        raise BadInput(f"{name} takes modules with commas between them, not {value!r}")
    return str(value)


def _choice(*choices: str) -> Callable[[str, Any], str]:
    def parse(name: str, value: Any) -> str:
        if value not in choices:
            raise BadInput(f"{name} must be one of {', '.join(choices)}, not {value!r}")
        return str(value)

    return parse


def _shard(name: str, value: Any) -> tuple[int, int]:
    parts = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", str(value))
    if not parts or not 1 <= int(parts[1]) <= int(parts[2]):
        raise BadInput(f"{name} must be I/N with I from 1 to N, such as 2/4; not {value!r}")
    return int(parts[1]), int(parts[2])


def _flag(name: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise BadInput(f"{name} must be true or false, not {value!r}")
    return value


_PARSERS: dict[str, Callable[[str, Any], Any]] = {
    "out": lambda name, value: Path(os.path.expanduser(_text(name, value))),
    "gpus": _list(_whole(0, matrix.MAX_GPUS)),
    "threads": _list(_threads),
    "processes": _list(_whole(1, matrix.MAX_PROCESSES)),
    "trials": _whole(1, MAX_TRIALS),
    "rule_out": _rate,
    "sanitizer": _choice("memcheck", "racecheck", "initcheck", "synccheck"),
    "timeout": _seconds,
    "startup_timeout": _seconds,
    "jobs": _whole(1, MAX_JOBS),
    "device": _choice("auto", "cuda", "emulated"),
    "require_gpus": _whole(0, 4096),
    "emulate": _flag,
    "seed": _whole(0, 2**63),
    "no_peer_access": _flag,
    "preload": lambda name, value: () if value == [] else _list(_module)(name, value),
    "shard": _shard,
    "resume": _flag,
    "baseline": lambda name, value: Path(os.path.expanduser(_text(name, value))),
    "scheduler": _text,
    "inline": _flag,
}
