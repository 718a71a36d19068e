"""What a run records about the machine and the software that it ran on."""

import contextlib
import os
import platform
import re
import subprocess
import sys
from dataclasses import asdict
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import cast

from gpurepro._machine.gpus import Machine
from gpurepro._model.manifest import Card, Environment
from gpurepro._model.secrets import HIDDEN, hidden

_PACKAGE = re.compile(r"(cupy|cuda|nvidia|jax)(-.*)?|numba|numpy|pytest|torch|triton")
_SETTING = re.compile(r"(CU(DA|PY|BLAS|DNN|FFT|SOLVER)|NCCL|PYTORCH_CUDA)_\w+")
_SECRET_NAME = re.compile(r"TOKEN|SECRET|KEY|PASS|CRED|AUTH|COOKIE|PRIVATE", re.IGNORECASE)
_URL = re.compile(r"\w+://")  # may carry a password or a signature anywhere in it


def describe(machine: Machine, root: Path) -> Environment:
    commit, modified = _commit(root)
    return {
        "gpus": [cast(Card, asdict(gpu)) for gpu in machine.gpus],
        "driver": driver_version() if machine.gpus else None,
        "cuda": machine.cuda,
        "mps": any(gpu.mps for gpu in machine.gpus),
        "python": platform.python_version(),
        "system": f"{platform.system()} {platform.release()} {platform.machine()}",
        "libraries": {k: v for k, v in sorted(installed().items()) if _PACKAGE.fullmatch(k)},
        "settings": {
            name: HIDDEN if _SECRET_NAME.search(name) or _URL.search(value) else hidden(value, name)
            for name, value in sorted(os.environ.items())
            if _SETTING.fullmatch(name)
        },
        "commit": commit,
        "modified": modified,
    }


@cache
def installed() -> dict[str, str]:
    """Versions by normalised name."""
    return {name: version for name, (version, _) in _own_distributions().items()}


def from_indexes() -> dict[str, str]:
    """Without what came from a folder or a URL, such as the project itself."""
    found = sorted(_own_distributions().items())
    return {name: version for name, (version, each) in found if direct_url(each) is None}


def direct_url(distribution: metadata.Distribution) -> str | None:
    """Its record of where it came from. conda's packages name the folder of their build there."""
    text = distribution.read_text("direct_url.json")
    return text if text and (distribution.read_text("INSTALLER") or "").strip() != "conda" else None


@cache
def _own_distributions() -> dict[str, tuple[str, metadata.Distribution]]:
    return distributions(sys.path)


def distributions(path: list[str]) -> dict[str, tuple[str, metadata.Distribution]]:
    """Each with its version. The first on the path wins, as it does for an import."""
    found: dict[str, tuple[str, metadata.Distribution]] = {}
    for each in metadata.distributions(path=path):
        # Parsing whole METADATA files, READMEs and all, would take longer than a trial.
        head = (each.read_text("METADATA") or each.read_text("PKG-INFO") or "")[:2000]
        name, version = (re.search(rf"^{key}: *(\S+)", head, re.M) for key in ("Name", "Version"))
        if name and version:
            found.setdefault(normalised(name[1]), (version[1], each))
    return found


def normalised(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def driver_version() -> str | None:
    import pynvml

    with contextlib.suppress(pynvml.NVMLError):
        pynvml.nvmlInit()
        return str(pynvml.nvmlSystemGetDriverVersion())
    return None


def _commit(root: Path) -> tuple[str | None, bool | None]:
    """A copy of the sources without their history can name its commit in GPUREPRO_COMMIT."""
    command = ["git", "--no-optional-locks", "status", "--porcelain=v2", "--branch", "-uno"]
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        status = subprocess.run(command, cwd=root, capture_output=True, timeout=10).stdout
        if commit := re.search(rb"^# branch\.oid ([0-9a-f]+)$", status, re.MULTILINE):
            modified = re.search(rb"^[^#]", status, re.MULTILINE) is not None
            return commit[1].decode(), modified
    return os.environ.get("GPUREPRO_COMMIT"), None
