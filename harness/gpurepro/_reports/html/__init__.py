"""report.html: one file that needs no network. Its top is plain HTML; a script draws the rest."""

import base64
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from gpurepro._reports.html.data import page_data
from gpurepro._reports.html.top import top
from gpurepro._reports.text import printable, uncoloured
from gpurepro._results.changes import Comparison
from gpurepro._results.history import History
from gpurepro._results.run import CellResult, Run

_HERE = Path(__file__).parent
_SCRIPTS = ("shared.js", "address.js", "search.js", "detail.js", "matrix.js")


def render(
    run: Run,
    results: Sequence[CellResult],
    comparison: Comparison | None,
    history: History | None = None,
) -> str:
    from jinja2 import Environment, StrictUndefined

    jinja = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    jinja.filters["uncoloured"] = uncoloured
    style = _asset("report.css")
    script = "\n".join(["'use strict';", *map(_asset, _SCRIPTS)])
    data = json.dumps(page_data(run, results, comparison, history), separators=(",", ":"))
    return jinja.from_string(_asset("report.html.jinja")).render(
        **top(run, results, comparison, history),
        # Were text ever to get in as markup, the browser would still run and fetch nothing.
        policy=f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}",
        style=style,
        script=script,
        data=data.replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return (_HERE / name).read_text("utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
