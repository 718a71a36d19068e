"""gpurepro doctor"""

import json
from typing import Annotated

import typer


def doctor(
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False,
) -> None:
    """Check this machine, with a remedy for each problem."""
    from gpurepro._reports.text import one_line
    from gpurepro._tools.doctor.checks import checks
    from gpurepro._tools.doctor.survey import survey

    found = checks(survey())
    if as_json:
        print(json.dumps([vars(check) for check in found], indent=2))
    else:
        for check in found:
            print(f"{check.status:8} {check.name:12} {one_line(check.detail)}")
            if check.remedy:
                print(f"{'':21} remedy: {one_line(check.remedy)}")
    raise typer.Exit(1 if any(check.status == "problem" for check in found) else 0)
