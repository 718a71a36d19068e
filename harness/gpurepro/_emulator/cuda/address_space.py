"""One address space for all devices and pinned host memory, as with unified addressing.

Device addresses are made up, so the host cannot follow them. Their bytes live in anonymous
mappings, which cost no RAM until they are touched.
"""

import bisect
import ctypes
import mmap
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from ..errors import Status, require, unmodelled
from ..ptx.parse import round_up
from ..ptx.state import Array
from .machine import MEMORY

PAGE = 2 << 20
DEVICE_ADDRESSES = range(0x6000 << 32, 0x6800 << 32)
_GUARD = 8 << 30  # between mappings, so that a wrapped 32-bit offset finds nothing
_MAP_NORESERVE = 0x4000


@dataclass(eq=False)
class Mapping:
    start: int
    data: Array
    device: int | None  # None for pinned host memory
    owner: object  # the context
    kind: str  # "small" (several allocations to a page), "large", "virtual", "imported", "host"
    allocations: dict[int, int] = field(default_factory=dict)  # address to size
    access: dict[int, int] = field(default_factory=dict)  # of virtual memory: flags by device
    stream_ordered: set[int] = field(default_factory=set)  # the allocations from mallocAsync
    exported: int = 0  # the number of the file that other processes map

    def allocation(self, address: int) -> tuple[int, int] | None:
        if address in self.allocations:
            return address, self.allocations[address]
        return next(((at, n) for at, n in self.allocations.items() if at <= address < at + n), None)


def anonymous(size: int) -> Array:
    try:
        return np.frombuffer(mmap.mmap(-1, size, mmap.MAP_PRIVATE | _MAP_NORESERVE), np.uint8)
    except OSError:
        unmodelled(f"an allocation of {size} bytes, which this host will not map")


def host_bytes(address: int, size: int) -> Array:
    return np.frombuffer(memoryview((ctypes.c_char * size).from_address(address)), np.uint8)


def first_fit(taken: dict[int, int], start: int, end: int, size: int, unit: int) -> int | None:
    for address in sorted(taken):
        if address - start >= size:
            break
        start = address + round_up(taken[address], unit)
    return start if start + size <= end else None


class AddressSpace:
    def __init__(self) -> None:
        self.mappings: list[Mapping] = []
        self.used: Counter[int] = Counter()
        self._next = DEVICE_ADDRESSES.start
        self._released: defaultdict[int, list[int]] = defaultdict(list)

    def find(self, address: int) -> Mapping | None:
        index = bisect.bisect(self.mappings, address, key=lambda mapping: mapping.start)
        mapping = self.mappings[index - 1] if index else None
        return mapping if mapping and address < mapping.start + len(mapping.data) else None

    def reserve(self, size: int) -> int:
        if self._released[size]:
            return self._released[size].pop()  # the driver, too, hands addresses out again
        crowded = self._next > DEVICE_ADDRESSES[len(DEVICE_ADDRESSES) // 2]
        self._next += (PAGE if crowded else _GUARD) + size
        require(self._next in DEVICE_ADDRESSES, Status.OUT_OF_MEMORY)
        return self._next - size

    def charge(self, device: int, size: int) -> None:
        require(self.used[device] + size <= MEMORY, Status.OUT_OF_MEMORY)
        self.used[device] += size

    def add(self, mapping: Mapping) -> Mapping:
        bisect.insort(self.mappings, mapping, key=lambda mapping: mapping.start)
        return mapping

    def remove(self, mapping: Mapping) -> None:
        self.mappings.remove(mapping)
        if mapping.device is not None and mapping.kind in ("small", "large"):
            self.used[mapping.device] -= len(mapping.data)
            self._released[len(mapping.data)].append(mapping.start)

    def allocate(self, size: int, device: int, owner: object) -> int:
        """The driver maps whole pages, and packs small allocations into them."""
        kind = "small" if size <= PAGE // 2 else "large"
        for page in self.mappings if kind == "small" else ():
            if page.kind == kind and page.owner is owner:
                address = first_fit(page.allocations, page.start, page.start + PAGE, size, 512)
                if address:
                    page.allocations[address] = size
                    return address
        mapped = round_up(size, PAGE)
        self.charge(device, mapped)
        address = self.reserve(mapped)
        self.add(Mapping(address, anonymous(mapped), device, owner, kind, {address: size}))
        return address

    def free(self, address: int) -> None:
        if mapping := self.find(address):
            mapping.allocations.pop(address, None)
            mapping.stream_ordered.discard(address)
            if not mapping.allocations:
                self.remove(mapping)


space = AddressSpace()
