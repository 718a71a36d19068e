"""Uses an installed gpurepro as a newcomer would, in the current folder."""

import json
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import gpurepro
from gpurepro._cli import app

HOST_CASE = """
import logging, warnings
from gpurepro import Raises, call, case, delay

@case(gpus=[0], faulty=Raises(ZeroDivisionError))
def test_on_the_host(rank, fixed, monkeypatch, caplog, capsys, recwarn, request, tmp_path):
    # A worker makes these by pytest's private means, which differ between its releases.
    print("printed"), logging.warning("logged"), warnings.warn("warned")
    with capsys.disabled():
        print("not captured")
    assert (capsys.readouterr().out, caplog.messages, len(recwarn)) == ("printed\\n", ["logged"], 1)
    assert request.config.getoption("--gpurepro-device", "") != "cuda"
    1 / fixed
"""
KERNEL_CASE = """
import cupy as cp
from gpurepro import CudaError, case

WRITE = cp.RawKernel('extern "C" __global__ void write(int* p) { *p = 1; }', "write")

@case(faulty=CudaError("cudaErrorIllegalAddress"))
def test_with_a_kernel(rank, fixed):
    out = cp.zeros(1, cp.int32)
    WRITE((1,), (1,), (out if fixed else 0,))
    assert out.get()[0] == 1
"""


def run(*command: str, status: int = 0) -> str:
    program = Path(sys.executable).with_name(command[0])
    done = subprocess.run([program, *command[1:]], capture_output=True, text=True)
    output = done.stdout + done.stderr
    if done.returncode != status:
        sys.exit(f"{output}\n{' '.join(command)}: exit status {done.returncode}, not {status}")
    return output


tops = {file.parts[0] for file in metadata.files("gpurepro") or []}
assert {top for top in tops if not top.endswith(".dist-info")} == {"..", "gpurepro"}, tops

assert "--gpurepro-device" in run("pytest", "--help")
for command in [[], *([each.name] for each in app.registered_commands)]:
    assert " ".join(["Usage: gpurepro", *command]) in run("gpurepro", *command, "--help")

some = "unmapped_peer_memory or multi_gpu_reduce or (missing_binary and other_cubin)"
run("gpurepro", "run", "-k", some, "--device=emulated", "--out=bundled")
bundled = gpurepro.load("bundled")
assert set(bundled.verdict) == {"pass", "reproduced"}, bundled
assert bundled.id.str.startswith("cases/").all(), bundled.id

Path("test_host.py").write_text(HOST_CASE)
Path("test_kernel.py").write_text(KERNEL_CASE)
mine = ("gpurepro", "run", "test_host.py", "test_kernel.py", "--device=emulated")
run(*mine, "--out=own")
run("pytest", "--gpurepro-device=emulated", "--gpurepro-out=through_pytest")
for folder in ("own", "through_pytest"):
    cells = gpurepro.load(folder)
    found = sorted(zip(cells.device, cells.verdict, strict=True))
    assert found == [(d, v) for d in ("emulated", "host") for v in ("pass", "reproduced")], found

run(*mine, "--out=own", "--resume")
Path("test_host.py").write_text(HOST_CASE.replace("1 / fixed", "2 / fixed"))
assert "test_host.py changed" in run(*mine, "--out=own", "--resume", status=2)

# Its exit status depends on the machine's driver, so only the trials are judged.
doctor = subprocess.run([sys.executable, "-m", "gpurepro", "doctor", "--json"], capture_output=True)
checks = {check["name"]: check for check in json.loads(doctor.stdout)}
assert checks["host trial"]["status"] == checks["emulator"]["status"] == "ok", checks
