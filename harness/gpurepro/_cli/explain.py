"""gpurepro explain"""

import json
import os
import sys
from typing import Annotated

import typer


def explain(
    logs: Annotated[
        list[str],
        typer.Argument(help="Text, gz, bz2, xz or zstd files, or folders; - is standard input."),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    timeline: Annotated[
        bool, typer.Option("--timeline", help="List every event of a dead job in order of time.")
    ] = False,
) -> None:
    """Find the GPU errors in any log, the first cause first."""
    from gpurepro._logs.files import read_logs
    from gpurepro._reports.text import printable
    from gpurepro._tools import explain as views

    account = read_logs(logs)
    account.refuse_if_inconclusive(bool(account.events) if timeline else account.has_gpu_error)
    for warning in account.warnings:
        print(f"gpurepro: {printable(warning)}", file=sys.stderr)
    if as_json:
        several = len(logs) > 1 or os.path.isdir(logs[0])
        data = views.timeline_json(account) if timeline else views.findings_json(account, several)
        return print(json.dumps(data, indent=2))
    text = views.timeline_text(account) if timeline else views.findings_text(account)
    encoding = sys.stdout.encoding
    print(printable(text).encode(encoding, "replace").decode(encoding))
