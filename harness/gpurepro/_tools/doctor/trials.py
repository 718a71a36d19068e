"""Real trials of tiny cases, started as a user would start them."""

import csv
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from gpurepro._execution.exit_codes import ending

_PATIENCE = 180

# Each has a fault and its fix, so a harness that ran no body, or missed a fault, cannot pass.
_RAISES = """
from gpurepro import Raises, case

@case(gpus=[{gpus}], faulty=Raises(ZeroDivisionError))
def test_doctor(rank, fixed):
    1 / fixed
"""
_KERNEL = """
import cupy as cp
from gpurepro import WrongResult, case

@case(faulty=WrongResult())
def test_doctor(rank, fixed):
    out = cp.zeros(1, cp.int32)
    store = cp.RawKernel('extern "C" __global__ void store(int* p, int n) { *p = n; }', "store")
    store((1,), (1,), (out, cp.int32(fixed)))
    assert out.get()[0] == 1
"""
# The case and its --device. A host case asks for the emulator so that a broken GPU cannot stop it.
_TRIALS = {
    "host": (_RAISES.format(gpus=0), "emulated"),
    "emulated": (_KERNEL, "emulated"),
    "cuda": (_RAISES.format(gpus=1), "cuda"),
}


def trial(kind: str) -> dict[str, Any]:
    """Empty if all went well; otherwise "failed" says why."""
    source, device = _TRIALS[kind]
    try:
        with tempfile.TemporaryDirectory(prefix="gpurepro-", ignore_cleanup_errors=True) as folder:
            why = _failure(Path(folder), source, device)
    except subprocess.TimeoutExpired:
        why = f"no answer in {_PATIENCE} s"
    except OSError as error:
        why = str(error)
    return {"failed": why[:400]} if why else {}


def _failure(folder: Path, source: str, device: str) -> str | None:
    case, table = folder / "test_doctor.py", folder / "run" / "cells.csv"
    case.write_text(source)
    (folder / "pytest.ini").touch()  # or pytest would take the settings of a folder above
    command = [sys.executable, "-P", "-m", "gpurepro", "run", str(case), f"--device={device}"]
    done = subprocess.run(
        [*command, f"--out={table.parent}"],
        env=os.environ | {"GITHUB_STEP_SUMMARY": ""},  # this run is not the job's result
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=_PATIENCE,
    )
    cells = (
        list(csv.DictReader(table.read_text("utf-8").splitlines(True))) if table.exists() else []
    )
    for cell in cells:
        if cell["verdict"] != ("pass" if cell["variant"] == "fixed" else "reproduced"):
            return f"{cell['verdict']}: {cell['reason']}"
    if len(cells) == 2 and not done.returncode:
        return None
    lines = (done.stdout + done.stderr).splitlines()
    ours = [line for line in lines if "gpurepro: " in line or "Error" in line] or lines or [""]
    return f"gpurepro run {ending(done.returncode)[1]}: {ours[-1].strip('! ')}"
