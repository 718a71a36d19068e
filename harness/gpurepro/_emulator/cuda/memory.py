"""Allocating, copying and setting memory."""

import mmap

from ..errors import Failure, Status, require, unmodelled
from ..ptx.parse import round_up
from ..ptx.state import Array
from . import capture, contexts, streams
from .address_space import DEVICE_ADDRESSES, Mapping, anonymous, host_bytes, space
from .machine import MEMORY, host
from .scheduler import scheduler

HOST_TO_HOST, HOST_TO_DEVICE, DEVICE_TO_HOST, DEVICE_TO_DEVICE, INFERRED = range(5)
_STAGED_BYTES = 1 << 20  # a pageable upload up to this size does not wait for its stream


def allocate(size: int) -> int:
    context = contexts.current()
    capture.check_safe()
    require(size or host.runtime)
    return size and space.allocate(size, context.device, context)


def free(address: int) -> None:
    context = contexts.current()
    if address:
        capture.check_safe()
        mapping = _allocated_at(address, "small", "large")
        owner = mapping.owner if isinstance(mapping.owner, contexts.Context) else context
        scheduler.wait(owner.work())
        space.free(address)


def allocate_in_order(size: int, handle: int) -> int:
    stream = streams.find(handle)
    if stream.capture:
        unmodelled("a stream-ordered allocation during a capture")
    if not size:
        return 0
    address = space.allocate(size, stream.context.device, stream.context)
    _allocated_at(address, "small", "large").stream_ordered.add(address)
    return address


def free_in_order(address: int, handle: int) -> None:
    allocate_in_order(0, handle)
    if address:
        _allocated_at(address, "small", "large")
        streams.find(handle).submit(lambda: space.free(address))


def allocate_pinned(size: int, flags: int = 0) -> int:
    context = contexts.current()
    capture.check_safe()
    require(size < MEMORY, Status.OUT_OF_MEMORY)
    if not size:
        return 0
    data = anonymous(round_up(size, mmap.PAGESIZE))
    address: int = data.ctypes.data
    space.add(Mapping(address, data, None, context, "host", {address: size}))
    return address


def free_pinned(address: int) -> None:
    context = contexts.current()
    if address:
        capture.check_safe()
        _allocated_at(address, "host")
        scheduler.wait(context.work())
        space.free(address)


def register_pinned(address: int, size: int, flags: int = 0) -> None:
    context = contexts.current()
    require(address and size)
    if space.find(address) or space.find(address + size - 1):
        unmodelled("pinning memory that is pinned already")
    space.add(Mapping(address, host_bytes(address, size), None, context, "host", {address: size}))


def _allocated_at(address: int, *kinds: str) -> Mapping:
    mapping = space.find(address)
    if not mapping or mapping.kind not in kinds or address not in mapping.allocations:
        raise Failure(Status.INVALID_VALUE)
    return mapping


def address_range(address: int) -> tuple[int, int]:
    contexts.current()
    if not (mapping := space.find(address)) or not (found := mapping.allocation(address)):
        raise Failure(Status.NOT_FOUND)
    return found


def _side(address: int, size: int, on_device: bool) -> Mapping | None:
    """The mapping at one end of a copy, or None for pageable memory."""
    mapping = space.find(address)
    if not mapping:
        require(address and not on_device and address not in DEVICE_ADDRESSES)
        return None
    start, length = mapping.allocation(address) or (0, 0)
    require(address + size <= start + length and (mapping.kind != "virtual" or mapping.access))
    return mapping


def _bytes(address: int, size: int, mapping: Mapping | None) -> Array:
    if not mapping:
        return host_bytes(address, size)
    require(space.find(address), Status.ILLEGAL_ADDRESS)  # it may have gone since it was queued
    mapping = space.find(address) or mapping
    return mapping.data[address - mapping.start :][:size]


def copy(to: int, source: int, size: int, kind: int = INFERRED, handle: int | None = None) -> None:
    """With no stream, this is the call without "Async". Either kind may make the host wait."""
    stream = streams.find(handle or 0)
    if not size:
        return
    target = _side(to, size, kind in (HOST_TO_DEVICE, DEVICE_TO_DEVICE))
    origin = _side(source, size, kind in (DEVICE_TO_HOST, DEVICE_TO_DEVICE))
    to_device, from_device = (bool(end and end.device is not None) for end in (target, origin))
    require(not (to_device and kind in (HOST_TO_HOST, DEVICE_TO_HOST)))
    require(not (from_device and kind in (HOST_TO_HOST, HOST_TO_DEVICE)))
    if stream.capture and not (target and origin):
        unmodelled("a copy of pageable memory during a capture")
    staged = None if origin else host_bytes(source, size).copy()

    def action() -> None:
        _bytes(to, size, target)[:] = _bytes(source, size, origin) if staged is None else staged

    work = stream.submit(action)
    if handle is None:
        waits = not (to_device and from_device)
    else:
        waits = not target or (not origin and size > _STAGED_BYTES)
    if waits:
        scheduler.wait([work])


def fill(address: int, value: int, count: int, handle: int = 0, width: int = 1) -> None:
    stream, size = streams.find(handle), count * width
    if not size:
        return
    mapping = _side(address, size, on_device=True)
    require(address % width == 0)

    def action() -> None:
        items = _bytes(address, size, mapping).view(f"u{width}")
        # In pieces, skipping those that need no change, so that zeroes stay untouched pages.
        for start in range(0, count, 1 << 20):
            if value or items[start : start + (1 << 20)].max():
                items[start : start + (1 << 20)] = value % 256**width

    stream.submit(action)
