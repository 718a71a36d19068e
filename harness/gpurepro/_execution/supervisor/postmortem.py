"""Describing the faults that no rank could report itself: crashes and hangs."""

import contextlib
import os
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol

from gpurepro._execution.exit_codes import ending
from gpurepro._execution.frames import Frame, guilty, parse_dump, render
from gpurepro._execution.job import Job
from gpurepro._execution.shared_state import SharedState
from gpurepro._execution.supervisor import collectives, hangs
from gpurepro._execution.supervisor.process import Process
from gpurepro._execution.worker.link import DUMP_SIGNAL
from gpurepro._model.cell import ranks_of
from gpurepro._model.observed import Fault, RankState

Stacks = dict[tuple[int, int], list[Frame]]  # by process and thread id


def crash(job: Job, shared_state: SharedState, process: Process, exiting: bool) -> Fault:
    assert process.exit_code is not None
    name, how = ending(process.exit_code)
    stacks, signalled = parse_dump(process.dump())
    ranks, states = ranks_of(job.cell, process.index), shared_state.states()
    suspects = (
        [rank for rank in ranks if shared_state.thread(rank) == signalled]
        or [rank for rank in ranks if states[rank] == "running"]
        or list(ranks)
    )
    frames = stacks.get(signalled or 0, [])
    location, source = guilty(frames, job.root)
    return Fault(
        "crash",
        f"process {process.index} {how} {'while exiting' if exiting else 'before finishing'}",
        error=name,
        rank=suspects[0] if len(suspects) == 1 else None,
        process=process.index,
        location=location,
        source=source,
        details=f"{render(frames, job.root)}\n{process.output.ending()}".strip(),
    )


def childs_fault(job: Job, process: Process, name: str, crash: Fault) -> Fault:
    """A child's own exception says more than its exit code, and multiprocessing prints it."""
    from gpurepro._logs.messages import status_in
    from gpurepro._logs.places import tracebacks  # late: a plain trial should not pay for these

    printed = process.output.ending(1 << 17).partition(f"Process {name}:\n")[2]
    raised = tracebacks(printed.partition("\nProcess ")[0])
    if not raised or crash.error:
        return replace(crash, details=f"{crash.details}\n{process.output.ending()}".strip())
    last = raised[-1]
    frames = [Frame(*frame) for frame in last.frames if "/multiprocessing/" not in frame[0]]
    location, source = guilty(frames, job.root)
    details = f"{crash.message}\n{render(frames, job.root)}\n{last.exception}: {last.message}"
    fault = replace(crash, location=location, source=source, details=details)
    fault = replace(fault, message=last.message or source or "", types=(last.exception,))
    if last.exception == "AssertionError":
        return replace(fault, outcome="wrong_result", error=last.exception)
    if status := status_in(last.message):
        about = {"library": status.library, "error": status.name, "code": status.code}
        return replace(fault, outcome="cuda_error", **about)  # type: ignore[arg-type]
    return replace(fault, outcome="exception", error=last.exception.rpartition(".")[2])


class Dumping(Protocol):
    """A process whose faulthandler writes to a file that we can read."""

    index: int
    worker: int
    exit_code: int | None

    def dump(self) -> str: ...


def collect_stacks(processes: Sequence[Dumping]) -> Stacks:
    """Ask each live process where its threads are. One that is stopped gives no answer."""
    live = [process for process in processes if process.exit_code is None]
    for process in live:
        with contextlib.suppress(ProcessLookupError):
            os.kill(process.worker, DUMP_SIGNAL)
    give_up, dumps = time.monotonic() + 0.5, None
    while live and time.monotonic() < give_up:
        time.sleep(0.01)
        before, dumps = dumps, [process.dump() for process in live]
        if all(dumps) and dumps == before:
            break
    return {
        (process.index, thread): frames
        for process in processes
        for thread, frames in parse_dump(process.dump())[0].items()
    }


def _owners(job: Job, shared_state: SharedState) -> list[tuple[int, int]]:
    processes = range(job.cell.processes)
    return [(p, shared_state.thread(rank)) for p in processes for rank in ranks_of(job.cell, p)]


def rank_states(
    job: Job, shared_state: SharedState, states: list[str], stacks: Stacks
) -> tuple[RankState, ...]:
    return tuple(
        RankState(state, render(stacks.get(owner, []), job.root) if is_unfinished(state) else "")
        for state, owner in zip(states, _owners(job, shared_state), strict=True)
    )


def is_unfinished(state: str) -> bool:
    return state in ("starting", "running", "waiting")


def hang(
    job: Job,
    shared_state: SharedState,
    states: list[str],
    stacks: Stacks,
    message: str,
    flights: dict[int, Any],
) -> Fault:
    """A rank that is still running is to blame before one that only waits for it.

    `flights` has the flight records of the processes that are PyTorch's ranks.
    """
    owners = _owners(job, shared_state)
    frames = [stacks.get(owner, []) for owner in owners]
    running = {r: guilty(frames[r], job.root) for r, s in enumerate(states) if s == "running"}
    stuck = next((states.index(s) for s in ("running", "waiting") if s in states), None)
    blamed = next(iter(stacks.values()), []) if stuck is None else frames[stuck]
    said, absent = collectives.account(flights)
    if absent is not None and absent in running and job.cell.ranks == job.cell.processes:
        stuck, blamed = absent, frames[absent]
    elif len(set(running.values())) > 1:  # any of them could be holding the others up
        stuck = hangs.odd_one_out(running)
        blamed = [] if stuck is None else frames[stuck]
    location, source = guilty(blamed, job.root)
    shown = {rank: (state, render(frames[rank], job.root)) for rank, state in enumerate(states)}
    details = hangs.grouped(shown, stuck)
    details += [
        f"another thread of process {owner[0]}:\n{stack}"
        for owner in stacks
        if owner not in owners and (stack := render(stacks[owner], job.root))
    ]
    return Fault(
        "hang",
        message + said,
        rank=stuck,
        process=None if stuck is None else owners[stuck][0],
        location=location,
        source=source,
        details="\n".join(details),
    )
