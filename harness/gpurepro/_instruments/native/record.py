"""What the library saw and did in one process."""

from dataclasses import dataclass
from typing import Literal

from .places import Place
from .plan import Hold, OperationId

# The members of each are in the order of their enum in src/formats.h.
Kind = Literal[
    "kernel",
    "graph",
    "host_function",
    "copy",
    "upload",
    "download",
    "memset",
    "allocate_async",
    "free_async",
    "event_record",
    "stream_wait",
    "stream_sync",
    "event_sync",
    "context_sync",
    "allocate",
    "free",
]
SkipReason = Literal["budget", "capture", "refused", "too_many_streams"]
UnguardedReason = Literal[
    "budget", "capture", "spared", "library", "pool", "pitched", "managed", "mapped", "refused"
]
AllocationState = Literal["live", "freed", "unmapped"]
FindingKind = Literal["overrun", "write_after_free", "suspect", "unshareable"]


@dataclass(frozen=True)
class Stream:
    number: int
    in_pass: int
    device: int | None  # the one that was current at its first use
    kind: Literal["default", "per_thread", "created"]
    thread: int  # the one that used it first
    operations: int  # those that can be held; a stream that only waited has none
    delays: int


@dataclass(frozen=True)
class Operation:
    sequence: int  # the order in which the process issued it
    kind: Kind
    stream: int | None
    id: OperationId | None  # None for what cannot be held: events, waits and the like
    thread: int  # in order of first use
    kernel: str | None  # as the driver has it, which for C++ is mangled
    detail: int  # the bytes copied, set or allocated, the address freed, an event's handle, or 0
    delayed: bool
    status: int | None  # in `recent` and `failures`; None if the call had not returned
    place: Place | None = None  # in `delays`, `traced` and `failures`


@dataclass(frozen=True)
class Delay:
    """A delay that was really put on a stream, ahead of `operation`.

    `meanwhile` is what the program issued elsewhere in the next `seconds`, up to 128 calls: the
    work that could overtake. Of delays made only when idle, the first 64 have a place.
    """

    id: OperationId
    operation: Operation
    seconds: float
    by_host: bool  # the delay kernel could not be used, so a host function slept
    meanwhile: tuple[Operation, ...]

    def as_hold(self) -> Hold:
        return Hold.at(self.id, self.seconds)


@dataclass(frozen=True)
class Allocation:
    number: int  # in order of request, whether guarded or not
    address: int
    size: int
    device: int
    state: AllocationState
    place: Place | None  # only for those in `Guard.traced`
    freed_place: Place | None


@dataclass(frozen=True)
class Finding:
    """What the guard learned about an allocation.

    overrun: A write changed the canary, first at `offset`. The program itself saw no error.
    write_after_free: A write changed the poison at `offset`. Only the first 4 KiB are looked at,
        and only of allocations that are still unused at a check.
    suspect: Under `Guard.locate`, the kernel that faulted was given this allocation.
    unshareable: The driver refused to share it, as for IPC, because it is guarded. The trial says
        nothing about the program. Repeat it with the size in `Guard.spared_sizes`.
    """

    kind: FindingKind
    allocation: Allocation
    offset: int


@dataclass(frozen=True)
class Record:
    pid: int
    rank: int | None  # a case's process, or the rank that torchrun, MPI or Slurm gave it
    passes: int
    operation_count: int
    streams: tuple[Stream, ...]  # the first 4096
    recent: tuple[Operation, ...]  # the last 4096 calls, oldest first
    failures: tuple[Operation, ...]  # the first call that met each error status
    traced: tuple[Operation, ...]

    delays: tuple[Delay, ...]
    delay_seconds: float
    skipped_delays: dict[SkipReason, int]  # without the zeros

    allocation_count: int  # all that were numbered, guarded or not
    guarded_count: int
    unguarded: dict[UnguardedReason, int]  # without the zeros
    allocations: tuple[Allocation, ...]  # guarded ones: all that are live, and the lately freed
    findings: tuple[Finding, ...]  # the first 256
    mapped_bytes: int
    peak_mapped_bytes: int
    out_of_memory_count: int  # failed allocations, which the guard's rounding may have caused
    failed_check_count: int  # canaries that could not be read, as after a sticky error

    def allocation_near(self, address: int) -> Allocation | None:
        """The allocation that a fault at this address, as from a core dump, missed by least."""

        def distance(allocation: Allocation) -> int:
            last = allocation.address + allocation.size - 1
            return max(allocation.address - address, address - last, 0)

        nearest = min(self.allocations, key=distance, default=None)
        return nearest if nearest and distance(nearest) <= 2 << 20 else None
