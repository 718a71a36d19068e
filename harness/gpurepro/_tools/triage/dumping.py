"""What a GPU core dump adds to a triage: the kernel that faulted or is stuck, and its line."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gpurepro._logs.places import Kernel
from gpurepro._model.observed import Fault
from gpurepro._model.statuses import STICKY
from gpurepro._search.shrink import Counts, repeat_once, trials_to_see
from gpurepro._tools.triage.budget import Budget, Target
from gpurepro._tools.triage.experiments import Change
from gpurepro._tools.triage.race import Rate

_DUMP = Change("dump", "a GPU core dump", {"dump": True})


@dataclass(frozen=True)
class Dumped:
    kernel: Kernel | None = None
    says: str | None = None  # all that the dump shows, in a sentence
    why_not: str | None = None


def take_dump(
    budget: Budget, target: Target, identity: str, rate: Rate, say: Callable[[str], None]
) -> Dumped | None:
    """`rate` is the fault's in that target. Gives None where no dump could tell anything."""
    fault = budget.sightings[target.plan.id, identity].fault
    if target.plan.device == "emulated" or not target.plan.gpus or not _leaves_a_dump(fault):
        return None
    dumping = budget.target(_DUMP.of(target.point))
    if dumping is None or "sanitizer" in target.point.instruments:
        return None
    say(f"Looking for the kernel, with {_DUMP.title}")
    budget.allow(1 / 4)
    counts, needed = Counts(), max(trials_to_see(rate.hits, rate.trials), budget.round_of(target))
    while counts.trials < needed and not counts.seen[identity]:
        if not repeat_once(partial(budget.attempt, dumping), counts):
            return Dumped(why_not=counts.cannot_run or "no time was left")
    if not (sighting := budget.sightings.get((dumping.plan.id, identity))):
        return Dumped(why_not=f"the fault did not show in {counts.trials} trials with dumps")
    if not (read := sighting.trial.learned.get("dump")):
        return Dumped(why_not="the driver wrote none")
    name = sighting.fault.kernel
    return Dumped(Kernel(name, read["line"]) if name else None, read["says"])


def _leaves_a_dump(fault: Fault) -> bool:
    """A library may report a kernel's fault under a status of its own."""
    if fault.outcome == "cuda_error":
        return fault.library != "cuda" or fault.code in STICKY
    return fault.outcome == "hang"
