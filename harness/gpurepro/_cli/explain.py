"""gpurepro explain"""

import json
import sys
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from gpurepro._logs.findings import Finding

_ROLES = {"cause": "First cause", "echo": "Probably an echo", "separate": "Also"}


def explain(
    logs: Annotated[
        list[str], typer.Argument(help="Text, gz, bz2, xz or zstd files; - is standard input.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False,
) -> None:
    """Find the GPU errors in any log, the first cause first."""
    from gpurepro._logs.files import scan_logs
    from gpurepro._reports.text import printable

    findings, warnings = scan_logs(logs)
    for warning in warnings:
        print(f"gpurepro: {printable(warning)}", file=sys.stderr)
    if as_json:
        records = [
            vars(f.kind) | {"line": f.line, "count": f.count} | ({"log": f.log} if logs[1:] else {})
            for f in findings
        ]
        return print(json.dumps(records, indent=2))
    text = "\n\n".join("\n".join(_account(finding)) for finding in findings)
    encoding = sys.stdout.encoding
    print(printable(text).encode(encoding, "replace").decode(encoding) or "No GPU error found.")


def _account(finding: "Finding") -> Iterator[str]:
    from gpurepro._logs.advice import advice
    from gpurepro._tools.similar import cases_with

    kind = finding.kind
    times = f", {finding.count:,} times" if finding.count > 1 else ""
    yield f"{_ROLES[finding.role]}: {kind}{times}"
    yield f"  {'stdin' if finding.log == '-' else finding.log}:{finding.line}: {finding.text}"
    if finding.role == "echo":
        return
    if kind.sticky:
        yield "  Sticky: every later CUDA call in that process fails, until it exits."
    elif kind.library not in ("xid", "sanitizer") and kind.code is not None:
        yield "  Not sticky: this alone does not stop the process from using the GPU."
    yield from textwrap.wrap(
        f"Next: {advice(kind)}",
        100,
        initial_indent="  ",
        subsequent_indent="    ",
        break_on_hyphens=False,
    )
    if kind.signature and (cases := cases_with(kind.signature)):
        yield "  Cases that show it:"
        yield from (f"    {case}" for case in cases)
