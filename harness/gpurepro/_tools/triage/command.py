"""A swept command as a subject of triage."""

import os
from dataclasses import replace

from gpurepro._model.cell import Cell
from gpurepro._model.matrix import Axes, named_points
from gpurepro._subjects.command import Sweep
from gpurepro._tools.triage.subject import Layout, Subject, Target


def command_subject(sweep: Sweep) -> Subject:
    points = named_points(sweep.axes)
    labels = {tuple(cell.env.values()): name.split("-", 3)[3:] for name, cell in points}
    once = replace(sweep, settings=replace(sweep.settings, trials=None, rule_out=None))

    def target(cell: Cell) -> Target:
        stem = named_points(Axes([cell.gpus], [cell.layout]))[0][0]
        plan = once.plan("-".join([stem, *labels[tuple(cell.env.values())]]), cell)
        plan = replace(plan, skip=plan.skip or sweep.placement(cell).error)

        def rerun(trials: int) -> str:
            return replace(once, settings=replace(once.settings, trials=trials)).rerun(cell)

        return Target(
            plan, None if plan.skip else sweep.job(plan, cell), rerun, sweep.secret_values
        )

    starts = sorted((cell for _, cell in points), key=lambda c: Layout.of(c).size, reverse=True)
    return Subject(sweep.name, starts, target, sweep.machine, sweep.settings, os.getcwd())
