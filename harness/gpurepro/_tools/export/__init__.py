"""One cell as a script that needs no gpurepro."""

import os
import re
from pathlib import Path

from gpurepro._execution.schedule.executor import find_machine, place_on
from gpurepro._machine.environment import describe
from gpurepro._model.options import Settings
from gpurepro._model.problems import BadInput
from gpurepro._reports.environment import environment_lines
from gpurepro._results import hiding
from gpurepro._results.writer import writing
from gpurepro._subjects.subject import Subject, job_of, needs_of, plan_of
from gpurepro._tools.export.checking import output_here
from gpurepro._tools.export.script import Script


def export(
    subject: Subject, settings: Settings, out: Path | None, check: bool
) -> tuple[Script, Path, str]:
    """Writes the subject's first point. Also returns the output that the script is to give."""
    point, path = subject.points()[0], out or Path()
    if path.suffix != ".py":
        path /= f"repro_{re.sub(r'[^A-Za-z0-9_]', '_', subject.name)}.py"
    if os.path.lexists(path):
        raise BadInput(f"{path} already exists; choose another file with --out")
    machine, needs = find_machine(settings, bool(point.gpus)), needs_of(subject, point)
    placement = place_on(machine, needs, settings)
    plan = plan_of(subject, point, placement, settings)
    assert plan is not None
    hiding.keep_out(plan.id, subject.secrets)
    job = job_of(subject, point, plan, settings)
    script = Script(plan, job, may_share=needs.shared)
    environment = environment_lines(describe(machine, Path(job.root)))

    why_not = placement.skip or placement.error or (None if check else "--no-check was given")
    output = f"Expected: {script.expected}\n(not run when exported: {str(why_not).split(';')[0]})"
    if not why_not:
        output = output_here(script, script.text(environment, ""), plan, job, machine)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "x", encoding="utf-8") as file:
            file.write(script.text(environment, output))
    return script, path, output
