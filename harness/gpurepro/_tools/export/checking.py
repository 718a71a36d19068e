"""Running an exported script once, so that its expected output is one that was seen."""

import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from gpurepro._execution.job import STARTUP_TIMEOUT, Command, Job, launch_for
from gpurepro._execution.schedule.runner import Runner
from gpurepro._machine.gpus import Machine
from gpurepro._model.plan import PlannedCell
from gpurepro._model.problems import MachineProblem
from gpurepro._tools.export.script import Script


def output_here(script: Script, text: str, plan: PlannedCell, job: Job, machine: Machine) -> str:
    """It runs in an empty folder, without PYTHONPATH, so a source that it lacks shows now."""
    runner = Runner(machine)
    with tempfile.TemporaryDirectory(prefix="gpurepro-") as folder:
        Path(folder, "script.py").write_text(text, encoding="utf-8")
        own = {os.path.abspath(job.root), os.getcwd()}
        path = os.environ.get("PYTHONPATH", "").split(os.pathsep)
        kept = os.pathsep.join(e for e in map(os.path.abspath, path) if e not in own)
        as_command = replace(
            job,
            program=Command((sys.executable, "script.py")),
            cell=replace(job.cell, layout=(1,)),
            directory=folder,
            timeout=plan.trials * (plan.timeout + STARTUP_TIMEOUT),
        )
        launch = launch_for({**script.secrets, "PYTHONPATH": kept})
        try:
            (report,) = runner.run(as_command, launch, range(1), lambda _: True)
        finally:
            runner.close()
    output = script.hidden(report.output.get(0, b"").decode(errors="replace"))
    lines = [line for line in output.splitlines() if line.startswith(("Expected: ", "Observed"))]
    if len(lines) == 1 and (why := output.partition("Cannot run: ")[2].strip()):
        return f"{lines[0]}\n(not run when exported: {why.splitlines()[0]})"
    if len(lines) < 2:
        raise MachineProblem(f"the script did not run: {report.trial.error or output[-2000:]}")
    return f"{lines[0]}\n{lines[-1]}"
