"""The command that runs one cell again, under the conditions of this run."""

import os
import shlex
from functools import cache
from pathlib import Path
from typing import Any

import pytest

from gpurepro._catalogue import is_bundled
from gpurepro._model.cell import spell_layout
from gpurepro._model.plan import Evidence
from gpurepro._plugin.items import CellItem
from gpurepro._settings import Settings, read_settings

_CONDITIONS = ("trials", "timeout", "rule_out", "sanitizer", "startup_timeout", "preload", "jobs")


def rerun_command(cell: CellItem, evidence: Evidence | None, settings: Settings) -> str:
    """For the folder that this run was started in. It repeats pyproject.toml's settings too."""
    point, config = cell.cell.cell, cell.item.config
    words = ["gpurepro", "run", _address(cell)]
    if settings.gpus:
        words += ["--gpus", str(point.gpus)]
    if settings.threads or settings.processes:
        even = len(set(point.layout)) == 1
        words += ["--threads", str(point.threads) if even else spell_layout(point.layout)]
        words += ["--processes", str(point.processes)]
    for name, value in _conditions(evidence, settings, _project(config.rootpath)).items():
        option = f"--{name.replace('_', '-')}"
        if value is True:
            words.append(option)
        elif value is not None and value is not False and value != ():
            words += [option, ",".join(value) if isinstance(value, tuple) else str(value)]
    return _pytest_options(config) + shlex.join(words)


def _conditions(evidence: Evidence | None, settings: Settings, project: Settings) -> dict[str, Any]:
    """A default is spelled out where the rerun would otherwise take the project's other value."""
    found = {name: getattr(settings, name) for name in (*_CONDITIONS, "inline")}
    if evidence == "emulated":
        found["device"] = "emulated"
        found |= {"seed": settings.seed, "no_peer_access": settings.no_peer_access}
    elif settings.device != project.device or settings.device == "cuda":
        found["device"] = settings.device
    if settings.require_gpus or project.require_gpus:
        found["require_gpus"] = settings.require_gpus
    return found | {"shard": "1/1" if project.shard else None}


@cache
def _project(root: Path) -> Settings:
    return read_settings({}, root, root)


def _pytest_options(config: pytest.Config) -> str:
    """Those of pytest's own that reach the body, unless its configuration file gives them."""
    mode = config.getoption("importmode")
    given = [("-W", each) for each in config.getoption("pythonwarnings", None) or ()]
    given += [("--import-mode=", mode)] if mode != "prepend" else []
    configured = " ".join(config.getini("addopts"))
    words = [option + value for option, value in given if value not in configured]
    return f"PYTEST_ADDOPTS={shlex.quote(shlex.join(words))} " if words else ""


def _address(cell: CellItem) -> str:
    item = cell.item
    if is_bundled(item.config.rootpath):
        return cell.id
    path = os.path.relpath(item.path, item.config.invocation_params.dir)
    return f"{'./' if path.startswith('-') else ''}{path}::{cell.id.partition('::')[2]}"
