"""Each cell through several runs. Only the newest is kept whole, so that memory stays small."""

import itertools
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gpurepro._results.compare import FAILING, changed_sources, conditions
from gpurepro._results.environments import Difference, differences, platform
from gpurepro._results.faults import identity, short_name
from gpurepro._results.run import CellResult, Run
from gpurepro._results.selection import LeftOut

Platform = tuple[str, str]  # the GPU model and the driver


@dataclass(frozen=True, eq=False)
class Site:
    """One machine in one run."""

    folder: Path
    started: str
    machine: str
    platform: Platform
    conditions: Mapping[str, str]
    sources: Mapping[str, str]
    left_out: LeftOut


class SeenFault(NamedTuple):
    """The little that a history keeps of a cell's fault."""

    text: str
    identity: tuple[str, str]
    others: frozenset[str]  # the other signatures among the cell's trials


class Sighting(NamedTuple):
    site: Site
    verdict: str
    device: str | None
    hits: int
    trials: int
    problem: tuple[str, str] | None  # of a failure: the reason, and the rerun command
    warm: int = 0
    fault: SeenFault | None = None


class FaultChange(NamedTuple):
    """Where a cell that was already failing began to fail as it does now."""

    first: Site
    before: Site
    was: str


@dataclass(frozen=True)
class Streak:
    """The failures that lead up to a failing cell, without a good result between them."""

    first_bad: Site
    last_good: Site | None
    runs: int
    change: FaultChange | None


def suspects(old: Site, new: Site) -> list[Difference]:
    """What changed between two runs, apart from their results."""
    moved = [Difference("machine", old.machine, new.machine)] * (old.machine != new.machine)
    files = changed_sources(old.sources, new.sources)
    edited = [Difference(path, old.sources[path][:8], new.sources[path][:8]) for path in files]
    return differences(old.conditions, new.conditions) + moved + edited


class History:
    def __init__(self, folders: Iterable[Path]) -> None:
        self.cells: dict[str, list[Sighting]] = defaultdict(list)
        self._sites: list[Site] = []
        self._faults: dict[SeenFault, SeenFault] = {}  # one copy of each, to save memory
        stamps: dict[tuple[str, str, int], Path] = {}
        self.newest: Run
        for index, folder in enumerate(folders):
            run = Run(folder)
            stamp = run.identity
            if stamp not in stamps:  # a run that is given twice counts once
                stamps[stamp] = folder
                self._add(run)
                if index == 0 or run.started >= self.newest.started:
                    self.newest = run
        self.runs = [(stamp[0], stamps[stamp]) for stamp in sorted(stamps, key=lambda s: s[0])]
        self._sites.sort(key=lambda site: site.started)
        for sightings in self.cells.values():
            sightings.sort(key=lambda sighting: sighting.site.started)

    def _add(self, run: Run) -> None:
        sites: dict[str, Site] = {}
        sources = {sys.intern(k): sys.intern(v) for k, v in run.about.get("sources", {}).items()}
        left_out = LeftOut(run)
        for result in run.results():
            if not (machine := result.machine):
                continue  # its shard is missing
            if machine not in sites:
                where = platform(run.environment(machine)), conditions(run, machine)
                sites[machine] = Site(run.folder, run.started, machine, *where, sources, left_out)
            problem = (result.reason, result.plan.rerun) if result.verdict in FAILING else None
            counts = result.tally.hits, result.tally.trials
            sighting = Sighting(
                sites[machine],
                result.verdict,
                result.plan.device,
                *counts,
                problem,
                result.tally.warm,
                self._seen_fault(result),
            )
            self.cells[result.plan.id].append(sighting)
        self._sites += sites.values()

    def _seen_fault(self, result: CellResult) -> SeenFault | None:
        if (fault := result.tally.fault) is None:
            return None
        text = short_name(fault) + (f" at {fault.location}" if fault.location else "")
        others = frozenset(result.tally.signatures) - {fault.signature}
        seen = SeenFault(text, identity(fault), others)
        return self._faults.setdefault(seen, seen)

    def platforms(self) -> list[Platform]:
        return list(dict.fromkeys(site.platform for site in self._sites))

    def in_newest(self, sightings: Sequence[Sighting]) -> Sighting:
        return next(each for each in reversed(sightings) if each.site.folder == self.newest.folder)

    def failures_elsewhere(self) -> Iterator[tuple[str, list[Sighting], Sighting]]:
        """Failures outside the newest run, with no later result on their platform.

        A platform is over once its machines have all had their driver or their cards changed, and
        a cell once the runs there no longer have it, unless they left it out on purpose.
        """
        current = set({site.machine: site.platform for site in self._sites}.values())
        last_sites = {site.platform: site for site in self._sites}
        for cell_id, sightings in self.cells.items():
            for here, last in {each.site.platform: each for each in sightings}.items():
                if last.problem and here in current and last.site.folder != self.newest.folder:
                    since = last_sites[here]
                    if since.folder == last.site.folder or cell_id in since.left_out:
                        yield cell_id, sightings, last

    def previous(self) -> Path | None:
        """The last run before the newest that shares a machine or a GPU model with it."""
        own = [site for site in self._sites if site.folder == self.newest.folder]
        machines, models = {site.machine for site in own}, {site.platform[0] for site in own}
        alike = [s for s in self._sites if s.machine in machines or s.platform[0] in models]
        return next((site.folder for site in reversed(alike) if site not in own), None)


def streak(sightings: Sequence[Sighting], failure: Sighting) -> Streak:
    bad, good = [failure], None
    for earlier in _going_back(sightings, failure):
        if earlier.verdict not in FAILING:
            good = earlier.site
            break
        bad.append(earlier)
    return Streak(bad[-1].site, good, len(bad), _fault_change(bad))


def _going_back(sightings: Sequence[Sighting], start: Sighting) -> Iterator[Sighting]:
    """Follows the cell back on its platform, then on its GPU model under earlier drivers."""
    here = start.site.platform
    earlier = [each for each in sightings[: sightings.index(start)] if _tells(each)]
    while earlier:
        alike = [index for index, each in enumerate(earlier) if each.site.platform == here]
        alike = alike or [i for i, each in enumerate(earlier) if each.site.platform[0] == here[0]]
        if not alike:
            return
        for index in reversed(alike):
            yield earlier[index]
            if earlier[index].site.platform != here:
                break
        here, earlier = earlier[index].site.platform, earlier[:index]


def _fault_change(bad: Sequence[Sighting]) -> FaultChange | None:
    """`bad` is newest first. An `error` between two like failures does not part them."""
    now = first = bad[0]
    before = None
    for earlier in bad[1:]:
        if _fail_alike(now, earlier):
            first, before = earlier, None
            continue
        before = before or earlier
        if earlier.verdict != "error":
            before = earlier
            break
    if before is None:
        return None
    was = before.fault.text if before.fault and before.verdict == "fail" else before.verdict
    return FaultChange(first.site, before.site, was)


def _fail_alike(now: Sighting, earlier: Sighting) -> bool:
    if now.verdict == earlier.verdict == "fail" and now.fault and earlier.fault:
        signature, _ = now.fault.identity
        return now.fault.identity == earlier.fault.identity or signature in earlier.fault.others
    return now.verdict == earlier.verdict


def is_flaky(sightings: Sequence[Sighting]) -> bool:
    """On one platform it failed and recovered, or the reverse, and no change accounts for that."""
    if not any(each.problem for each in sightings):
        return False
    for here in {each.site.platform for each in sightings}:
        series = [each for each in sightings if each.site.platform == here and _tells(each)]
        flips = [(a.site, b.site) for a, b in itertools.pairwise(series) if _differ(a, b)]
        unexplained = any(a.conditions == b.conditions and a.sources == b.sources for a, b in flips)
        if len(flips) > 3 or (len(flips) > 1 and unexplained):
            return True
    return False


def _tells(sighting: Sighting) -> bool:
    return sighting.verdict in (*FAILING, "pass", "reproduced")


def _differ(one: Sighting, other: Sighting) -> bool:
    return (one.problem is None) != (other.problem is None)
