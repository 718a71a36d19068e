"""Reading PyTorch's flight recorder: who entered which collective, and who never came."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from gpurepro._execution.supervisor.hangs import spell_ranks

_MAX_SHOWN = 3


class Stalled(NamedTuple):
    """The first collective of one process group that some rank has not finished."""

    text: str
    waiting: set[int]
    absent: set[int]


class Verdict(NamedTuple):
    text: str  # to add to the hang's message
    rank: int | None  # the only one that others wait for, and that waits for nobody itself


def account(records: Mapping[int, Any]) -> Verdict:
    """`records` has what each rank answered, if it did."""
    try:
        stalled = list(_stalled({rank: each for rank, each in records.items() if each}))
    except (KeyError, TypeError, IndexError):  # a PyTorch that records something else
        stalled = []
    absent = {rank for each in stalled for rank in each.absent}
    absent -= {rank for each in stalled for rank in each.waiting}
    text = "".join(f"; {each.text}" for each in stalled[:_MAX_SHOWN])
    if len(stalled) > _MAX_SHOWN:
        text += f"; and so on, in {len(stalled)} groups"
    return Verdict(text, absent.pop() if len(absent) == 1 else None)


def _stalled(records: Mapping[int, Any]) -> Iterator[Stalled]:
    # A group numbers the collectives of each of its backends apart.
    entered: dict[tuple[str, str], dict[int, dict[int, Any]]] = defaultdict(dict)
    for rank, record in records.items():
        for entry in record["entries"]:
            backend, _, name = entry["profiling_name"].partition(":")
            if not entry["is_p2p"] and name != "coalesced":  # which also ends a batch of sends
                of_rank = entered[entry["process_group"][0], backend].setdefault(rank, {})
                of_rank.setdefault(entry["collective_seq_id"], entry)
    for (group, _), by_rank in sorted(entered.items()):
        open_ = [n for each in by_rank.values() for n, entry in each.items() if _is_open(entry)]
        members = [records[rank]["groups"].get(group, ()) for rank in by_rank]
        if open_:
            yield _describe(min(open_), group, set().union(*members), by_rank, records)


def _is_open(entry: Any) -> bool:
    return not entry["retired"] and entry["state"] != "completed"


def _describe(
    number: int,
    group: str,
    members: set[int],
    by_rank: Mapping[int, Mapping[int, Any]],
    records: Mapping[int, Any],
) -> Stalled:
    entries = {rank: each[number] for rank, each in sorted(by_rank.items()) if number in each}
    absent: set[int] = set()
    unknown: set[int] = set()
    for rank in members - entries.keys():
        if rank in by_rank:
            is_absent = max(by_rank[rank]) < number
        else:  # the recorder is a ring, which may have dropped what this rank entered
            ids = (
                [entry["record_id"] for entry in records[rank]["entries"]]
                if rank in records
                else []
            )
            is_absent = rank in records and min(ids, default=0) == 0
        (absent if is_absent else unknown).add(rank)

    # Sizes are shown only where they are all that differs.
    names = {rank: entry["profiling_name"] for rank, entry in entries.items()}
    sizes = {rank: str(entry["input_sizes"])[1:-1][:80] for rank, entry in entries.items()}
    if len(set(names.values())) == 1 and len(set(sizes.values())) > 1:
        names = {rank: f"{name} of {sizes[rank] or 'nothing'}" for rank, name in names.items()}
    parts = [
        f"{spell_ranks(rank for rank in names if names[rank] == name)} entered {name}"
        for name in dict.fromkeys(names.values())
    ]
    parts += [f"{spell_ranks(absent)} never came"] if absent else []
    parts += [f"{spell_ranks(unknown)} left no record"] if unknown else []
    which = f"collective {number}" + ("" if group == "0" else f" of group {group}")
    waiting = {rank for rank, entry in entries.items() if _is_open(entry)}
    return Stalled(f"at {which}, {', '.join(parts)}", waiting, absent)
