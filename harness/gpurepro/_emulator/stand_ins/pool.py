"""CuPy's memory pool: blocks split and merge, and go back to the stream that they came from."""

from __future__ import annotations

import contextlib
import gc
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ..cuda import streams
from ..cuda.machine import MEMORY, finalise, run_finalisers
from ..errors import Status
from ..ptx.parse import round_up
from .backends import runtime
from .devices import get_current_stream
from .exceptions import CUDARuntimeError, OutOfMemoryError, runtime_call
from .missing import Partial
from .pointers import BaseMemory, Memory, MemoryPointer

Allocator = Callable[[int], MemoryPointer]
_UNIT = 512


@dataclass(eq=False)
class _Block:
    memory: BaseMemory
    offset: int
    size: int

    @property
    def whole(self) -> bool:
        return self.size == self.memory.size


@dataclass
class _DevicePool:
    arenas: defaultdict[object, list[_Block]] = field(default_factory=lambda: defaultdict(list))
    # The pool must refer to the blocks in use. Otherwise the collector takes a block's memory for
    # garbage along with a cycle that holds its array, and frees what then goes back to an arena.
    in_use: set[_Block] = field(default_factory=set)
    used: int = 0
    limit: int = 0

    def free_blocks(self) -> list[_Block]:
        return [block for arena in self.arenas.values() for block in arena]


class PooledMemory(BaseMemory):
    def __init__(self, block: _Block, pool: _DevicePool, arena: list[_Block]) -> None:
        self.ptr, self.size = block.memory.ptr + block.offset, block.size
        self.device_id = block.memory.device_id
        self._home = block, pool, arena
        pool.in_use.add(block)
        pool.used += block.size

    def __del__(self) -> None:
        home = self._home
        finalise(lambda: _give_back(*home))


def _give_back(block: _Block, pool: _DevicePool, arena: list[_Block]) -> None:
    pool.in_use.remove(block)
    pool.used -= block.size
    for other in [other for other in arena if other.memory is block.memory]:
        if other.offset + other.size == block.offset or block.offset + block.size == other.offset:
            arena.remove(other)
            block.offset, block.size = min(block.offset, other.offset), block.size + other.size
    arena.append(block)


def _arena_key(stream: Any) -> object:
    return threading.get_ident() if stream.ptr == streams.PER_THREAD else stream.ptr


def _unpooled(size: int) -> MemoryPointer:
    return MemoryPointer(Memory(size), 0)


class MemoryPool(Partial):
    def __init__(self, allocator: Allocator | None = None) -> None:
        self._allocator = allocator or _unpooled
        self._pools: defaultdict[int, _DevicePool] = defaultdict(_DevicePool)

    @property
    def _pool(self) -> _DevicePool:
        return self._pools[runtime.getDevice()]

    @runtime_call
    def malloc(self, size: int) -> MemoryPointer:
        if not size:
            return _unpooled(0)
        size, pool = round_up(size, _UNIT), self._pool
        arena = pool.arenas[_arena_key(get_current_stream())]
        if fitting := [block for block in reversed(arena) if block.size >= size]:
            arena.remove(block := min(fitting, key=lambda block: block.size))
            if block.size > size:
                arena.append(_Block(block.memory, block.offset + size, block.size - size))
                block.size = size
        else:
            block = _Block(self._grow(size), 0, size)
        return MemoryPointer(PooledMemory(block, pool, arena), 0)

    def _grow(self, size: int) -> BaseMemory:
        limit = self._pool.limit
        for attempt in range(3):
            try:
                if not limit or self.total_bytes() + size <= limit:
                    return self._allocator(size).mem
            except CUDARuntimeError as error:
                if error.status != Status.OUT_OF_MEMORY:
                    raise
            if attempt:
                gc.collect()
            self.free_all_blocks()
            run_finalisers()
        raise OutOfMemoryError(size, self.total_bytes(), limit)

    @runtime_call
    def free_all_blocks(self, stream: Any = None) -> None:
        run_finalisers()
        for key, arena in self._pool.arenas.items():
            if stream is None or key == _arena_key(stream):
                arena[:] = [block for block in arena if not block.whole]

    def n_free_blocks(self) -> int:
        return len(self._pool.free_blocks())

    def used_bytes(self) -> int:
        return self._pool.used

    def free_bytes(self) -> int:
        return sum(block.size for block in self._pool.free_blocks())

    def total_bytes(self) -> int:
        return self.used_bytes() + self.free_bytes()

    def set_limit(self, size: int | None = None, fraction: float | None = None) -> None:
        self._pool.limit = size or int((fraction or 0) * MEMORY)

    def get_limit(self) -> int:
        return self._pool.limit


default_pool = MemoryPool()
_allocator: Allocator = default_pool.malloc
_in_thread = threading.local()


def get_allocator() -> Allocator:
    return getattr(_in_thread, "allocator", None) or _allocator


def set_allocator(allocator: Allocator | None = None) -> None:
    global _allocator
    _allocator = allocator or _unpooled


@contextlib.contextmanager
def using_allocator(allocator: Allocator | None = None) -> Iterator[None]:
    previous, _in_thread.allocator = getattr(_in_thread, "allocator", None), allocator or _unpooled
    try:
        yield
    finally:
        _in_thread.allocator = previous


def alloc(size: int) -> MemoryPointer:
    return get_allocator()(size)
