"""From the selected items to the plan of a run."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import pytest

from gpurepro._execution.job import STARTUP_TIMEOUT, Job
from gpurepro._instruments import sanitizer
from gpurepro._machine.gpus import Machine, discover
from gpurepro._machine.placement import Placement, place, unmet_requirement
from gpurepro._machine.versions import unaffected
from gpurepro._model.matrix import Descriptions, describe, secrets_in
from gpurepro._model.plan import PlannedCell
from gpurepro._model.problems import BadInput
from gpurepro._plugin.items import CellItem
from gpurepro._plugin.rerun import rerun_command
from gpurepro._results import hiding
from gpurepro._results.compare import read_baseline
from gpurepro._settings import Settings

MAX_CELLS = 100_000
_DESCRIPTIONS = pytest.StashKey[dict[int, Descriptions]]()


def check_selection(cells: Sequence[CellItem], settings: Settings) -> None:
    if len(cells) > MAX_CELLS:
        raise BadInput(f"{len(cells):,} cells are over the limit of {MAX_CELLS:,} for one run")
    if len({cell.id for cell in cells}) < len(cells):
        raise BadInput("a cell was selected twice; to repeat cells, use --trials")
    for cell in cells:  # here, because only one of xdist's workers makes the plan
        hiding.keep_out(cell.id, secrets_of(cell))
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
    hiding.keep_out(cell.id, secrets_of(cell))
    return PlannedCell(
        id=cell.id,
        case=cell.name,
        variant=point.variant,
        gpus=point.gpus,
        layout=point.layout,
        expectation=expectation,
        trials=1 if settings.inline else settings.trials or cell.cell.trials,
        timeout=settings.timeout or cell.cell.timeout,
        params=_descriptions(cell).params(point) | _parametrized(cell),
        env=_descriptions(cell).env(point),
        device=placement.evidence,
        skip=placement.skip,
        twin=cell.twin,
        rerun=rerun_command(cell, placement.evidence, settings),
        source=cell.case.source,
        fix=cell.case.fix,
    ).ruling_out(settings.rule_out)


def job_of(cell: CellItem, values: Mapping[str, Any], plan: PlannedCell, settings: Settings) -> Job:
    seed = settings.seed if plan.device == "emulated" else None
    # The engine starts the workers with the `env` of its own copy of the plan, which it has read
    # back from run.json without the secrets.
    plan.env.update(cell.cell.cell.env)
    body = cell.body(values)
    return Job(
        body=replace(body, arguments=_shared(body.arguments)),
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
        has_known_bug=plan.expectation.known,
        seed=seed,
        peer_access=not settings.no_peer_access,
        sanitizer=settings.sanitizer,
    )


@lru_cache(maxsize=16)
def _shared(arguments: bytes) -> bytes:
    """One copy of a large parameter, however many queued cells have it."""
    return arguments


def secrets_of(cell: CellItem) -> set[str]:
    """Those of the whole case, since a traceback can quote its decorator."""
    own = {each for name, value in cell.parametrized.items() for each in secrets_in(value, name)}
    return own | _descriptions(cell).secrets if own else _descriptions(cell).secrets


def _descriptions(cell: CellItem) -> Descriptions:
    known, axes = cell.item.config.stash.setdefault(_DESCRIPTIONS, {}), cell.case.axes
    if id(axes) not in known:
        known[id(axes)] = Descriptions(axes)
    return known[id(axes)]


def _parametrized(cell: CellItem) -> dict[str, str]:
    return {name: describe(value, name) for name, value in cell.parametrized.items()}
