"""A matrix around a command: its cells, their jobs, and running them into a run folder."""

import functools
import os
import re
import shlex
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gpurepro._execution.job import NO_BODY, Command, Job, Report, launch_for
from gpurepro._execution.schedule.queue import Batch
from gpurepro._execution.schedule.scheduler import Scheduler
from gpurepro._instruments import sanitizer
from gpurepro._machine.gpus import Machine, discover
from gpurepro._machine.placement import Placement, place, unmet_requirement
from gpurepro._model import secrets, statuses
from gpurepro._model.case import named_axes
from gpurepro._model.cell import Cell, spell_layout
from gpurepro._model.expected import Expectation
from gpurepro._model.matrix import Axes, Descriptions, named_points
from gpurepro._model.observed import Trial
from gpurepro._model.plan import PlannedCell
from gpurepro._model.problems import BadInput
from gpurepro._results import hiding, writer
from gpurepro._results.opening import about_run
from gpurepro._results.run import CellResult, Run
from gpurepro._settings import Settings

DEFAULT_TIMEOUT = 600.0


@dataclass(frozen=True)
class Sweep:
    command: Command
    axes: Axes
    settings: Settings
    machine: Machine
    shared: bool

    @classmethod
    def of(
        cls,
        argv: Sequence[str],
        settings: Settings,
        env: Sequence[str],
        ignore: Sequence[str],
        shared: bool,
    ) -> "Sweep":
        if not argv:
            raise BadInput("name a command after --, as in: -- python train.py")
        if not re.search(r"\{(gpus|threads|rank)\}", argv[0]) and not shutil.which(argv[0]):
            hint = "; no shell is involved, so give each word apart" if " " in argv[0] else ""
            hint = hint or (f"; try ./{argv[0]}" if shutil.which(f"./{argv[0]}") else "")
            raise BadInput(f"{secrets.hidden(argv[0])} is not a program that can be run{hint}")
        ignore = [each.strip() for listed in ignore for each in listed.split(",")]
        ignored = [statuses.resolve(int(e) if e.isdecimal() else e, None).name for e in ignore]
        machine = Machine() if settings.gpus == (0,) and not settings.require_gpus else discover()
        if machine.gpus:
            machine = replace(machine, problem=None)  # a command need not have CuPy
        gpus = (1 if machine.gpus or machine.problem else 0,)
        axes = Axes(gpus, env=_env_axes(env))
        axes = axes.replaced(settings.gpus, settings.threads, settings.processes)
        command = Command(tuple(argv), settings.threads is not None, tuple(ignored))
        return cls(command, axes, settings, machine, shared)

    @functools.cached_property
    def _descriptions(self) -> Descriptions:
        return Descriptions(self.axes)

    @functools.cached_property
    def _places(self) -> list[tuple[str, list[secrets.Span]]]:
        """Each word of the command, and where its secrets are."""
        return list(zip(self.command.argv, secrets.command_spans(self.command.argv), strict=True))

    @functools.cached_property
    def secret_values(self) -> set[str]:
        in_words = {word[start:end] for word, spans in self._places for start, end in spans}
        return in_words | self._descriptions.secrets

    @property
    def name(self) -> str:
        """The script's, where the program is an interpreter."""
        argv = [secrets.replaced(word, spans) for word, spans in self._places]
        script = next((word for word in argv if word.endswith((".py", ".sh"))), argv[0])
        return re.sub(r"[^\w.+-]", "_", Path(script).stem)[:40] or "command"

    def placement(self, cell: Cell) -> Placement:
        if unmet := unmet_requirement(self.machine, "auto", self.settings.require_gpus):
            return Placement(error=unmet)
        if cell.gpus and not (self.machine.gpus or self.machine.problem):
            return Placement(skip="this machine has no GPU, and a command is never emulated")
        placement = place(self.machine, cell.gpus, self.shared, "auto", may_emulate=False)
        return sanitizer.placed(placement) if self.settings.sanitizer else placement

    def plan(self, name: str, cell: Cell) -> PlannedCell:
        placement = self.placement(cell)
        return PlannedCell(
            id=f"sweep::{self.name}[plain-{name}]",
            case=self.name,
            variant="plain",
            gpus=cell.gpus,
            layout=cell.layout,
            expectation=Expectation(),
            trials=self.settings.trials or 1,
            timeout=self.settings.timeout or DEFAULT_TIMEOUT,
            env=self._descriptions.env(cell),
            device=placement.evidence,
            skip=placement.skip,
            rerun=self.rerun(cell),
        ).ruling_out(self.settings.rule_out)

    def job(self, plan: PlannedCell, cell: Cell) -> Job:
        assert plan.device is not None
        here, tool = os.getcwd(), self.settings.sanitizer
        return Job(
            NO_BODY,
            cell,
            plan.device,
            plan.timeout,
            here,
            here,
            command=self.command,
            sanitizer=tool,
        )

    def rerun(self, cell: Cell) -> str:
        """Each secret is a shell variable in it, which must be set for the command to start."""
        settings, even = self.settings, len(set(cell.layout)) == 1
        words = ["gpurepro", "sweep", "--gpus", str(cell.gpus)]
        if self.command.sets_threads:
            words += ["--threads", str(cell.threads) if even else spell_layout(cell.layout)]
        words += ["--processes", str(cell.processes)] if cell.processes > 1 else []
        numbers: dict[str, int] = {}

        def numbered(secret: str) -> str:
            return _variable(f"SECRET_{numbers.setdefault(secret, len(numbers) + 1)}")

        for name, value in cell.env.items():
            text = UNSET if value is None else _escaped(value)
            spans = secrets.spans(text, name)
            if spans == [(0, len(text))] and name.isidentifier():
                words += ["--env", f"{name}={_variable(name)}"]
            else:
                shifted = [(start + len(name) + 1, end + len(name) + 1) for start, end in spans]
                words += ["--env", _quoted(f"{name}={text}", shifted, numbered)]
        for name in ("trials", "rule_out", "timeout", "sanitizer", "jobs", "require_gpus"):
            if value := getattr(settings, name):
                words += [f"--{name.replace('_', '-')}", str(value)]
        words += [f"--ignore={name}" for name in self.command.ignore] + ["--shared"] * self.shared
        command = [_quoted(word, spans, numbered) for word, spans in self._places]
        return " ".join([*words, "--", *command])


def _variable(name: str) -> str:
    return f'"${{{name}:?}}"'


def _quoted(word: str, spans: Sequence[secrets.Span], variable: Callable[[str], str]) -> str:
    return secrets.replaced(word, spans, variable, lambda text: text and shlex.quote(text)) or "''"


UNSET = "unset"


def _escaped(value: str) -> str:
    return value.replace(",", "\\,")


def _env_axes(given: Sequence[str]) -> Mapping[str, Sequence[str | None]]:
    axes: dict[str, list[str | None]] = {}
    for text in given:
        name, equals, values = text.partition("=")
        if not equals or name in axes:
            shown = secrets.hidden(text)
            raise BadInput(f"--env takes NAME=a,b once for each name, not {shown!r}")
        parts = (part.replace("\\,", ",") for part in re.split(r"(?<!\\),", values))
        axes[name] = [None if part == UNSET else part for part in parts]
    return named_axes("env", axes)


def run_sweep(sweep: Sweep, folder: Path, progress: Callable[[CellResult], None]) -> Run:
    """An interrupt leaves the run as far as it got."""
    points = named_points(sweep.axes)
    plans = [sweep.plan(name, cell) for name, cell in points]
    for plan in plans:
        hiding.keep_out(plan.id, sweep.secret_values)
    writer.claim(folder)
    writer.write_manifest(folder, about_run(sweep.settings, sweep.machine, Path.cwd()), plans)
    run = Run(folder)

    def record(cell_id: str, number: int, report: Report) -> None:
        writer.append_trial(folder, cell_id, number, report.trial, report.output)

    # A program may want its GPU, its port or its files to itself, so trials overlap on request.
    scheduler = Scheduler(sweep.machine, sweep.settings.jobs or 1)
    batches = {}
    try:
        for plan, (_, cell) in zip(plans, points, strict=True):
            if error := sweep.placement(cell).error:
                writer.append_trial(folder, plan.id, None, Trial(error=error))
            elif plan.skip is None:
                batches[plan.id] = Batch(
                    sweep.job(plan, cell),
                    launch_for(cell.env),
                    range(plan.trials),
                    plan.expectation.accepts,
                    functools.partial(record, plan.id),
                )
                scheduler.submit(batches[plan.id])
        for plan in plans:
            if plan.id in batches:
                batches[plan.id].wait()
            run.refresh()
            progress(run.result(plan.id))
    except KeyboardInterrupt:
        pass
    finally:
        scheduler.close()
    run.refresh()
    return run
