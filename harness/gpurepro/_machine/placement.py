"""Where a cell runs on this machine, or why it does not."""

from dataclasses import dataclass

from gpurepro._machine import mps
from gpurepro._machine.gpus import Gpu, Machine
from gpurepro._model.cell import Cell
from gpurepro._model.plan import Evidence


@dataclass(frozen=True)
class Placement:
    evidence: Evidence | None = None
    skip: str | None = None
    error: str | None = None
    unaffected: str | None = None  # the installed version that is outside a case's `affected=`


def unmet_requirement(machine: Machine, device: str, required_gpus: int) -> str | None:
    found = len(machine.gpus)
    if (device == "cuda" or required_gpus) and machine.problem:
        return machine.problem
    if found < required_gpus:
        return (
            f"--require-gpus asks for {required_gpus} real GPUs, and {found} can be used; "
            "check nvidia-smi and CUDA_VISIBLE_DEVICES"
        )
    if device == "cuda" and not found:
        return (
            "--device cuda needs a GPU, and none was found; check nvidia-smi and "
            "CUDA_VISIBLE_DEVICES, or use --device emulated"
        )
    return None


def place(machine: Machine, gpus: int, shared: bool, device: str, may_emulate: bool) -> Placement:
    found = len(machine.gpus)
    if gpus == 0:
        return Placement("host")
    if device == "emulated":
        return Placement("emulated")
    if machine.problem:  # never emulated: that would hide a broken runner
        return Placement(error=machine.problem)
    if not found and may_emulate:
        return Placement("emulated")
    if not found:
        return Placement(skip="this machine has no GPU; --device emulated runs without one")
    if gpus <= found:
        return Placement("hardware")
    if shared:
        return Placement("shared")
    return Placement(skip=f"needs {gpus} GPUs, and this machine has {found}")


def suitable_gpus(machine: Machine, cell: Cell) -> list[Gpu]:
    """Those whose compute mode admits as many processes as the cell puts on one GPU."""
    several = cell.processes > min(cell.gpus, len(machine.gpus))
    exclusive = [gpu for gpu in machine.gpus if several and gpu.one_process]
    if exclusive and mps.PIPE_DIRECTORY in cell.env and mps.daemon_is_running(cell.env):
        return list(machine.gpus)
    return [gpu for gpu in machine.gpus if gpu not in exclusive]
