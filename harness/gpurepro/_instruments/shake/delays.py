"""Putting a plan's delays into a trial, and telling afterwards which were really made."""

import json
import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from gpurepro import _catalogue
from gpurepro._execution.instrument import ProcessSpec, TrialContext
from gpurepro._execution.worker import asserts
from gpurepro._instruments import native
from gpurepro._instruments.kernel_names import demangled
from gpurepro._instruments.shake.twice import RunTwice
from gpurepro._model.observed import Trial

ARTIFACT = "delays.json"
_DESCRIBED = 8  # delays that get a place and their rivals; a native place takes seconds to find
_RIVALS = 12
_CATALOGUE = os.path.dirname(_catalogue.__file__)  # its cases count as the user's own code
_WORK = ("kernel", "graph", "host_function", "copy", "upload", "download", "memset")
_EAGER_LOADING = 60.0  # seconds that it may take, for all of a large framework's kernels
_OUT_OF_MEMORY = ("cudaErrorMemoryAllocation", "CUDA_ERROR_OUT_OF_MEMORY")
_REFUSALS = {
    "budget": "the budget for delays was spent",
    "capture": "the stream was being captured into a graph",
    "refused": "the driver refused them",
    "too_many_streams": "there were too many streams to tell apart",
}


def with_plan(
    process: ProcessSpec, trial: TrialContext, plan: native.Plan, runs: int, eager: bool
) -> ProcessSpec:
    process = native.attach(process, trial, plan)
    if runs > 1 and not trial.is_command:
        process = replace(process, steps=(*process.steps, RunTwice.of(trial)))
    if eager and "CUDA_MODULE_LOADING" not in trial.cell.env:
        process = replace(
            process,
            variables={**process.variables, "CUDA_MODULE_LOADING": "EAGER"},
            time_lost=partial(_with_loading, process),
        )
    return process


def _with_loading(process: ProcessSpec) -> float:
    return process.time_lost() + _EAGER_LOADING


def accounted(
    result: Trial, trial: TrialContext, plan: str, title: str, runs: int, eager: bool
) -> Trial:
    """With a note of its delays, or with why it is no evidence. A fault's delays are kept."""
    try:
        records = native.records_of(trial)
    except native.DamagedRecord:
        return replace(result, no_evidence="the record of its delays was damaged")
    delays = [delay for record in records for delay in record.delays]
    if eager and result.fault and result.fault.error in _OUT_OF_MEMORY:
        why = "the GPU ran out of memory with all modules loaded at the start"
        return Trial(no_evidence=why, learned=result.learned)
    skipped = dict.fromkeys(_REFUSALS[why] for each in records for why in each.skipped_delays)
    if not delays:
        has_work = any(stream.operations for each in records for stream in each.streams)
        idle = f"never came to {title}" if has_work else "put no work on any stream"
        why = next(iter(skipped), f"the program {idle}")
        why = f"nothing was delayed, as {why}" if records else native.NO_CALLS
        notes = ["The fault came with no delay."] if result.fault else []
        return replace(result, notes=(*result.notes, *notes), no_evidence=why)
    count = f"{len(delays)} delay{'s' * (len(delays) > 1)}"
    seconds = sum(delay.seconds for delay in delays)
    how = ", with the body run twice" * (runs > 1) + ", with modules loaded early" * eager
    notes = [f"{plan} held back {title}{how}: {count}, {seconds:.3g} s in all."]
    notes += [f"Some delays were left out, as {why}." for why in skipped]
    if result.fault:
        kept = {"runs": runs, "eager": eager, "delays": _listed(records, len(delays), trial.root)}
        (trial.folder / ARTIFACT).write_text(json.dumps(kept) + "\n")
    is_blocking = {**os.environ, **trial.cell.env}.get("CUDA_LAUNCH_BLOCKING") == "1"
    blocked = "with CUDA_LAUNCH_BLOCKING=1, the host waits for each delay" if is_blocking else None
    return replace(result, notes=(*result.notes, *notes), no_evidence=result.no_evidence or blocked)


def _listed(records: Sequence[native.Record], count: int, root: str) -> list[dict[str, Any]]:
    rows = []
    for record in records:
        ends = {(each.in_pass, each.number): each.operations for each in record.streams}
        traced = {each.id: each for each in record.traced}
        for delay in record.delays:
            end = ends.get((delay.id.in_pass, delay.id.stream), delay.id.position + 1)
            row = {"id": delay.id, "seconds": delay.seconds, "stream_operations": end}
            if count <= _DESCRIBED:
                others = (traced.get(each.id, each) for each in delay.meanwhile)
                rivals = list(filter(_is_programs_work, others))[:_RIVALS]
                row |= _described(delay.operation, root)
                row["meanwhile"] = [_described(each, root) for each in rivals]
            rows.append(row)
    return rows


def _is_programs_work(operation: native.Operation) -> bool:
    """Showing the values of a failed assert downloads them, after the fault."""
    stack = operation.place.python if operation.place else ()
    return operation.kind in _WORK and all(frame.file != asserts.__file__ for frame in stack)


def _described(operation: native.Operation, root: str) -> dict[str, Any]:
    frame = operation.place.source(own=[_CATALOGUE]) if operation.place else None
    if operation.kernel:
        name = demangled(operation.kernel)
    else:
        size = f" of {operation.detail:,} bytes" if operation.kind in _WORK[3:] else ""
        name = operation.kind.replace("_", " ") + (size if operation.detail else "")
    return {
        "id": operation.id,
        "operation": name,
        "kind": operation.kind,
        **(vars(frame) | {"file": frame.file.removeprefix(f"{root}/")} if frame else {}),
    }
