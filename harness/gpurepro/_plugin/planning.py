"""From the selected items to the plan of a run."""

import os
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from gpurepro._catalogue import is_bundled
from gpurepro._execution import sanitizer
from gpurepro._execution.job import STARTUP_TIMEOUT, Job
from gpurepro._execution.machine import Machine, discover
from gpurepro._execution.placement import Placement, place, unmet_requirement
from gpurepro._execution.versions import unaffected
from gpurepro._model.cell import spell_layout
from gpurepro._model.matrix import describe
from gpurepro._model.plan import PlannedCell
from gpurepro._model.problems import BadInput
from gpurepro._plugin.items import CellItem
from gpurepro._results.compare import read_baseline
from gpurepro._settings import Settings

MAX_CELLS = 100_000


def check_selection(cells: Sequence[CellItem], settings: Settings) -> None:
    if len(cells) > MAX_CELLS:
        raise BadInput(f"{len(cells):,} cells are over the limit of {MAX_CELLS:,} for one run")
    if len({cell.id for cell in cells}) < len(cells):
        raise BadInput("a cell was selected twice; to repeat cells, use --trials")
    if settings.inline and (settings.sanitizer or settings.rule_out):
        raise BadInput(
            "--inline is one trial in this process; leave out --sanitizer and --rule-out"
        )
    if settings.inline and len(cells) > 1:
        raise BadInput(f"--inline runs one cell, and {len(cells)} are selected; name one with -k")
    if settings.inline and cells[0].cell.cell.processes > 1:
        raise BadInput("--inline cannot run a cell of several processes")


def check_folders(settings: Settings) -> None:
    """Before the cells run, which may take all night."""
    if settings.resume and settings.out is None:
        raise BadInput("--resume needs --out, the folder of the run to finish")
    if settings.baseline:
        read_baseline(settings.baseline, settings.out)


def find_machine(cells: Sequence[CellItem], settings: Settings) -> Machine:
    wants_gpus = settings.device == "auto" and any(each.cell.cell.gpus for each in cells)
    asked = settings.device == "cuda" or settings.require_gpus
    return discover() if wants_gpus or asked else Machine()


def placement_of(cell: CellItem, machine: Machine, settings: Settings) -> Placement:
    if unmet := unmet_requirement(machine, settings.device, settings.require_gpus):
        return Placement(error=unmet)
    gpus = cell.cell.cell.gpus
    placement = place(machine, gpus, cell.case.shared, settings.device, settings.emulate)
    return sanitizer.placed(placement) if settings.sanitizer else placement


def plan_of(
    cell: CellItem, placement: Placement, machine: Machine, settings: Settings
) -> PlannedCell:
    point, expectation = cell.cell.cell, cell.cell.expectation
    # The emulator is no release of any library, so no version excuses it.
    if expectation.patterns and cell.case.affected and placement.evidence != "emulated":
        expectation = replace(expectation, unaffected=unaffected(cell.case.affected, machine))
    return PlannedCell(
        id=cell.id,
        case=cell.name,
        variant=point.variant,
        gpus=point.gpus,
        layout=point.layout,
        expectation=expectation,
        trials=1 if settings.inline else settings.trials or cell.cell.trials,
        timeout=settings.timeout or cell.cell.timeout,
        params=_described({**point.params, **cell.parametrized}),
        env=dict(point.env),
        device=placement.evidence,
        skip=placement.skip,
        twin=cell.twin,
        rerun=_rerun(cell, placement, settings),
        source=cell.case.source,
        fix=cell.case.fix,
    ).ruling_out(settings.rule_out)


def job_of(cell: CellItem, values: Mapping[str, Any], plan: PlannedCell, settings: Settings) -> Job:
    seed = settings.seed if plan.device == "emulated" else None
    return Job(
        body=cell.body(values),
        cell=replace(cell.cell.cell, params={}),
        evidence=plan.device or "host",
        timeout=plan.timeout,
        directory=os.getcwd(),
        root=str(cell.item.config.rootpath),
        startup_timeout=settings.startup_timeout or STARTUP_TIMEOUT,
        leak_check=cell.cell.leak_check,
        exclusive=cell.case.exclusive,
        reusable=cell.case.reusable and seed is None,  # a seed is a process's, for its life
        context=cell.case.context,
        seed=seed,
        peer_access=not settings.no_peer_access,
        sanitizer=settings.sanitizer,
    )


def _described(values: Mapping[str, Any]) -> dict[str, str]:
    return {name: describe(value) for name, value in values.items()}


def _rerun(cell: CellItem, placement: Placement, settings: Settings) -> str:
    """A command for the folder that this run was started in."""
    point = cell.cell.cell
    words = ["gpurepro", "run", _address(cell)]
    if settings.gpus:
        words += ["--gpus", str(point.gpus)]
    if settings.threads or settings.processes:
        even = len(set(point.layout)) == 1
        words += ["--threads", str(point.threads) if even else spell_layout(point.layout)]
        words += ["--processes", str(point.processes)]
    repeated: dict[str, Any] = {"trials": settings.trials, "timeout": settings.timeout}
    repeated |= {"rule-out": settings.rule_out, "sanitizer": settings.sanitizer}
    if placement.evidence == "emulated":
        repeated |= {"device": "emulated", "seed": settings.seed}
        words += ["--no-peer-access"] if settings.no_peer_access else []
    for name, value in repeated.items():
        words += [] if value is None else [f"--{name}", str(value)]
    return shlex.join(words)


def _address(cell: CellItem) -> str:
    item = cell.item
    if is_bundled(item.config.rootpath):
        return cell.id
    path = os.path.relpath(item.path, item.config.invocation_params.dir)
    return f"{'./' if path.startswith('-') else ''}{path}::{cell.id.partition('::')[2]}"
