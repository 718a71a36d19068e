"""The environment and the devices that a process has when its case is imported."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from gpurepro._execution import torchrun
from gpurepro._execution.job import Job
from gpurepro._execution.startup import gpurepro_hooks, gpurepro_store
from gpurepro._frameworks import FRAMEWORKS

LOOPBACK = {"NCCL_SOCKET_IFNAME": "lo", "NCCL_IB_DISABLE": "1", "GLOO_SOCKET_IFNAME": "lo"}
# Programs pass the numbers in CUDA_VISIBLE_DEVICES to NVML too, and it counts in this order.
NVML_ORDER = {"CUDA_DEVICE_ORDER": "PCI_BUS_ID"}


def settings(job: Job, process: int) -> dict[str, str]:
    """Only what is read after import belongs here; the rest needs a fork server of its own."""
    defaults = LOOPBACK | NVML_ORDER if any(map(str.isdecimal, job.visible)) else LOOPBACK
    values = {name: value for name, value in defaults.items() if name not in job.cell.env}
    values["CUDA_VISIBLE_DEVICES"] = ",".join(job.visible)
    if job.evidence == "shared":
        # NCCL refuses two ranks on one GPU, unless it takes them for different hosts.
        values["NCCL_HOSTID"] = f"gpurepro-{process}"
    if job.process.libraries and not job.command:  # a command's copies have RANK
        values["GPUREPRO_RANK"] = str(process)
    if job.process.hooks:
        path = [os.path.dirname(gpurepro_hooks.__file__), os.environ.get("PYTHONPATH")]
        values["PYTHONPATH"] = os.pathsep.join(filter(None, path))
        values[gpurepro_hooks.VARIABLE] = json.dumps(job.process.hooks)
    return values | dict(job.process.variables)


def prepare(job: Job, process: int, scratch: str, unmodelled: Callable[[str], NoReturn]) -> None:
    os.chdir(job.directory)
    os.environ.update(settings(job, process))
    for framework in FRAMEWORKS:
        for name, value in framework.shares_gpu_variables.items():
            if name not in job.cell.env:
                os.environ.setdefault(name, value)
    if job.cell.processes > 1:
        device = job.device_of(process, 0)  # programs pick their GPU by LOCAL_RANK
        os.environ.update(torchrun.variables(job, process, process if device is None else device))
        keep = gpurepro_store.keep_on_loopback
        gpurepro_hooks.when_imported(gpurepro_store.MODULE, lambda _: keep())
    if job.evidence == "emulated":
        from gpurepro import _emulator

        seed = None if job.seed is None else job.trial_seed
        _emulator.start(
            gpus=job.cell.gpus,
            seed=seed if job.process.emulator_seed is None else job.process.emulator_seed,
            peer_access=job.peer_access,
            scratch=Path(scratch),
            unmodelled=unmodelled,
        )
    gpurepro_hooks.install()
