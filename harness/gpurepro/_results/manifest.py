"""Reading run.json. All that a view reads from it is checked here, so damage is named as damage."""

from pathlib import Path
from typing import Any, Required, TypedDict

import msgspec

from gpurepro._model.manifest import About
from gpurepro._model.plan import PlannedCell
from gpurepro._model.problems import BadInput
from gpurepro._results.records import DAMAGE, FORMAT, check_plan, parse
from gpurepro._results.writer import MANIFEST


class _Settings(TypedDict, total=False):
    shard: tuple[int, int] | None


class _Rest(TypedDict, total=False):
    machine: Required[str]
    plan: Required[list[PlannedCell]]
    other_shards: list[PlannedCell]
    settings: _Settings


def read_manifest(folder: Path) -> tuple[About, list[PlannedCell], list[PlannedCell]]:
    """What it says about the run, its plan, and the plan of the other shards."""
    path = folder / MANIFEST
    try:
        if not path.is_file():
            raise BadInput(f"{folder} is not a run folder: it has no {MANIFEST}")
        about = parse(path.read_bytes())
        _check_format(folder, about)
        msgspec.convert(about, About)  # only to check it: fields that were added must be kept
        typed = msgspec.convert(about, _Rest)
        plan, others = typed["plan"], typed.get("other_shards", [])
        check_plan(plan)
        check_plan(others)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    except DAMAGE as error:
        raise BadInput(f"{path} is damaged: {error}") from None
    del about["plan"]
    about.pop("other_shards", None)
    return about, plan, others


def _check_format(folder: Path, about: Any) -> None:
    if not isinstance(about, dict) or not isinstance(about.get("format"), int):
        raise BadInput(f"{folder} is not a run folder: its {MANIFEST} is not gpurepro's")
    if about["format"] > FORMAT:
        raise BadInput(
            f"{folder} has format {about['format']}, which is newer than the {FORMAT} that this "
            "gpurepro reads; upgrade gpurepro"
        )
