"""A collected case at any layout, for triage and export, which run cells outside pytest's order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gpurepro._execution.job import Job
from gpurepro._machine.gpus import Machine
from gpurepro._model.case import CaseCell, cells_of
from gpurepro._model.cell import Cell
from gpurepro._model.matrix import Axes, named_points
from gpurepro._model.plan import PlannedCell
from gpurepro._plugin import planning
from gpurepro._plugin.items import CellItem
from gpurepro._plugin.rerun import rerun_command
from gpurepro._settings import Settings
from gpurepro._tools.triage.subject import Subject, Target


@dataclass(frozen=True)
class _Moved(CellItem):
    """An item that pytest has set up, standing in for another cell of its case."""

    nodeid: str = ""

    @property
    def id(self) -> str:
        return self.nodeid


def job_of(cell: CellItem, plan: PlannedCell, settings: Settings) -> Job:
    """Always in fresh processes, where a first-use race can show."""
    job = planning.job_of(cell, cell.item.funcargs, replace(plan, env={}), settings)
    return replace(job, reusable=False, sanitizer=None)


def subject_of(cells: Sequence[CellItem], settings: Settings, machine: Machine) -> Subject:
    """The first cell is the one that pytest has set up."""
    ready, settings = cells[0], replace(settings, sanitizer=None)
    alike = [cell for cell in cells if _indices(cell) == _indices(ready)]

    def target(point: Cell) -> Target | None:
        selected = next(c for c in alike if _same_values(c.cell.cell, point))
        moved = _at(selected, point)
        if moved is None:
            return None
        nodeid = selected.id.replace(f"[{selected.cell.name}", f"[{moved.name}", 1)
        cell = _Moved(ready.item, ready.case, moved, nodeid)
        placement = planning.placement_of(cell, machine, settings)
        # The rerun command must spell out a layout that the case's own matrix may lack.
        flags = replace(settings, gpus=(point.gpus,), processes=(point.processes,))
        flags = replace(flags, trials=None, rule_out=None)
        plan = planning.plan_of(cell, placement, machine, flags)
        plan = replace(plan, skip=placement.skip or placement.error, twin=None)
        return Target(
            plan,
            None if plan.skip else job_of(cell, plan, settings),
            lambda trials: rerun_command(cell, plan.device, replace(flags, trials=trials)),
            planning.secrets_of(cell),
        )

    left_out: tuple[str, ...] = ()
    if others := len(cells) - len(alike):
        left_out = (f"{others} selected cells have other parametrize values; name one with -k.",)
    starts = [cell.cell.cell for cell in alike]
    root = str(ready.item.config.rootpath)
    return Subject(ready.name, starts, target, machine, settings, root, left_out)


def _indices(cell: CellItem) -> str:
    return cell.id.partition(f"[{cell.cell.name}")[2]


def _same_values(one: Cell, other: Cell) -> bool:
    return one.params is other.params and one.env is other.env


def _at(selected: CellItem, point: Cell) -> CaseCell | None:
    """The selected cell's params and env at another layout, if the case's `where=` allows it."""
    params, env = ({k: [v] for k, v in values.items()} for values in (point.params, point.env))
    layout = Axes([point.gpus], [point.layout])
    found = cells_of(selected.case, replace(layout, params=params, env=env))
    moved = next((each for each in found if each.cell.variant == point.variant), None)
    if moved is None:
        return None
    # A value's label depends on the rest of its axis, so the selected cell's labels are kept.
    labels = selected.cell.name.split("-", 4)[4:]
    name = "-".join([point.variant, named_points(layout)[0][0], *labels])
    return replace(moved, name=name, leak_check=selected.cell.leak_check)
