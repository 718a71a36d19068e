"""A command as a subject."""

import functools
import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gpurepro._execution.job import Command, Job
from gpurepro._execution.schedule.executor import Needs
from gpurepro._instruments.same_output import SameOutput
from gpurepro._instruments.sanitizer import SanitizerReports
from gpurepro._machine.gpus import Machine
from gpurepro._model import checks, matrix, secrets, statuses
from gpurepro._model.expected import Expectation
from gpurepro._model.matrix import Axes, Descriptions
from gpurepro._model.options import Settings, instruments_in
from gpurepro._model.plan import Evidence, PlannedCell
from gpurepro._model.point import Point
from gpurepro._model.problems import BadInput
from gpurepro._model.secrets import Span
from gpurepro._subjects import command_axes, rerun

DEFAULT_TIMEOUT = 600.0


@dataclass(frozen=True)
class CommandSubject:
    command: Command
    axes: Axes
    settings: Settings
    shared: bool
    root: str

    @classmethod
    def of(
        cls,
        argv: Sequence[str],
        settings: Settings,
        machine: Machine,
        env: Sequence[str],
        ignore: Sequence[str],
        shared: bool,
        fail_on: str | None = None,
        same_output: str | None = None,
        params: Sequence[str] = (),
    ) -> "CommandSubject":
        if not argv:
            raise BadInput("name a command after --, as in: -- python train.py")
        param_axes = command_axes.param_axes(params, argv)
        varies = any(f"{{{name}}}" in argv[0] for name in (*command_axes.BUILT_IN, *param_axes))
        if (settings.preload or not varies) and not shutil.which(argv[0]):
            hint = "; no shell is involved, so give each word apart" if " " in argv[0] else ""
            hint = hint or (f"; try ./{argv[0]}" if shutil.which(f"./{argv[0]}") else "")
            raise BadInput(f"{secrets.hidden(argv[0])} is not a program that can be run{hint}")
        if settings.preload:
            _check_forkable(argv, settings)
        if settings.dump and "compute-sanitizer" in map(os.path.basename, argv):
            raise BadInput("the driver writes no dump under the sanitizer; leave out --dump")
        ignore = [each.strip() for listed in ignore for each in listed.split(",")]
        ignored = [statuses.resolve(int(e) if e.isdecimal() else e, None).name for e in ignore]
        gpus = (1 if machine.gpus or machine.problem else 0,)
        axes = Axes(gpus, params=param_axes, env=command_axes.env_axes(env))
        axes = axes.replaced(settings.gpus, settings.threads, settings.processes)
        command = Command(
            tuple(argv),
            settings.threads is not None,
            tuple(ignored),
            None if fail_on is None else checks.pattern("--fail-on", fail_on),
            None if same_output is None else checks.pattern("--same-output", same_output),
        )
        return cls(command, axes, settings, shared, os.getcwd())

    @functools.cached_property
    def _descriptions(self) -> Descriptions:
        return Descriptions(self.axes)

    @functools.cached_property
    def _places(self) -> list[tuple[str, list[Span]]]:
        """Each word of the command, and where its secrets are."""
        return list(zip(self.command.argv, secrets.command_spans(self.command.argv), strict=True))

    @functools.cached_property
    def secrets(self) -> set[str]:
        in_words = {word[start:end] for word, spans in self._places for start, end in spans}
        return in_words | self._descriptions.secrets

    @functools.cached_property
    def name(self) -> str:
        """The script's, where the program is an interpreter."""
        argv = [secrets.replaced(word, spans) for word, spans in self._places]
        script = next((word for word in argv if word.endswith((".py", ".sh"))), argv[0])
        return re.sub(r"[^\w.+-]", "_", Path(script).stem)[:40] or "command"

    def points(self) -> list[Point]:
        instruments = instruments_in(self.settings)
        return [replace(point, instruments=instruments) for point in matrix.points(self.axes)]

    def id_of(self, point: Point) -> str:
        return f"sweep::{self.name}[{point.name}]"

    def describe(self, point: Point) -> PlannedCell:
        return PlannedCell(
            *(self.id_of(point), self.name, point.variant, point.gpus, point.layout),
            *(Expectation(), 1, DEFAULT_TIMEOUT),
            params=self._descriptions.params(point),
            env=self._descriptions.env(point),
        )

    def needs(self, point: Point) -> Needs:
        return Needs(point.gpus, self.shared, is_command=True)

    def job(self, point: Point) -> Job:
        compared = [SameOutput(self.command.same_output)] if self.command.same_output else []
        instruments = (SanitizerReports(), *compared)
        job = Job(self.command, point.cell, self.root, self.root, instruments=instruments)
        return replace(job, preload=self.settings.preload)

    def rerun(self, point: Point, evidence: Evidence | None, settings: Settings) -> str:
        """Each secret is a shell variable in it, which must be set for the command to start."""
        words = ["gpurepro", "sweep", "--gpus", str(point.gpus)]
        if self.command.sets_threads:
            words += ["--threads", rerun.threads_of(point)]
        words += ["--processes", str(point.processes)] if point.processes > 1 else []
        numbers: dict[str, int] = {}

        def numbered(secret: str) -> str:
            return _variable(f"SECRET_{numbers.setdefault(secret, len(numbers) + 1)}")

        axes = [("--param", *each) for each in point.params.items()]
        for flag, name, value in axes + [("--env", *each) for each in point.env.items()]:
            text = command_axes.spelled(value)
            spans = secrets.spans(text, name)
            if spans == [(0, len(text))] and name.isidentifier():
                words += [flag, f"{name}={_variable(name)}"]
            else:
                shifted = [(start + len(name) + 1, end + len(name) + 1) for start, end in spans]
                words += [flag, _quoted(f"{name}={text}", shifted, numbered)]
        words += rerun.conditions("sweep", point, evidence, settings)
        words += [f"--ignore={name}" for name in self.command.ignore] + ["--shared"] * self.shared
        patterns = {"fail-on": self.command.fail_on, "same-output": self.command.same_output}
        words += [f"--{flag}={shlex.quote(text)}" for flag, text in patterns.items() if text]
        command = [_quoted(word, spans, numbered) for word, spans in self._places]
        return " ".join([*words, "--", *command])


def _variable(name: str) -> str:
    return f'"${{{name}:?}}"'


def _quoted(word: str, spans: Sequence[Span], variable: Callable[[str], str]) -> str:
    return secrets.replaced(word, spans, variable, lambda text: text and shlex.quote(text)) or "''"


def _check_forkable(argv: Sequence[str], settings: Settings) -> None:
    """The fork is of this Python, so the command must be one that this Python would run."""
    program = shutil.which(argv[0]) or argv[0]
    folders = {os.path.realpath(os.path.dirname(each)) for each in (program, sys.executable)}
    if len(folders) > 1 or not os.path.samefile(program, sys.executable):
        raise BadInput(
            f"--preload forks gpurepro's own Python, {sys.executable}, so the command must start "
            f"with that and not with {secrets.hidden(program)}"
        )
    first, *rest = list(argv[2:] if list(argv[1:2]) == ["-u"] else argv[1:]) or ["-"]
    if not rest if first in ("-m", "-c") else first.startswith("-"):
        raise BadInput("with --preload, Python takes a script, -m MODULE or -c CODE, and only -u")
    if settings.threads:
        raise BadInput("--threads sets OMP_NUM_THREADS, which --preload's imports would not see")
