"""The driver's Xid events. They name a GPU, but no process."""

import contextlib
import threading
from collections.abc import Sequence
from typing import Any

from gpurepro._machine.gpus import Gpu


class XidEvents:
    """Gives nothing where NVML is missing or will not say."""

    def __init__(self, gpus: Sequence[Gpu]) -> None:
        self._lock = threading.Lock()
        self._sets: dict[str, Any] = {}
        if not gpus:
            return
        import pynvml

        with contextlib.suppress(pynvml.NVMLError):
            pynvml.nvmlInit()
            for gpu in gpus:
                card = pynvml.nvmlDeviceGetHandleByUUID(gpu.uuid)
                events = pynvml.nvmlEventSetCreate()
                pynvml.nvmlDeviceRegisterEvents(card, pynvml.nvmlEventTypeXidCriticalError, events)
                self._sets[gpu.uuid] = events

    def take(self, gpus: Sequence[Gpu]) -> tuple[int, ...]:
        """The events of these GPUs since the last call."""
        found: list[int] = []
        for events in (self._sets[gpu.uuid] for gpu in gpus if gpu.uuid in self._sets):
            import pynvml

            with self._lock, contextlib.suppress(pynvml.NVMLError):  # a timeout ends the list
                while len(found) < 1000:
                    found.append(int(pynvml.nvmlEventSetWait(events, 0).eventData))
        return tuple(dict.fromkeys(found))
