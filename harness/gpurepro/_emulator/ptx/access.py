"""Loads, stores and atomics. Every access is checked for its alignment and its bounds."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..errors import Failure, Status, require
from .collective import REDUCTIONS
from .operands import U64, Reader, compute, literal, reader, refuse, types, writer
from .parse import Instruction, Variable, split
from .state import Array, Batch, Frame, Lanes, Step

# Where a block's shared memory and a thread's local memory appear among generic addresses.
_WINDOWS = {"shared": 0x5FFE << 32, "local": 0x5FFF << 32}
_SPACES = ("global", "const", "shared", "local", "param")
_ORDERED = "volatile relaxed acquire release acq_rel"
_HINTS = "weak cta gpu sys nc ca cg cs lu cv wb wt v2 v4 L2::64B L2::128B L2::256B"
_KNOWN = " ".join([*_SPACES, _ORDERED, _HINTS])
_EVERY = slice(None)

_UPDATES: dict[str, Callable[..., Any]] = {
    **REDUCTIONS,
    "exch": lambda old, new: new,
    "cas": lambda old, expected, new: np.where(old == expected, new, old),
    "inc": lambda old, limit: np.where(old >= limit, 0, old + 1),
    "dec": lambda old, limit: np.where((old == 0) | (old > limit), limit, old - 1),
}


def locate(
    batch: Batch, space: str, lanes: Array, addresses: Array, size: int, write: bool
) -> Iterator[tuple[Lanes, Array, Array]]:
    """Group accesses by the memory that they hit: which of them, its bytes, and their offsets."""
    if (addresses & size - 1).any():
        list(locate(batch, space, lanes, addresses & -size, size, write))  # out of bounds wins
        raise Failure(Status.MISALIGNED_ADDRESS)
    low, high = int(addresses.min()), int(addresses.max())
    if space == "argument":
        require(high + size <= len(batch.launch.arguments), Status.ILLEGAL_ADDRESS)
        yield (
            _EVERY,
            np.frombuffer(batch.launch.arguments + bytes(-high % 16 + 16), "u1"),
            addresses,
        )
    elif space in _WINDOWS:
        memory, rows = (
            (batch.local, lanes) if space == "local" else (batch.shared, batch.block[lanes])
        )
        require(low >= 0 and high + size <= memory.shape[1], Status.ILLEGAL_ADDRESS)
        yield _EVERY, memory.reshape(-1), rows * memory.shape[1] + addresses
    else:
        left = np.arange(len(lanes))
        while True:
            inner = next((s for s, base in _WINDOWS.items() if low >> 32 == base >> 32), None)
            if inner:
                start, end = _WINDOWS[inner], _WINDOWS[inner] + (1 << 32)
            else:
                start, memory = batch.launch.device.window(low, write)
                end = start + len(memory)
            here = _EVERY if high < end else addresses < end
            offsets = addresses[here] - start
            if inner:
                _, memory, offsets = next(
                    locate(batch, inner, lanes[left[here]], offsets, size, write)
                )
            yield _EVERY if len(offsets) == len(lanes) else left[here], memory, offsets
            if high < end:
                return
            left, addresses = left[addresses >= end], addresses[addresses >= end]
            low = int(addresses.min())


def _items(memory: Array, dtype: np.dtype[Any]) -> Array:
    return memory[: len(memory) // dtype.itemsize * dtype.itemsize].view(dtype)


def _spread(values: Array, count: int) -> Array:
    return values if len(values) == count else np.repeat(values, count)


def _address(instruction: Instruction, text: str) -> tuple[Callable[[Frame], str], Reader]:
    base, _, rest = text.strip("[]").replace(" ", "").partition("+")
    space = next((m for m in instruction.modifiers if m in _SPACES), "generic")
    named, read = instruction.scope.get(base), reader(instruction, base, U64)
    if (bits := literal(rest or "0")) is None:
        refuse(instruction)
    offset = np.array([bits], U64)
    if isinstance(named, Variable):
        space = "local" if named.space == "param" else named.space

    def address(frame: Frame, lanes: Lanes) -> Array:
        total = read(frame, lanes) + offset
        # Shared addresses have 32 bits, and wrap there.
        total = total & 0xFFFFFFFF if space == "shared" else total
        return _spread(total.view(np.int64), len(frame.batch.lane[lanes]))

    # The parameters of device functions are kept on the stack.
    if space == "param":
        return lambda frame: "argument" if frame.function.is_kernel else "local", address
    return lambda frame: space, address


def decode_load(instruction: Instruction) -> Step:
    (dtype,), (targets, source) = types(instruction, _KNOWN), instruction.operands
    writers = [writer(instruction, target) for target in split(targets)]
    space, address = _address(instruction, source)
    polls = bool(set(instruction.modifiers) & {*_ORDERED.split(), "cv"})

    def step(frame: Frame, lanes: Lanes) -> None:
        batch, size = frame.batch, dtype.itemsize * len(writers)
        batch.polled |= polls
        addresses = address(frame, lanes)
        values = np.empty((len(writers), len(addresses)), dtype)
        found = locate(batch, space(frame), batch.lane[lanes], addresses, size, False)
        for which, memory, offsets in found:
            for n, row in enumerate(values):
                row[which] = _items(memory, dtype)[offsets // dtype.itemsize + n]
        for write, row in zip(writers, values, strict=True):
            write(frame, lanes, row)

    return step


def decode_store(instruction: Instruction) -> Step:
    (dtype,), (target, sources) = types(instruction, _KNOWN), instruction.operands
    readers = [reader(instruction, source, dtype) for source in split(sources)]
    space, address = _address(instruction, target)

    def step(frame: Frame, lanes: Lanes) -> None:
        batch, size = frame.batch, dtype.itemsize * len(readers)
        batch.wrote = True
        addresses = address(frame, lanes)
        found = locate(batch, space(frame), batch.lane[lanes], addresses, size, True)
        for which, memory, offsets in found:
            for n, read in enumerate(readers):
                values = _spread(read(frame, lanes), len(addresses))
                _items(memory, dtype)[offsets // dtype.itemsize + n] = values[which]

    return step


def decode_atomic(instruction: Instruction) -> Step:
    (dtype,) = types(instruction, " ".join([*_SPACES, _ORDERED, *_UPDATES, "cta gpu sys noftz"]))
    update = next(_UPDATES[m] for m in instruction.modifiers if m in _UPDATES)
    result, target, *sources = ["_"] * (instruction.name == "red") + instruction.operands
    write, readers = writer(instruction, result), [reader(instruction, s, dtype) for s in sources]
    space, address = _address(instruction, target)

    def step(frame: Frame, lanes: Lanes) -> None:
        batch, addresses = frame.batch, address(frame, lanes)
        operands = [_spread(read(frame, lanes), len(addresses)) for read in readers]
        old = np.empty(len(addresses), dtype)
        found = locate(batch, space(frame), batch.lane[lanes], addresses, dtype.itemsize, True)
        for which, memory, offsets in found:
            items, index = _items(memory, dtype), offsets // dtype.itemsize
            before = items[index]
            old[which] = _in_turn(update, items, index, [values[which] for values in operands])
            batch.wrote |= bool((items[index] != before).any())
        batch.polled = True
        write(frame, lanes, old)

    return step


def _in_turn(
    update: Callable[..., Any], items: Array, index: Array, operands: list[Array]
) -> Array:
    """Apply updates as if one by one, and return the value that each of them found."""
    order = np.argsort(index, kind="stable")
    places, starts, counts = np.unique(index[order], return_index=True, return_counts=True)
    old = np.empty(len(index), items.dtype)
    if isinstance(update, np.ufunc) and len(places) < counts.max():
        for place, turns in zip(places, np.split(order, starts[1:]), strict=True):
            history = update.accumulate(np.r_[items[place], operands[0][turns]], dtype=items.dtype)
            old[turns], items[place] = history[:-1], history[-1]
        return old
    for turn in range(counts.max()):
        now = order[starts[counts > turn] + turn]
        old[now] = items[index[now]]
        items[index[now]] = update(old[now], *(values[now] for values in operands))
    return old


def decode_address_conversion(instruction: Instruction) -> Step:
    types(instruction, "to global const shared local")
    base = np.uint64(_WINDOWS.get(instruction.modifiers[-2], 0))
    convert = np.subtract if "to" in instruction.modifiers else np.add
    return compute(instruction, lambda address: convert(address, base), U64)


def peek(batch: Batch, lane: int, address: int, size: int) -> bytes:
    """What one thread finds at a generic address."""
    found = locate(batch, "generic", np.array([lane]), np.array([address]), size, False)
    _, memory, (offset,) = next(found)
    return memory[offset : offset + size].tobytes()
