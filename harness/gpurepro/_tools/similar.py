"""The bundled cases that are like a given fault."""

import json
from collections.abc import Collection
from functools import cache

from gpurepro import _catalogue

# The kinds of mistake that triage can tell apart where their signatures are the same.
RACE = "race between streams"
OUT_OF_BOUNDS = "access out of bounds"
USE_AFTER_FREE = "use after free"
STACK_OVERFLOW = "stack overflow"
KINDS = (RACE, OUT_OF_BOUNDS, USE_AFTER_FREE, STACK_OVERFLOW)
SHOWN = 5  # of the similar cases, to a reader; programs get them all


def cases_with(signature: str, kinds: Collection[str] = ()) -> list[str]:
    """Those of the same kind come first, since many unrelated bugs share a signature.

    Each is given as its place in the catalogue's page, relative to the catalogue.
    """
    # A case that expects any wrong result or crash leaves the error out of its signature.
    signatures = {signature, signature.partition(":")[0]}
    likeness = {
        name: (
            not set(kinds).isdisjoint(case["kinds"]),
            not signatures.isdisjoint(case["signatures"]),
        )
        for name, case in sorted(_index().items())
    }
    ranked = sorted(likeness, key=likeness.__getitem__, reverse=True)
    return [f"docs/catalogue.md#{name}" for name in ranked if any(likeness[name])]


def kinds_of(place: str) -> list[str]:
    return _index()[place.partition("#")[2]]["kinds"]


def installed(place: str) -> str:
    """Where this copy of gpurepro has that page."""
    return f"{_catalogue.root()}/{place}"


@cache
def _index() -> dict[str, dict[str, list[str]]]:
    found: dict[str, dict[str, list[str]]] = json.loads(_catalogue.INDEX.read_text())
    return found
