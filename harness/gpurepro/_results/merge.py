"""Joining runs into one run folder."""

import json
import shutil
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from gpurepro._model.manifest import Incident, Part
from gpurepro._model.plan import PlannedCell
from gpurepro._model.problems import BadInput
from gpurepro._results import writer
from gpurepro._results.compare import STRENGTH, changed_sources
from gpurepro._results.environments import enrol
from gpurepro._results.logs import find_log
from gpurepro._results.run import CellResult, Run
from gpurepro._results.selection import LeftOut, function_of

_BADNESS = {"fail": 3, "not_reproduced": 2, "error": 1}


class _Entry(NamedTuple):
    run: Run
    result: CellResult


def merge(runs: Sequence[Run], folder: Path) -> None:
    """Where several runs have a cell, one run's trials stand for it: those that failed, if any."""
    _check(runs)
    machines: dict[str, Any] = {}
    names = {run: _enrol_all(machines, run) for run in runs}
    entries: dict[str, list[_Entry]] = defaultdict(list)
    absent: dict[str, PlannedCell] = {}
    for run in runs:
        absent |= {cell.id: cell for cell in run.other_shards}
        for result in run.results():
            if result.machine:
                entries[result.plan.id].append(_Entry(run, result))
            else:  # a merged run was missing it too
                absent[result.plan.id] = result.plan
    chosen = _choose(entries)
    plan = {i: replace(cell, device=None, skip=None) for i, cell in absent.items()}
    missing = sorted(plan.keys() - chosen.keys())
    for cell_id, (run, result) in chosen.items():
        plan[cell_id] = replace(result.plan, machine=names[run][result.plan.machine or run.machine])

    incidents = [each for run in runs for each in run.about.get("incidents", ())]
    incidents += _disagreements(entries, chosen)
    about = {
        "gpurepro": runs[0].about.get("gpurepro"),
        "started": min(run.started for run in runs),
        "machine": ", ".join(machines),
        "settings": _shared([run.about.get("settings", {}) for run in runs]),
        "environment": _shared(list(machines.values())),
        "installed": _shared([run.about.get("installed", {}) for run in runs]),
        "machines": machines,
        "merged": [part for run in runs for part in _parts(run)],
        "missing": missing,
        "incidents": incidents,
        "selection": _selection(runs, plan),
        "sources": {k: v for run in runs for k, v in run.about.get("sources", {}).items()},
    }
    retried = {i: n for i, (run, _) in chosen.items() if (n := run.about.get("retried", {}).get(i))}
    about |= {"retried": retried} if retried else {}
    writer.claim(folder)
    with writer.writing(folder), open(folder / writer.JOURNAL, "a", encoding="utf-8") as journal:
        for run in runs:
            journal.writelines(_copy_trials(run, chosen, names[run], folder))
    # Last, so that a merge which was cut short is no run at all.
    writer.write_manifest(folder, about, sorted(plan.values(), key=_place))


def _check(runs: Sequence[Run]) -> None:
    identities = {run: run.identity for run in runs}
    for index, run in enumerate(runs):
        for other in runs[:index]:
            both = f"{other.folder} and {run.folder}"
            if identities[run] == identities[other]:
                raise BadInput(f"{both} are the same run")
            files = changed_sources(run.about.get("sources", {}), other.about.get("sources", {}))
            # Each machine may build its own libraries.
            if files := [path for path in files if not path.endswith(".so")]:
                raise BadInput(
                    f"{both} ran different code ({', '.join(files[:5])}), so they are not parts "
                    "of one run; `gpurepro compare` and `gpurepro report` take such runs"
                )


def _enrol_all(machines: dict[str, Any], run: Run) -> dict[str, str]:
    """What the run's machines are called in the merged run."""
    used = {
        result.plan.machine or run.machine
        for result in run.results()
        if result.machine  # a cell of a missing shard has none
    }
    hosts = [*run.machines, *sorted(used - run.machines.keys())]
    return {host: enrol(machines, host, run.environment(host)) for host in hosts}


def _choose(entries: Mapping[str, list[_Entry]]) -> dict[str, _Entry]:
    """Twins come from one run if they can: a clean fix means little beside another's fault."""
    merit: dict[tuple[str, Run], list[tuple[Any, ...]]] = defaultdict(list)
    for cell_id, candidates in entries.items():
        for run, result in candidates:
            merit[result.plan.twin or cell_id, run].append(_merit(result))

    def rank(entry: _Entry) -> tuple[Any, ...]:
        run, result = entry
        pair = merit[result.plan.twin or result.plan.id, run]
        return _BADNESS.get(result.verdict, 0), result.verdict != "skipped", len(pair), sorted(pair)

    return {cell_id: max(candidates, key=rank) for cell_id, candidates in entries.items()}


def _merit(result: CellResult) -> tuple[Any, ...]:
    ran, finished = result.verdict != "skipped", result.verdict != "not_run"
    conclusive = result.verdict != "inconclusive"
    return ran, STRENGTH[result.plan.device], finished, conclusive, result.tally.trials


def _disagreements(
    entries: Mapping[str, list[_Entry]], chosen: Mapping[str, _Entry]
) -> Iterator[Incident]:
    for cell_id, candidates in entries.items():
        results = [each.result for each in candidates if each.result.verdict != "skipped"]
        if len({_outcome(result) for result in results}) > 1:
            seen = "; ".join(f"{_outcome(result)} on {result.machine}" for result in results)
            kept = chosen[cell_id].result
            message = f"the merged runs disagree ({seen}); kept {kept.verdict}"
            yield {
                "kind": "disagreement",
                "id": cell_id,
                "machine": kept.machine,
                "message": message,
            }


def _outcome(result: CellResult) -> str:
    return result.verdict + (f" with {result.fault.signature}" if result.fault else "")


def _copy_trials(
    run: Run, chosen: Mapping[str, _Entry], names: Mapping[str, str], folder: Path
) -> Iterator[str]:
    for record in run.records():
        if record["id"] not in chosen or chosen[record["id"]].run is not run:
            continue
        for name in (*record.get("logs", ()), *record.get("artifacts", ())):
            if log := find_log(run.folder, name):
                copy = folder / log.relative_to(run.folder.resolve())
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(log, copy)
        if record.get("machine"):
            record["machine"] = names.get(record["machine"], record["machine"])
        yield json.dumps(record) + "\n"


def _parts(run: Run) -> list[Part]:
    shard = next((cell.shard for cell in run.plan.values()), None)
    own: Part = {"started": run.started, "machine": run.machine, "shard": shard}
    return run.about.get("merged") or [own]


def _selection(runs: Sequence[Run], plan: Mapping[str, PlannedCell]) -> dict[str, list[str]]:
    """A cell was left out on purpose only if every run left it out."""
    choices = [LeftOut(run) for run in runs]
    paths = {path for choice in choices for path in choice.paths}
    deselected = {name for choice in choices for name in choice.deselected}
    deselected -= {*plan, *map(function_of, plan)}
    return {
        "paths": sorted(paths) if all(choice.paths for choice in choices) else [],
        "deselected": sorted(n for n in deselected if all(n in choice for choice in choices)),
    }


def _shared(mappings: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    return {k: v for k, v in mappings[0].items() if all(m.get(k) == v for m in mappings)}


def _place(cell: PlannedCell) -> tuple[Any, ...]:
    """Shards deal the cells out, so their first order is gone."""
    return function_of(cell.id), cell.twin or cell.id, cell.twin is not None
