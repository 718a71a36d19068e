"""What run.json says about a run, beside its plan. A reader ignores unknown fields."""

from typing import Any, Required, TypedDict


class Card(TypedDict):
    name: str


class Environment(TypedDict, total=False):
    gpus: list[Card]
    driver: str | None
    cuda: str | None
    mps: bool
    python: str
    system: str
    libraries: dict[str, str]
    settings: dict[str, str]
    commit: str | None
    modified: bool | None


class Selection(TypedDict, total=False):
    paths: list[str]
    deselected: list[str]


class Incident(TypedDict, total=False):
    kind: str
    message: Required[str]
    id: str
    machine: str


class Part(TypedDict, total=False):
    """One of the runs that were merged."""

    started: str
    machine: str
    shard: Required[str | None]


class About(TypedDict, total=False):
    gpurepro: str | None
    started: str
    machine: str
    settings: dict[str, Any]  # by the names in `Settings`
    environment: Environment
    machines: dict[str, Environment]
    selection: Selection
    sources: dict[str, str]
    packages: str
    installed: dict[str, str]  # the version of each package that came from an index
    other_shards: list[dict[str, Any]]  # only while it is written; a reader gets planned cells
    incidents: list[Incident]
    merged: list[Part]
    missing: list[str]
    retried: dict[str, int]
