"""What changed between two runs, as plain data, and as a run folder's changes.json."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

import msgspec

from gpurepro._model.problems import BadInput
from gpurepro._results.environments import Difference
from gpurepro._results.records import DAMAGE, parse
from gpurepro._results.writer import CHANGES, write_whole

Kind = Literal[
    "new_failure",
    "changed_fault",
    "no_longer_reproduces",
    "lost_coverage",
    "old_failure",
    "rate_moved",
    "now_known",
    "not_seen",
    "fewer_trials",
    "fixed",
]


@dataclass(frozen=True)
class Side:
    """A cell in one of the two runs."""

    verdict: str
    signature: str | None
    device: str | None
    machine: str
    hits: int
    trials: int


@dataclass(frozen=True)
class Change:
    id: str
    kind: Kind
    fails: bool  # whether it makes the exit status 1
    detail: str
    old: Side | None
    new: Side | None
    rerun: str


@dataclass(frozen=True)
class Move:
    """How the environment differs for the cells that went from some machines to others."""

    old_machines: list[str]
    new_machines: list[str]
    differences: list[Difference]


@dataclass(frozen=True)
class Comparison:
    baseline: str  # when and where it ran
    changes: list[Change] = field(default_factory=list)
    environment: list[Move] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)  # files that differ
    compared: int = 0  # cells in both runs
    added: int = 0
    left_out: int = 0
    bisect: list[str] = field(default_factory=list)  # commands, for one of the new failures

    @property
    def fails(self) -> bool:
        return any(change.fails for change in self.changes)

    def as_json(self) -> str:
        return json.dumps({"fails": self.fails, **asdict(self)}, indent=1) + "\n"


def store(folder: Path, comparison: Comparison) -> None:
    write_whole(folder / CHANGES, comparison.as_json())


def stored(folder: Path) -> Comparison | None:
    """The comparison with its baseline, where the run had one."""
    path = folder / CHANGES
    try:
        if not path.is_file():
            return None
        record = parse(path.read_bytes())
        comparison = msgspec.convert(record, Comparison)
        if record.get("fails") != comparison.fails:
            raise ValueError("`fails` and its changes disagree")
        return comparison
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    except DAMAGE as error:
        raise BadInput(f"{path} is damaged: {error}") from None
