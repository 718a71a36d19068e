"""Gathering the facts that the checks judge. Nothing here decides what is wrong."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from gpurepro._execution.exit_codes import ending
from gpurepro._execution.worker.setup import LOOPBACK
from gpurepro._instruments import sanitizer
from gpurepro._machine import environment
from gpurepro._machine.gpus import Machine, discover
from gpurepro._tools.doctor.trials import trial

_PATIENCE = 90


@dataclass(frozen=True)
class Survey:
    machine: Machine
    driver: str | None = None
    packages: dict[str, str] = field(default_factory=dict)
    probes: dict[str, dict[str, Any]] = field(default_factory=dict)  # only those that were run
    nvcc: str | None = None  # its version, where it is installed
    sanitizer: str | None = None  # its version, or why it does not start
    settings: dict[str, str] = field(default_factory=dict)
    shadows: dict[str, str] = field(default_factory=dict)  # installed name: what hides it
    trials: dict[str, dict[str, Any]] = field(default_factory=dict)  # only those that were run
    cpu: str = "x86_64"


def survey() -> Survey:
    machine, packages = discover(), environment.installed()
    has_cupy = any(re.fullmatch(r"cupy(-cuda.*|-rocm.*)?", name) for name in packages)
    wanted = ["nvrtc", *["cupy"] * has_cupy, *["jit"] * bool(machine.gpus)]
    if machine.gpus and has_cupy:
        wanted += ["kernel", "cublas", "nccl", *["peers"] * any(g.peers for g in machine.gpus)]
    with ThreadPoolExecutor(1 if any(gpu.one_process for gpu in machine.gpus) else 8) as pool:
        probes = dict(zip(wanted, pool.map(_probe, wanted), strict=True))
        kinds = ["host", "emulated", *["cuda"] * bool(machine.gpus and not machine.problem)]
        trials = dict(zip(kinds, pool.map(trial, kinds), strict=True))
    return Survey(
        machine,
        environment.driver_version() if machine.gpus else None,
        packages,
        probes,
        _version(shutil.which("nvcc"), r"release (\d+\.\d+)"),
        _version(sanitizer.find(), r"Version (\S+)"),
        {k: v for k, v in os.environ.items() if k.startswith("CUDA_")},
        shadows([os.getcwd(), *os.environ.get("PYTHONPATH", "").split(os.pathsep)], sys.path),
        trials,
        platform.machine(),
    )


def _probe(name: str) -> dict[str, Any]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("probes.py")), name]
    settings = os.environ | LOOPBACK | ({"CUDA_CACHE_DISABLE": "1"} if name == "jit" else {})
    try:
        done = subprocess.run(command, env=settings, capture_output=True, timeout=_PATIENCE)
        answer: dict[str, Any] = json.loads(done.stdout.splitlines()[-1])
    except subprocess.TimeoutExpired:
        return {"failed": f"no answer in {_PATIENCE} s"}
    except (ValueError, IndexError):
        return {"failed": f"the test {ending(done.returncode)[1]}"}
    return answer


def _version(program: str | None, pattern: str) -> str | None:
    if program is None:
        return None
    try:
        done = subprocess.run([program, "--version"], capture_output=True, timeout=20)
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"{program} does not start: {error}"
    found = re.search(pattern, done.stdout.decode(errors="replace"))
    return found[1] if found else f"{program} {ending(done.returncode)[1]} and gave no version"


def shadows(folders: list[str], path: list[str]) -> dict[str, str]:
    """Modules in `folders`, which Python searches first, that are also installed."""
    installed = [entry for entry in path if entry.endswith("-packages")]
    found = {}
    for folder in (Path(each).resolve() for each in folders if each):
        if folder.name.endswith("-packages"):
            continue
        for source in (*folder.glob("*.py"), *(p.parent for p in folder.glob("*/__init__.py"))):
            # Careless packages install these names, and no one imports their copies.
            if source.stem in ("tests", "test", "examples", "docs", "benchmarks", "conftest"):
                continue
            spec = PathFinder.find_spec(source.stem, installed)
            origin = Path(spec.origin).resolve() if spec and spec.origin else None
            if spec and not (origin and origin.is_relative_to(source.resolve())):
                found[source.stem] = str(source)
    return found
