"""Which streams each shaken trial holds back, when, and for how long.

A plan follows from the streams that the control used, the trial's index and its seed alone, so a
rerun makes the same plans.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random
from typing import NamedTuple

from gpurepro._instruments.native import ALL, Hold, OperationId

DELAY_BUDGET = 10.0  # seconds in one process, whatever the plan
_SHORTEST = 0.01  # far longer than a host takes from one launch to the next
_MOST_ALONE = 32  # trials that hold one stream or one rank; further ones share those trials
_MOST_IN_A_SET = 16
_RANDOM_TRIALS = 4
_ENDS = 16  # operations at each end of a long stream, where set-up and results race


class Used(NamedTuple):
    """A stream that did work in the control."""

    rank: int | None
    run: int  # of the body, from 0
    number: int
    operations: int


@dataclass(frozen=True)
class Program:
    """What is known of the program that is to be shaken."""

    streams: tuple[Used, ...] = ()
    runs: int = 1  # of the body in each process
    # Loading a module on first use waits for the device, and so for the delay. A second run of the
    # body avoids that. Without one, loading all modules at the start is the next best thing.
    tries_eager: bool = False


class _Pace(NamedTuple):
    longest: float  # of one delay
    total: float  # of all the delays in one run of the body


_WARM = _Pace(0.2, 1.5)
# On first use the host also compiles and loads code between its launches.
_COLD = _Pace(0.5, 5.0)


@dataclass(frozen=True)
class Choice:
    title: str  # what is held back, as in "stream 1"
    holds: tuple[Hold, ...]
    eager: bool = False  # whether all modules are loaded at the start


def round_size(program: Program) -> int:
    """The trials that hold each stream and rank alone, and then a few at random."""
    return len(_alone(program)) + _RANDOM_TRIALS if program.streams else 1


def choose(program: Program, index: int, seed: int) -> Choice:
    random, pace = Random(f"{seed} {index}"), _WARM if program.runs > 1 else _COLD
    if not program.streams:  # this trial may yet do what the control did not
        return Choice(f"stream {index}", (Hold(index, _SHORTEST),))
    alone = _alone(program)
    if index >= len(alone):
        eager = program.tries_eager and (index - len(alone)) % 2 == 1
        return _at_random(program.streams, pace, random, eager)
    title, streams, eager = alone[index]
    share = pace.total / len({each.number for each in streams})
    holds = (hold for each in streams for hold in _throughout(each, pace.longest, share, random))
    return Choice(title, tuple(holds), eager)


def _alone(program: Program) -> list[tuple[str, list[Used], bool]]:
    used = program.streams
    everywhere = _in_every_rank(used)
    streams = [
        (_named("stream", group), [each for each in everywhere if each.number in group])
        for group in _groups(each.number for each in used)
    ]
    # Ranks that are all held alike keep their order among themselves.
    ranks = [
        (_named("rank", group), [each for each in used if each.rank in group][:_MOST_IN_A_SET])
        for group in _groups(each.rank for each in used if each.rank is not None)
    ]
    plans = [(*each, False) for each in (streams + ranks if len(ranks) > 1 else streams)]
    return plans + [(*each, True) for each in streams if program.tries_eager]


def _in_every_rank(used: Iterable[Used]) -> list[Used]:
    longest = {(e.run, e.number): e for e in sorted(used, key=lambda each: each.operations)}
    return [longest[key]._replace(rank=None) for key in sorted(longest)]


def _groups(numbers: Iterable[int]) -> list[list[int]]:
    distinct = sorted(set(numbers))
    return [distinct[first::_MOST_ALONE] for first in range(min(len(distinct), _MOST_ALONE))]


def _named(noun: str, numbers: Sequence[int]) -> str:
    more = f" and {len(numbers) - 4} more" if numbers[4:] else ""
    return f"{noun}{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:4]))}{more}"


def _throughout(stream: Used, longest: float, total: float, random: Random) -> Iterator[Hold]:
    """Delays over the stream's whole life, which add up to about `total` seconds at most."""
    seconds = min(longest, max(total / stream.operations, min(longest, _SHORTEST)))
    whenever_idle = Hold(stream.number, seconds, ALL, True, stream.run, stream.rank)
    count = max(1, round(total / seconds))
    if stream.operations <= count:
        yield whenever_idle
        return
    yield replace(whenever_idle, operations=range(_ENDS))
    last = range(max(0, stream.operations - _ENDS), stream.operations)
    yield replace(whenever_idle, operations=last)
    # A delay at every idle moment would spend the budget before the program had got far, so each
    # stretch gets one. The stretches are uneven, so that they do not keep step with a loop.
    stride = stream.operations / count
    starts = [int((step + random.random()) * stride) for step in range(count)]
    for start, stop in pairwise([*starts, stream.operations]):
        yield replace(whenever_idle, operations=range(start, stop), only_once=True)


def _at_random(used: Sequence[Used], pace: _Pace, random: Random, eager: bool) -> Choice:
    """Each stream gets a length of its own, since equal delays keep the order."""
    last_run = max(each.run for each in used)
    warmest = [each for each in used if each.run == last_run]
    most = min(max(1, len(warmest) - 1), _MOST_IN_A_SET)
    victims = random.sample(warmest, random.randint(1, most))
    holds: list[Hold] = []
    for each in victims:
        seconds = round(math.exp(random.uniform(math.log(0.002), math.log(pace.longest))), 3)
        if random.random() < 0.5:
            holds += _throughout(each, seconds, pace.total / len(victims), random)
        else:  # at one moment, when the stream may well be busy
            moment = OperationId(
                each.number, random.randrange(each.operations), each.run, each.rank
            )
            holds.append(Hold.at(moment, max(seconds, pace.longest / len(victims))))
    title = _named("stream", sorted({each.number for each in victims}))
    return Choice(f"{title} at random", tuple(holds), eager)
