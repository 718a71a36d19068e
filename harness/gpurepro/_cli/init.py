"""gpurepro init"""

from enum import StrEnum
from typing import Annotated

import typer


class System(StrEnum):
    github = "github"
    gitlab = "gitlab"
    slurm = "slurm"


def init(system: Annotated[System, typer.Argument(help="Where the job will run.")]) -> None:
    """Write a nightly job for the project in this folder. It overwrites nothing."""
    from gpurepro._reports.text import printable
    from gpurepro._tools.init import write_job

    print(printable("\n".join(write_job(system.value))))
