"""Reading run.json. All that a view reads from it is checked here, so damage is named as damage."""

from pathlib import Path
from typing import Any, Required, TypedDict

import msgspec

from gpurepro._model.plan import PlannedCell
from gpurepro._model.problems import BadInput
from gpurepro._results.records import DAMAGE, FORMAT, check_plan, parse
from gpurepro._results.writer import MANIFEST


class _Gpu(TypedDict):
    name: str


class _Environment(TypedDict, total=False):
    gpus: list[_Gpu]
    driver: str | None
    cuda: str | None
    python: str
    system: str
    libraries: dict[str, str]
    settings: dict[str, str]
    commit: str | None


class _Settings(TypedDict, total=False):
    shard: tuple[int, int] | None


class _Selection(TypedDict, total=False):
    paths: list[str]
    deselected: list[str]


class _Incident(TypedDict, total=False):
    message: Required[str]
    id: str
    machine: str


class _Part(TypedDict):
    shard: str | None


class _Manifest(TypedDict, total=False):
    machine: Required[str]
    plan: Required[list[PlannedCell]]
    other_shards: list[PlannedCell]
    started: str
    settings: _Settings
    environment: _Environment
    machines: dict[str, _Environment]
    sources: dict[str, str]
    selection: _Selection
    incidents: list[_Incident]
    merged: list[_Part]
    missing: list[str]
    retried: dict[str, int]


def read_manifest(folder: Path) -> tuple[dict[str, Any], list[PlannedCell], list[PlannedCell]]:
    """What it says about the run, its plan, and the plan of the other shards."""
    path = folder / MANIFEST
    try:
        if not path.is_file():
            raise BadInput(f"{folder} is not a run folder: it has no {MANIFEST}")
        about = parse(path.read_bytes())
        _check_format(folder, about)
        typed = msgspec.convert(about, _Manifest)
        plan, others = typed["plan"], typed.get("other_shards", [])
        check_plan(plan)
        check_plan(others)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    except DAMAGE as error:
        raise BadInput(f"{path} is damaged: {error}") from None
    return {k: v for k, v in about.items() if k not in ("plan", "other_shards")}, plan, others


def _check_format(folder: Path, about: Any) -> None:
    if not isinstance(about, dict) or not isinstance(about.get("format"), int):
        raise BadInput(f"{folder} is not a run folder: its {MANIFEST} is not gpurepro's")
    if about["format"] > FORMAT:
        raise BadInput(
            f"{folder} has format {about['format']}, which is newer than the {FORMAT} that this "
            "gpurepro reads; upgrade gpurepro"
        )
