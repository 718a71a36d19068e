"""Instructions at which the threads of a warp or of a block wait for each other."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .operands import PRED, S32, U32, Reader, reader, refuse, types, writer
from .parse import Instruction
from .state import WARP, Array, Batch, Frame, Lanes, Step

_BITS = np.uint32(1) << np.arange(WARP, dtype=np.uint32)
REDUCTIONS: dict[str, np.ufunc] = {
    "add": np.add,
    "min": np.minimum,
    "max": np.maximum,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
}


@dataclass
class Meeting:
    members: Reader | None  # the mask of the warp's lanes that take part; None for the block
    step: Step | None  # what they do once all are there


def warp_masks(batch: Batch, lanes: Lanes) -> Array:
    """For each warp, the mask of its lanes that are among `lanes`."""
    chosen = np.zeros(batch.size, bool)
    chosen[lanes] = True
    return np.packbits(chosen, bitorder="little").view(U32)


def decode_active_mask(instruction: Instruction) -> Step:
    write = writer(instruction, instruction.operands[0])
    return lambda frame, lanes: write(
        frame, lanes, warp_masks(frame.batch, lanes)[frame.batch.lane[lanes] // WARP]
    )


def decode_barrier(instruction: Instruction) -> Meeting:
    modifiers = [m for m in instruction.modifiers if m not in ("aligned", "cta")]
    if modifiers == ["warp", "sync"]:
        return Meeting(reader(instruction, instruction.operands[0], U32), None)
    if modifiers == ["sync"] and len(instruction.operands) == 1:
        return Meeting(None, None)
    if modifiers[0] != "red" or len(instruction.operands) != 3:
        refuse(instruction)
    write = writer(instruction, instruction.operands[0])
    read = reader(instruction, instruction.operands[2], PRED)

    def step(frame: Frame, lanes: Lanes) -> None:
        block = frame.batch.block[lanes]
        votes = np.bincount(block, np.broadcast_to(read(frame, lanes), block.shape))[block]
        results = {"popc": votes, "or": votes > 0, "and": votes == np.bincount(block)[block]}
        write(frame, lanes, results[modifiers[1]].astype(U32))

    return Meeting(None, step)


def decode_warp(instruction: Instruction) -> Meeting:
    known = "sync up down bfly idx all any uni ballot " + " ".join(REDUCTIONS)
    dtype = types(instruction, known)[0]
    if "sync" not in instruction.modifiers:
        refuse(instruction)
    mode = next(m for m in instruction.modifiers if m != "sync")
    targets, source, *others, mask = instruction.operands
    writers = [writer(instruction, target) for target in targets.split("|")]
    read = reader(instruction, source, PRED if instruction.name == "vote" else dtype)
    members, extra = reader(instruction, mask, U32), [reader(instruction, o, S32) for o in others]

    def step(frame: Frame, lanes: Lanes) -> None:
        batch = frame.batch
        warp, lane = np.divmod(batch.lane[lanes], WARP)
        values = np.broadcast_to(read(frame, slice(None)), batch.size).reshape(-1, WARP)
        if instruction.name == "shfl":
            origin, valid = _origin(mode, lane, *(read(frame, lanes) for read in extra))
            results = values[warp, origin], valid
        else:
            present = members(frame, lanes) & warp_masks(batch, lanes)[warp]
            results = _combine(instruction.name, mode, values[warp], values[warp, lane], present)
        for write, result in zip(writers, results, strict=False):
            write(frame, lanes, result)

    return Meeting(members, step)


def _origin(mode: str, lane: Array, delta: Array, control: Array) -> tuple[Array, Array]:
    delta, segment = delta & 31, control >> 8 & 31
    bound = lane & segment | control & 31 & ~segment
    origins = {"up": lane - delta, "down": lane + delta, "bfly": lane ^ delta}
    origin = origins.get(mode, lane & segment | delta & ~segment)
    valid = origin >= bound if mode == "up" else origin <= bound
    return np.where(valid, origin, lane), valid


def _combine(name: str, mode: str, rows: Array, own: Array, present: Array) -> Any:
    """`rows` has, for each lane, the values of its whole warp."""
    counted = present[:, None] & _BITS != 0
    mask_of: Callable[[Array], Any] = lambda flags: ((flags & counted) * _BITS).sum(1, U32)  # noqa: E731
    if name == "redux":
        neutral = 0 if mode in ("add", "xor") else own[:, None]
        return (REDUCTIONS[mode].reduce(np.where(counted, rows, neutral), 1, rows.dtype),)
    same = mask_of(rows == own[:, None])
    if name == "match":
        return (same if mode == "any" else present * (same == present)), same == present
    ballot = mask_of(rows)
    results = {
        "ballot": ballot,
        "any": ballot != 0,
        "all": ballot == present,
        "uni": same == present,
    }
    return (results[mode],)
