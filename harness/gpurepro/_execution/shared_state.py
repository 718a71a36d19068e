"""Memory that a trial's processes share with their supervisor.

A rank that is stuck cannot say where it is, so each writes its state here as it goes.
"""

import mmap
import os

from gpurepro._execution.memory_file import memory_file

STATES = ("starting", "running", "waiting", "reporting", "finished", "failed", "skipped")


class SharedState:
    def __init__(self, ranks: int, descriptor: int | None = None) -> None:
        self._ranks = ranks
        self._size = 16 * ranks  # a state and a thread id for each rank; a parcel follows them
        if descriptor is None:
            descriptor = memory_file("shared_state")
            os.ftruncate(descriptor, self._size)
        self.descriptor = descriptor
        self._memory = mmap.mmap(descriptor, self._size)
        self._words = memoryview(self._memory).cast("Q")

    def set_state(self, rank: int, state: str) -> None:
        self._words[rank] = STATES.index(state)

    def states(self) -> list[str]:
        return [STATES[word] for word in self._words[: self._ranks]]

    def set_thread(self, rank: int, ident: int) -> None:
        self._words[self._ranks + rank] = ident

    def thread(self, rank: int) -> int:
        return self._words[self._ranks + rank]

    def put_parcel(self, data: bytes) -> None:
        os.ftruncate(self.descriptor, self._size + len(data))
        with mmap.mmap(self.descriptor, 0) as memory:
            memory[self._size :] = data

    def parcel(self) -> bytes:
        with mmap.mmap(self.descriptor, 0) as memory:
            return memory[self._size :]

    def close(self) -> None:
        self._words.release()
        self._memory.close()
        os.close(self.descriptor)
