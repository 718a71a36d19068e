"""The GPUs of a suite. It sees them all, as it does in plain pytest."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

from gpurepro._machine.gpus import Machine, malfunction
from gpurepro._machine.leases import Leases, Need

# Another program has filled the GPU, or has it in exclusive-process mode.
_BUSY = ("cudaErrorMemoryAllocation (2)", "cudaErrorDevicesUnavailable (46)")


class SuiteGpus:
    def __init__(self, machine: Machine) -> None:
        self.machine, self._gpus = machine, machine.gpus
        self._lease: contextlib.ExitStack | None = None

    @property
    def admit_one_process(self) -> bool:
        return any(gpu.one_process for gpu in self._gpus)

    def lease(self, alone: bool) -> None:
        if self._gpus and not self._lease:
            self._lease = contextlib.ExitStack()
            need = Need(len(self._gpus), 1, alone)
            self._lease.enter_context(Leases().take(lambda: self._gpus, need))

    def release(self) -> None:
        if self._lease:
            self._lease.close()
        self._lease = None

    def trouble(self) -> str | None:
        """Why a new process cannot use one of them."""
        with ThreadPoolExecutor(max(1, len(self._gpus))) as threads:
            for gpu, why in zip(self._gpus, threads.map(malfunction, self._gpus), strict=True):
                if why and not why.endswith(_BUSY):
                    return (
                        f"{gpu.name} ({gpu.uuid}) stopped working: {why}; check it with nvidia-smi"
                    )
        return None
