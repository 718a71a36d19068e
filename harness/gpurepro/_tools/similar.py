"""The bundled cases that expect a given fault."""

import json
from functools import cache

from gpurepro import _catalogue


def cases_with(signature: str) -> list[str]:
    """Each as its place in the catalogue's page, relative to the catalogue."""
    # A case that expects any wrong result or crash leaves the error out of its signature.
    matching = (
        name
        for name, expected in _signatures().items()
        if signature in expected or signature.partition(":")[0] in expected
    )
    return [f"docs/catalogue.md#{name}" for name in sorted(matching)]


def installed(place: str) -> str:
    """Where this copy of gpurepro has that page."""
    return f"{_catalogue.root()}/{place}"


@cache
def _signatures() -> dict[str, list[str]]:
    found: dict[str, list[str]] = json.loads(_catalogue.SIGNATURES.read_text())
    return found
