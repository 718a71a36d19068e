"""The GPUs that this machine has, and whether they work."""

import contextlib
import glob
import json
import os
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gpurepro._machine import mps
from gpurepro._model.statuses import by_code

_PATIENCE = 60
_NO_DEVICE, _STUB_LIBRARY = 100, 34


@dataclass(frozen=True)
class Gpu:
    name: str
    uuid: str
    capability: str
    memory: int
    one_process: bool = False  # its compute mode allows a single process
    mps: bool = False
    peers: list[int] = field(default_factory=list, hash=False)


@dataclass(frozen=True)
class Machine:
    """With neither GPUs nor a `problem`, the machine simply has none."""

    gpus: tuple[Gpu, ...] = ()
    cuda: str | None = None  # the newest CUDA that the driver supports
    problem: str | None = None


def discover() -> Machine:
    answer = _ask("gpus", {})
    if answer.get("gpus"):
        major, minor = divmod(answer["cuda"] // 10, 100)
        return Machine(tuple(_gpu(**gpu) for gpu in answer["gpus"]), f"{major}.{minor}")

    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    hidden = visible is not None and visible.strip() in ("", "-1", "NoDevFiles")
    nodes = bool(glob.glob("/dev/nvidia[0-9]*"))
    none_found = answer.get("status") in (_NO_DEVICE, _STUB_LIBRARY) or "gpus" in answer
    no_driver = "No such file" in answer.get("unloadable", "")
    if hidden or (
        not nodes and (no_driver or (none_found and not visible and not _card_on_the_bus()))
    ):
        return Machine()
    remedy = "check the driver with nvidia-smi"
    if visible is not None:
        remedy += f", and that CUDA_VISIBLE_DEVICES={visible} names a GPU"
    return Machine(
        problem=f"a GPU or its driver is present but unusable ({_why(answer)}); {remedy}"
    )


def _gpu(compute_mode: int | None, mps_enabled: int | None, **facts: Any) -> Gpu:
    uses_mps = mps.daemon_is_running(os.environ) if mps_enabled is None else bool(mps_enabled)
    # Under MPS the server is the one process, however many clients it has.
    return Gpu(**facts, one_process=bool(compute_mode) and not uses_mps, mps=uses_mps)


def numbered_uuids(settings: Mapping[str, str | None]) -> list[str]:
    """The cards that 0, 1, ... name in CUDA_VISIBLE_DEVICES; none if the driver will not say."""
    answer = _ask("gpus", {**settings, "CUDA_VISIBLE_DEVICES": None})
    return [gpu["uuid"] for gpu in answer.get("gpus", ())]


def malfunction(gpu: Gpu, variables: Mapping[str, str] | None = None) -> str | None:
    """Why a fresh process cannot use this GPU, or None if it can."""
    # The check uses one stream, and a context with fewer queues is much quicker to make.
    settings = {"CUDA_VISIBLE_DEVICES": gpu.uuid, "CUDA_DEVICE_MAX_CONNECTIONS": "1"}
    answer = _ask("works", {**settings, **(variables or {})})
    return _why(answer) if answer else None


def _ask(question: str, settings: Mapping[str, str | None]) -> dict[str, Any]:
    command = [sys.executable, "-I", "-S", str(Path(__file__).with_name("probe.py")), question]
    probe = subprocess.Popen(
        command,
        env={k: v for k, v in {**os.environ, **settings}.items() if v is not None},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    try:
        answer: dict[str, Any] = json.loads(probe.communicate(timeout=_PATIENCE)[0])
    except subprocess.TimeoutExpired:
        return {"lost": f"the driver did not answer in {_PATIENCE} s"}
    except ValueError:
        return {"lost": f"a process that called the driver ended with status {probe.returncode}"}
    finally:
        probe.kill()  # with no wait: it may be stuck in the driver for good
    return answer


def _why(answer: dict[str, Any]) -> str:
    if "status" in answer:
        status = answer["status"]
        name = f": {by_code('cuda', status).name} ({status})" if status > 0 else ""
        return f"{answer['call']} failed{name}"
    return str(answer.get("unloadable") or answer.get("lost") or "the driver lists no GPU")


def _card_on_the_bus() -> bool:
    for device in Path("/sys/bus/pci/devices").glob("*"):
        with contextlib.suppress(OSError):
            vendor, kind = ((device / name).read_text() for name in ("vendor", "class"))
            if vendor.startswith("0x10de") and kind.startswith("0x03"):
                return True
    return False
