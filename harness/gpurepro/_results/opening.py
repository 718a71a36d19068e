"""What a new run is called, and what its manifest says before the plan."""

import os
import platform
import time
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

import gpurepro
from gpurepro._machine import environment
from gpurepro._machine.gpus import Machine
from gpurepro._model.manifest import About
from gpurepro._model.options import Settings


def new_folder(home: Path) -> Path:
    name = f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{os.urandom(2).hex()}"
    return home / "reports" / "runs" / name


def about_run(settings: Settings, machine: Machine, root: Path) -> About:
    chosen = {k: v for k, v in asdict(settings).items() if not isinstance(v, Path)}
    return {
        "gpurepro": gpurepro.__version__,
        "started": datetime.now(UTC).isoformat(timespec="milliseconds"),
        "machine": platform.node(),
        "settings": chosen | {"scheduler": bool(settings.scheduler)},  # not its address
        "environment": environment.describe(machine, root),
        "installed": environment.from_indexes(),
    }
