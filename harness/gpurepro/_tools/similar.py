"""The bundled cases that expect a given fault."""

import contextlib
import json
import os
import runpy
import subprocess
import sys
from functools import cache

import gpurepro
from gpurepro import _catalogue

_ASK = """
import sys
sys.path[:0] = sys.argv[1:]
from gpurepro._tools.similar import print_signatures
print_signatures()
"""


def cases_with(signature: str) -> list[str]:
    """Each as its name and its place in the catalogue's page."""
    # A case that expects any wrong result or crash leaves the error out of its signature.
    matching = (
        name
        for name, expected in _signatures().items()
        if signature in expected or signature.partition(":")[0] in expected
    )
    return [f"docs/catalogue.md#{name}" for name in sorted(matching)]


@cache
def _signatures() -> dict[str, list[str]]:
    """From another process, because the user's `cases` and `repro` may be imported in this one."""
    home = os.path.dirname(os.path.dirname(gpurepro.__file__))
    command = [sys.executable, "-P", "-c", _ASK, str(_catalogue.root()), home]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    try:
        found: dict[str, list[str]] = json.loads(done.stdout)
    except ValueError:
        print("gpurepro: the bundled catalogue could not be read", file=sys.stderr)
        return {}
    return found


def print_signatures() -> None:
    from gpurepro._frameworks import FRAMEWORKS
    from gpurepro._frameworks.stand_ins import stand_ins
    from gpurepro._model.case import cells_of
    from gpurepro._model.observed import Fault

    found = {}
    with stand_ins([each.name for each in FRAMEWORKS]), contextlib.redirect_stdout(sys.stderr):
        for path in _catalogue.root().glob("cases/**/test_*.py"):
            for name, value in runpy.run_path(str(path)).items():
                if spec := name.startswith("test_") and getattr(value, "__gpurepro_case__", None):
                    patterns = {
                        p for c in cells_of(spec, spec.axes) for p in c.expectation.patterns
                    }
                    found[name.removeprefix("test_")] = [
                        Fault(
                            p.outcome, "", p.library, p.error and p.error.split(".")[-1]
                        ).signature
                        for p in patterns
                    ]
    print(json.dumps(found))
