"""The options with which a rerun command repeats the conditions of a run."""

import shlex
from typing import Any

from gpurepro._model.cell import spell_layout
from gpurepro._model.options import OPTIONS, Settings, options_of
from gpurepro._model.plan import Evidence
from gpurepro._model.point import Point

_DEFAULTS = Settings()


def threads_of(point: Point) -> str:
    return str(point.threads) if len(set(point.layout)) == 1 else spell_layout(point.layout)


def conditions(
    command: str,
    point: Point,
    evidence: Evidence | None,
    settings: Settings,
    project: Settings = _DEFAULTS,
) -> list[str]:
    """Quoted for a shell. A default is spelled out where `project` has another value."""
    off = {name: None for name, option in OPTIONS.items() if option.is_instrument}
    values: dict[str, Any] = vars(settings) | off | dict(point.instruments)
    if evidence == "emulated":
        values["device"] = "emulated"
    else:
        values |= {"no_peer_access": False, "seed": settings.seed if point.instruments else None}
    words = ["--shard", "1/1"] if project.shard else []
    for option in options_of(command):
        value = values[option.name]
        is_usual = value == getattr(_DEFAULTS, option.name) == getattr(project, option.name)
        if option.in_rerun and not (is_usual or value is None or value is False or value == ()):
            text = ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
            words += [f"--{option.flag}", *([] if value is True else [shlex.quote(text)])]
    return words
