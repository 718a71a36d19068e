"""From a shaken trial that failed to the fewest delays that still fail, and what they hold."""

import contextlib
import json
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import comb
from typing import Any

from gpurepro._execution.frames import Frame
from gpurepro._model import holds, secrets
from gpurepro._model.holds import Held
from gpurepro._model.observed import Trial
from gpurepro._results import hiding
from gpurepro._search import subsets
from gpurepro._search.shrink import CannotRun, NoEvidence, OutOfTime
from gpurepro._tools.triage.budget import Budget, Target, delays_file

REPLAYS = 10
_MOST_DELAYS = 2000  # the latest, which are the nearest to the fault
_MOST_MOVED = 4
# A replay must not depend on the host's speed, so the fewer the delays, the longer each is.
_LONG_MS, _ALL_MS = 300, 3000
_BY_CHANCE = 0.05


class NotNamed(Exception):
    """The message says why the delays explain nothing."""


@dataclass
class Rate:
    hits: int = 0
    trials: int = 0


@dataclass(frozen=True)
class Race:
    target: Target  # the replay
    held: list[dict[str, Any]]  # as triage.json has them
    replay: Rate
    undelayed: Rate
    delays_at_first: int
    is_settled: bool


def delays_of(budget: Budget, trial: Trial) -> dict[str, Any] | None:
    """What --shake kept of a failed trial."""
    name = delays_file(trial)
    return json.loads((budget.session.folder / name).read_bytes()) if name else None


def name_race(
    budget: Budget, target: Target, identity: str, kept: dict[str, Any], say: Callable[[str], None]
) -> Race:
    """`kept` is from `delays_of`. Raises `NotNamed`."""
    count = len(kept["delays"])
    say(f"Shrinking its {count} delay{'s' * (count > 1)}")
    try:
        return _Search(budget, target, identity, kept).run(say)
    except OutOfTime:
        raise NotNamed("no time was left") from None
    except CannotRun as reason:
        raise NotNamed(str(reason)) from None


class _Search:
    def __init__(self, budget: Budget, target: Target, identity: str, kept: dict[str, Any]) -> None:
        self._budget, self._shaken, self._identity = budget, target, identity
        self._eager, rows = kept["eager"], kept["delays"]
        self._has_ranks = target.point.processes > 1 or any(row["id"][3] for row in rows)
        self._ends = {self._held(row): row["stream_operations"] for row in rows}
        self._lengthens = True
        self._made: dict[tuple[Held, ...], list[dict[str, Any]]] = {}  # by each replay

    def run(self, say: Callable[[str], None]) -> Race:
        budget = self._budget
        delays = sorted(self._ends, key=lambda d: (d.run, d.position), reverse=True)[:_MOST_DELAYS]
        budget.allow(2 / 3)
        if not self._repeats(delays):
            self._lengthens = False  # some races need a delay to end in time
            if not self._repeats(delays):
                raise NotNamed("the failing trial's delays did not bring the fault back")
        fewest, is_settled = subsets.fewest(delays, self._fails)
        moved = list(fewest)
        for index in range(len(moved) if len(moved) <= _MOST_MOVED else 0):
            moved[index] = self._latest(moved, index)
        budget.allow(1)
        say(f"Replaying {holds.spell(self._timed(moved)[:_MOST_MOVED], self._eager)}")
        chosen, name = moved, "replay"
        replay = self._replay(chosen, name)
        if moved != fewest and replay.hits < 0.8 * replay.trials:
            other = self._replay(fewest, "earlier_replay")
            if other.hits > replay.hits:
                chosen, name, replay = fewest, "earlier_replay", other
        undelayed = self._undelayed(chosen, replay)
        target = self._target(self._timed(chosen), name)
        return Race(target, self._described(chosen), replay, undelayed, len(self._ends), is_settled)

    def _held(self, row: dict[str, Any], milliseconds: int | None = None) -> Held:
        stream, position, run, rank = row["id"]
        length = round(row["seconds"] * 1000) if milliseconds is None else milliseconds
        return Held(stream, position, run, rank if self._has_ranks else None, length)

    def _timed(self, delays: Sequence[Held]) -> list[Held]:
        least = min(_LONG_MS, _ALL_MS // len(delays)) if self._lengthens else 0
        return [d._replace(milliseconds=max(d.milliseconds, least, 1)) for d in delays]

    def _target(self, held: Sequence[Held], name: str) -> Target:
        point = self._shaken.point
        others = {k: v for k, v in point.instruments.items() if k not in ("shake", "guard")}
        instruments = others | {"hold": holds.spell(held, self._eager)}
        target = self._budget.target(replace(point, instruments=instruments, experiment=name))
        assert target is not None
        return target

    def _shows(self, held: Sequence[Held], name: str) -> bool:
        with contextlib.suppress(NoEvidence):
            return self._budget.attempt(self._target(held, name)) == self._identity
        return False

    def _fails(self, delays: Sequence[Held]) -> bool:
        return self._shows(self._timed(delays), "shrinking")

    def _repeats(self, delays: Sequence[Held]) -> bool:
        """Twice in three trials, which a rare fault that owes nothing to delays seldom does."""
        first, second = self._fails(delays), self._fails(delays)
        return first if first == second else self._fails(delays)

    def _latest(self, delays: list[Held], index: int) -> Held:
        """A delay holds all that follows it. The last place that still fails is the racing work."""
        held = delays[index]
        same_stream = (d for d in self._ends if (d.stream, *d[2:4]) == (held.stream, *held[2:4]))
        later = [d.position for d in same_stream if d.position > held.position]

        def fails_at(position: int) -> bool:
            moved = held._replace(position=position)
            return self._fails([*delays[:index], moved, *delays[index + 1 :]])

        positions = range(held.position, min([*later, self._ends[held]]))
        return held._replace(position=subsets.last(positions, fails_at))

    def _replay(self, delays: Sequence[Held], name: str) -> Rate:
        """After its first hit, a trial also notes the places of the work that overtook."""
        rate = Rate()
        with contextlib.suppress(OutOfTime):
            while rate.trials < REPLAYS:
                traced = self._rivals(delays) if rate.hits == 1 else []
                if self._shows([*self._timed(delays), *traced], name):
                    rate.hits += 1
                    if rate.hits <= 2:
                        self._made[tuple(delays)] = self._rows(self._budget.last)
                rate.trials += 1
        if not rate.trials:
            raise OutOfTime
        return rate

    def _rivals(self, delays: Sequence[Held]) -> list[Held]:
        rivals = (each for row in self._made[tuple(delays)] for each in row.get("meanwhile", ()))
        return list(dict.fromkeys(self._held(each, 0) for each in rivals if each["id"]))

    def _undelayed(self, delays: Sequence[Held], replay: Rate) -> Rate:
        """The same trial without its delays, until chance cannot explain the difference."""
        rate, without = Rate(), [each._replace(milliseconds=0) for each in delays]
        while _chance(replay, rate) > _BY_CHANCE:
            if rate.trials >= REPLAYS or not replay.hits:
                raise NotNamed(
                    f"the fault showed in {replay.hits} of {replay.trials} trials with the fewest "
                    f"delays, and in {rate.hits} of {rate.trials} without them"
                )
            rate.hits += self._shows(without, "undelayed")
            rate.trials += 1
        return rate

    def _rows(self, trial: Trial) -> list[dict[str, Any]]:
        return list((delays_of(self._budget, trial) or {}).get("delays", ()))

    def _described(self, delays: Sequence[Held]) -> list[dict[str, Any]]:
        return [
            self._operation(row)
            | {"seconds": row["seconds"]}
            | {"meanwhile": list(map(self._operation, row.get("meanwhile", ())))}
            for row in self._made[tuple(delays)]
        ]

    def _operation(self, row: dict[str, Any]) -> dict[str, Any]:
        stream, position, run, rank = row["id"] or (None, None, 0, None)
        place, source = row.get("file"), None
        if place and row["line"]:
            root, known = self._budget.subject.root, hiding.secrets_of(self._shaken.plan.id)
            frame = Frame(os.path.join(root, place), row["line"], "")
            place = frame.location(root)
            source = secrets.without(known, frame.source) or None
        return {
            "operation": row.get("operation"),
            "kind": row.get("kind"),
            "stream": stream,
            "position": position,
            "run": run + 1,
            "rank": rank if self._has_ranks else None,
            "place": place,
            "function": row.get("function"),
            "source": source,
        }


def implications_of(race: Race) -> Iterator[str]:
    held = race.held[0]
    late = f"the held work on stream {held['stream']}"
    if held["meanwhile"]:
        yield (
            f"Look among what ran meanwhile for a use of the same memory as {late}. It needs an "
            "event or a wait for that stream. If an allocator has reused the memory, it needs "
            "PyTorch's record_stream or a longer life."
        )
    if held["kind"] in ("upload", "download") or not held["meanwhile"]:
        yield (
            f"The host may not wait for {late}. Look for a result that is read, or a pinned "
            "buffer that is reused, before that stream has been synchronised."
        )


def _chance(delayed: Rate, undelayed: Rate) -> float:
    """Fisher's exact test: that so many of the hits fell to the delayed trials by luck alone."""
    hits = delayed.hits + undelayed.hits
    as_many = range(delayed.hits, hits + 1)
    ways = sum(comb(delayed.trials, n) * comb(undelayed.trials, hits - n) for n in as_many)
    return ways / comb(delayed.trials + undelayed.trials, hits)
