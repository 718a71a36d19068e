"""How `CUDA_VISIBLE_DEVICES` names the GPUs that a trial has leased.

A UUID means the same card everywhere. But vLLM and DeepSpeed's launcher call `int()` on each name,
so whatever may run them gets numbers.
"""

import threading
from collections.abc import Sequence

from gpurepro._execution.job import Job
from gpurepro._execution.worker.setup import NVML_ORDER
from gpurepro._machine import mps
from gpurepro._machine.environment import installed
from gpurepro._machine.gpus import Gpu, numbered_uuids

_ORDER = "CUDA_DEVICE_ORDER"
_PACKAGES_THAT_NEED_NUMBERS = {"vllm", "deepspeed"}


class DeviceNames:
    """Safe to use from several threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._uuids: dict[frozenset[tuple[str, str | None]], list[str]] = {}  # by settings

    def of(self, gpus: Sequence[Gpu], job: Job) -> tuple[str, ...]:
        uuids = tuple(gpu.uuid for gpu in gpus)
        # To NVML a number is a whole card, so a MIG instance has none.
        if not _wants_numbers(job) or any(uuid.startswith("MIG") for uuid in uuids):
            return uuids
        # An MPS daemon renumbers the cards for its clients.
        axes = {k: v for k, v in job.cell.env.items() if k in (_ORDER, mps.PIPE_DIRECTORY)}
        settings = {**NVML_ORDER, **axes}
        with self._lock:
            if (key := frozenset(settings.items())) not in self._uuids:
                self._uuids[key] = numbered_uuids(settings)
            numbered = self._uuids[key]
        if not set(uuids) <= set(numbered):  # a guess could name a card that is someone else's
            return uuids
        return tuple(str(numbered.index(uuid)) for uuid in uuids)

    def forget(self) -> None:
        """When a card drops out, the cards after it are renumbered."""
        with self._lock:
            self._uuids.clear()


def _wants_numbers(job: Job) -> bool:
    """Finding them starts the driver once more, so other cases do without."""
    if job.command or _ORDER in job.cell.env:
        return True
    return not _PACKAGES_THAT_NEED_NUMBERS.isdisjoint(installed())
