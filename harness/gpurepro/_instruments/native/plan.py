"""What the library should do in one trial. The layout is `struct plan` in src/formats.h."""

import struct
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gpurepro._model.problems import BadInput

ALL = range(sys.maxsize)
LONGEST_DELAY = 2.0  # seconds; a GPU that drives a display ends longer kernels
MAX_RULES = 4096
_MAX_SPARED = 64
_ANY = 2**64 - 1


class OperationId(NamedTuple):
    """Names the same work in every run of a program that issues its work in one order."""

    stream: int  # in order of first use within the pass
    position: int  # among that stream's launches, copies, memsets and stream-ordered allocations
    in_pass: int = 0  # see `begin_pass`
    rank: int | None = None  # see `Record.rank`; None in a plan means every process


@dataclass(frozen=True)
class Hold:
    """Puts a delay of `seconds` on a stream, ahead of each of its `operations`.

    With `only_when_idle`, a delay is made only if the stream has nothing left to do, or has just
    begun or waited for another stream and is not yet held. With `only_once`, it makes one delay at
    most. None as the stream, pass or rank means every one. If several holds cover an operation,
    the first decides.
    """

    stream: int | None
    seconds: float = 0.01
    operations: range = ALL
    only_when_idle: bool = True
    in_pass: int | None = None
    rank: int | None = None
    only_once: bool = False

    @classmethod
    def at(cls, operation: OperationId, seconds: float) -> "Hold":
        """Delays this one operation, whatever its stream is doing. It replays a `Delay`."""
        stream, position, in_pass, rank = operation
        return cls(stream, seconds, range(position, position + 1), False, in_pass, rank)


@dataclass(frozen=True)
class Guard:
    """Places each allocation against an unmapped page. The ranges are of allocation numbers.

    budget: Bytes that a process may map beyond the most that it has held itself. They go to freed
        memory, and to rounding up to pages of 2 MiB. Past it, allocations go unguarded and are
        counted.
    front: The page precedes the allocation, instead of following it.
    alignment: Of each address. The bytes up to the next multiple hold a canary, which shows
        writes but not reads. CUDA promises 256, and textures rely on 512, so a fault other than an
        illegal address is the program's only if it also shows at 512.
    poison: The byte that fills fresh and freed memory. 0xFF reads as NaN or -1.
    quarantine: How many more frees pass before freed memory is reused.
    guarded: The rest are left to the driver. Bisecting this finds the allocation behind a fault.
    unmapped: These are unmapped when freed, so that any later use faults. That is slow, so the
        rest are only poisoned.
    traced: These get the places where they were made and freed, which is slow too.
    spared_sizes: Allocations of these sizes are left to the driver. See `Finding`.
    spared_libraries: So are those made directly by a library whose file name begins with one of
        these, because they share their buffers between processes.
    locate: Waits after each operation, so that `Record.failures` names the one that faulted and
        `Record.findings` the allocations that it was given. Like CUDA_LAUNCH_BLOCKING, this hides
        races, and hangs a program whose kernels wait for each other.
    """

    budget: int = 8 << 30
    front: bool = False
    alignment: int = 16
    poison: int = 0xFF
    quarantine: int = 64
    guarded: range = ALL
    unmapped: range = range(1024)
    traced: range = range(128)
    spared_sizes: tuple[int, ...] = ()
    spared_libraries: tuple[str, ...] = ("libnccl", "libnvshmem", "libuct", "libucp", "libmpi")
    locate: bool = False


@dataclass(frozen=True)
class Plan:
    """The empty plan only records.

    delay_budget: Seconds of delay that each process may add in all. Later delays are skipped.
    traced: Operations whose places are wanted, in `Record.traced`. They are not delayed.
    kernel_names: Whether to ask the driver for each kernel's name, which needs CUDA 12.3.
    """

    holds: tuple[Hold, ...] = ()
    delay_budget: float = 5.0
    traced: tuple[OperationId, ...] = ()
    guard: Guard | None = None
    kernel_names: bool = True


def write_plan(plan: Plan, folder: Path) -> dict[str, str]:
    """Puts the plan in a trial's own folder, and returns the variable that points a process at it.

    A process reads the variable when it first uses CUDA, so a forked worker can set it in
    `os.environ`. Each such process leaves a record in the folder, and earlier records are removed.
    Raises `BadInput` for a plan that is out of bounds.
    """
    encoded = _encode(plan)
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob("*.record"):
        stale.unlink()
    (folder / "plan").write_bytes(encoded)
    return {"GPUREPRO_NATIVE": str(folder.absolute())}


def _require(condition: bool, rule: str) -> None:
    if not condition:
        raise BadInput(f"This plan cannot be used: {rule}.")


def _span(numbers: range) -> tuple[int, int]:
    _require(numbers.step == 1, f"{numbers} has a step")
    return numbers.start, numbers.stop


def _words(*numbers: int | None) -> bytes:
    for number in numbers:
        _require(number is None or 0 <= number < _ANY, f"{number} is out of range")
    return struct.pack(f"={len(numbers)}Q", *(_ANY if n is None else n for n in numbers))


def _rule(hold: Hold) -> bytes:
    where = hold.rank, hold.in_pass, hold.stream, *_span(hold.operations)
    return _words(*where, round(hold.seconds * 1e9), hold.only_when_idle, hold.only_once)


def _encode(plan: Plan) -> bytes:
    guard = plan.guard or Guard()
    libraries = [name.encode() for name in guard.spared_libraries]
    rules = [*plan.holds, *(Hold.at(operation, 0) for operation in plan.traced)]
    for hold in plan.holds:
        _require(1e-6 <= hold.seconds <= LONGEST_DELAY, f"a delay is 1 µs to {LONGEST_DELAY:g} s")
    _require(0 <= plan.delay_budget <= 86400, "the delay budget is 0 to 86400 s")
    _require(len(rules) <= MAX_RULES, f"at most {MAX_RULES} holds and traced operations fit")
    _require(guard.alignment in [2**n for n in range(13)], "alignment is a power of 2, up to 4096")
    _require(guard.poison in range(256), "the poison is one byte")
    _require(guard.budget < 2**62, "the memory budget is too large")
    for spared in guard.spared_sizes, libraries:
        _require(len(spared) <= _MAX_SPARED, f"at most {_MAX_SPARED} of a kind can be spared")
        _require(all(spared), "a spared size or library is empty")
    _require(all(len(name) <= 64 for name in libraries), "a library's name is at most 64 bytes")
    return b"".join(
        [
            b"gpuplan1",
            _words(plan.kernel_names, round(plan.delay_budget * 1e9), plan.guard is not None),
            _words(guard.front, guard.alignment, guard.poison, guard.budget, guard.quarantine),
            _words(guard.locate, *_span(guard.guarded)),
            _words(*_span(guard.unmapped), *_span(guard.traced)),
            _words(*guard.spared_sizes).ljust(8 * _MAX_SPARED, b"\0"),
            _words(len(rules)),
            b"".join(name.ljust(64, b"\0") for name in libraries).ljust(64 * _MAX_SPARED, b"\0"),
            *map(_rule, rules),
        ]
    )
