"""What a run guarded and what it left out, and so whether it is evidence."""

from collections import Counter
from dataclasses import replace

from gpurepro._instruments import native
from gpurepro._model.observed import Trial

from .runs import Run

UNGUARDED = {
    "budget": f"past the budget of {native.Guard().budget >> 30} GiB",
    "capture": "made during a graph capture",
    "spared": "of a size that is shared by IPC",
    "library": "of NCCL or another communication library",
    "pool": "from a pool of the program's own",
    "pitched": "pitched",
    "managed": "managed",
    "mapped": "mapped by the program or by NCCL",
    "refused": "that the driver would not map",
}


def is_telling(run: Run) -> bool:
    """Whether it has a fault that the guard may have brought out, and cannot have made."""
    fault = run.result.fault
    return bool(fault and fault.outcome != "leak" and _guarded(run) and not _interference(run))


def judged(run: Run) -> Trial:
    result = run.result
    if not result.counts:
        return result
    if why := _interference(run):
        then = f", and then met {result.fault}" if result.fault else ""
        return Trial(notes=result.notes, no_evidence=why + then, learned=result.learned)
    # After a sticky error the driver refuses everything, which would spoil the count.
    notes = (*result.notes, _count(run)) if _guarded(run) and not run.failure else result.notes
    why = None if result.fault else result.no_evidence or _gap(run)
    return replace(result, notes=notes, no_evidence=why)


def _guarded(run: Run) -> int:
    return sum(record.guarded_count for record in run.records)


def _interference(run: Run) -> str | None:
    """How the guard changed what the program could do. A changed canary is a bug all the same."""
    if run.result.outcome == "sanitizer":
        return None
    if run.findings("unshareable"):
        return "the program could not share guarded memory, as by IPC"
    if any(record.out_of_memory_count for record in run.records):
        return "the program ran out of GPU memory, of which the guard had taken some"
    return None


def _gap(run: Run) -> str | None:
    if not run.records:
        return native.NO_CALLS
    if not _guarded(run):
        left = _unguarded(run)
        return f"no allocation was guarded ({left})" if left else "the program allocated nothing"
    if unread := sum(record.failed_check_count for record in run.records):
        return f"{unread:,} of the guard's canaries could not be read"
    return None


def _count(run: Run) -> str:
    guarded, left = _guarded(run), _unguarded(run)
    total = guarded + sum(sum(record.unguarded.values()) for record in run.records)
    counted = f"Guarded {guarded:,} of {total:,} allocation{'s' * (total != 1)}."
    return f"{counted} Unguarded: {left}." if left else counted


def _unguarded(run: Run) -> str:
    reasons = sum((Counter(record.unguarded) for record in run.records), Counter[str]())
    return ", ".join(f"{count:,} {UNGUARDED[reason]}" for reason, count in reasons.most_common())
