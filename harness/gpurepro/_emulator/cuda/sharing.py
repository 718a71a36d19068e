"""Memory that is mapped rather than allocated: the virtual memory API, and IPC handles."""

import os
import struct
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import Failure, Status, require, unmodelled
from ..ptx.state import Array
from . import contexts
from .address_space import PAGE, Mapping, anonymous, space
from .machine import machine

_ON_DEVICE = 1
_HANDLE = struct.Struct("<qqqqq24x")  # process, mapping number, offset, size, device


@dataclass
class Physical:
    device: int
    data: Array


_reserved: dict[int, int] = {}


def _device(location: Any) -> int:
    if int(location.type) != _ON_DEVICE:
        unmodelled("virtual memory that is not on a device")
    return machine.check_device(location.id)


def granularity(properties: Any, option: int) -> int:
    _device(properties.location)
    return PAGE


def create(size: int, properties: Any, flags: int) -> int:
    device = _device(properties.location)
    machine.check_healthy()
    require(size and size % PAGE == 0)
    space.charge(device, size)
    return machine.register(Physical(device, anonymous(size)))


def release(handle: int) -> None:
    physical = machine.find(Physical, handle)
    space.used[physical.device] -= len(physical.data)
    machine.forget(handle)


def reserve(size: int, alignment: int, hint: int, flags: int) -> int:
    machine.check_ready()
    require(size and size % PAGE == 0)
    _reserved[address := space.reserve(size)] = size
    return address


def unreserve(address: int, size: int) -> None:
    require(_reserved.get(address) == size and not _within(address, size))
    del _reserved[address]


def _within(address: int, size: int) -> list[Mapping]:
    return [m for m in space.mappings if m.kind == "virtual" and 0 <= m.start - address < size]


def map_physical(address: int, size: int, offset: int, handle: int, flags: int) -> None:
    physical = machine.find(Physical, handle)
    require(any(start <= address <= start + n - size for start, n in _reserved.items()))
    require(address % PAGE == 0 and not space.find(address) and not _within(address, size))
    if offset or size != len(physical.data):
        unmodelled("mapping a part of an allocation")
    space.add(Mapping(address, physical.data, physical.device, None, "virtual", {address: size}))


def _whole(address: int, size: int) -> list[Mapping]:
    machine.check_healthy()
    mappings = _within(address, size)
    require(size and sum(len(mapping.data) for mapping in mappings) == size)
    return mappings


def unmap(address: int, size: int) -> None:
    for mapping in _whole(address, size):
        space.remove(mapping)


def set_access(address: int, size: int, descriptions: Any, count: int) -> None:
    for mapping in _whole(address, size):
        for description in descriptions[:count]:
            device = _device(description.location)
            require(device == mapping.device or machine.peer_access, Status.INVALID_DEVICE)
            mapping.access[device] = int(description.flags)


def export(address: int) -> bytes:
    """The handle names the whole allocation, whichever of its addresses is given."""
    contexts.current()
    mapping = space.find(address)
    if not mapping or mapping.kind not in ("small", "large"):
        raise Failure(Status.INVALID_VALUE)
    start, size = mapping.allocation(address) or (0, 0)
    require(size and start not in mapping.stream_ordered)
    if not mapping.exported:
        mapping.exported = machine.register(mapping)
        path = machine.scratch / f"ipc-{os.getpid()}-{mapping.exported}"
        mapping.data.tofile(path)
        mapping.data = np.asarray(np.memmap(path))
    return _HANDLE.pack(os.getpid(), mapping.exported, start - mapping.start, size, mapping.device)


def open_exported(handle: bytes, flags: int = 1) -> int:
    context = contexts.current()
    require(len(handle) == _HANDLE.size)
    process, number, offset, size, device = _HANDLE.unpack(handle)
    path = machine.scratch / f"ipc-{process}-{number}"
    require(path.exists())
    require(process != os.getpid(), Status.INVALID_CONTEXT)
    if device != context.device:
        require(machine.peer_access, Status.PEER_ACCESS_UNSUPPORTED)
        context.peers.add(device)
    data = np.asarray(np.memmap(path))
    start = space.reserve(len(data))
    space.add(Mapping(start, data, device, context, "imported", {start + offset: size}))
    return int(start + offset)


def close_exported(address: int) -> None:
    contexts.current()
    mapping = space.find(address)
    require(mapping and mapping.kind == "imported" and address in mapping.allocations)
    space.free(address)
