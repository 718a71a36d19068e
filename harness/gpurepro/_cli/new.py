"""gpurepro new"""

import os
import re
import shlex
from pathlib import Path
from typing import Annotated

import typer

from gpurepro._model.problems import BadInput

_CASE = '''\
"""Tell the bug's story here: its symptom, its mechanism and its fix."""

import {module}

from gpurepro import WrongResult, case


@case(
    # source="https://...",  # the bug report
    gpus={gpus}
    threads=[1, 2],
    # The fault that the faulty code must show. For a CUDA error: CudaError("cudaErrorAssert").
    faulty=WrongResult(match="left out"),
)
def test_{name}(rank, fixed):
    # Every thread of every process runs this. Replace the example with your own bug: here, a
    # block count that is rounded down leaves the last values out.
    size, block = 1000, 256
    blocks = size // block
    if fixed:
        blocks = (size + block - 1) // block

    out = {zeros}
    out[: blocks * block] = 1
    assert out.sum() == size, "some values were left out"
'''
_ARRAYS = {
    "numpy": ("numpy as xp", "xp.zeros(size, xp.float32)"),
    "cupy": ("cupy as xp", "xp.zeros(size, xp.float32)"),
    "torch": ("torch", 'torch.zeros(size, device="cuda")'),
}


def new(
    name: Annotated[str, typer.Argument(help="The case's name, such as stale_pointer.")],
    folder: Annotated[
        Path | None,
        typer.Option("--dir", help="Where it goes. Default: ./cases, or pytest's first testpath."),
    ] = None,
    gpu: Annotated[
        bool | None,
        typer.Option(
            "--gpu/--host", help="Use CuPy or PyTorch, or only NumPy. Default: as this machine can."
        ),
    ] = None,
) -> None:
    """Write a case that runs as generated."""
    from gpurepro._machine.gpus import discover
    from gpurepro._machine.versions import is_installed
    from gpurepro._results.writer import writing

    stem = name.removesuffix(".py").replace("-", "_").removeprefix("test_")
    if not re.fullmatch(r"\w{1,100}", stem, re.ASCII):
        raise BadInput(f"a case's name is made of letters, digits and _, not {name!r}")
    folder = folder or _default_folder()
    path = folder / f"test_{stem}.py"
    if taken := next(folder.rglob(path.name), None):  # pytest cannot import two of one name
        raise BadInput(f"{taken} already exists; choose another name")
    framework = next(filter(is_installed, ("cupy", "torch")), None)
    gpu = bool(framework and discover().gpus) if gpu is None else gpu
    module, zeros = _ARRAYS[framework or "cupy" if gpu else "numpy"]  # the emulator has a CuPy
    gpus = "[1]," if gpu else "[0],  # host only; for a GPU, make this [1] and use CuPy or PyTorch"
    with writing(path):
        folder.mkdir(parents=True, exist_ok=True)
        with open(path, "x") as file:
            file.write(_CASE.format(name=stem, module=module, zeros=zeros, gpus=gpus))
    print(f"Wrote {path}\nRun it with: gpurepro run {shlex.quote(str(path))}")


def _default_folder() -> Path:
    """One that a plain `pytest` will look in, unless the project already has ./cases."""
    from gpurepro._tools.pytest_project import read_project

    paths = [] if os.path.isdir("cases") else read_project().testpaths
    return Path(os.path.relpath(next((path for path in paths if path.is_dir()), "cases")))
