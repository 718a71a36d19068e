"""Runs gpurepro as a user would, in a scratch project, and reads the run folder."""

import contextlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import gpurepro
from hidden.programs import ALLOCATOR_RACE, ROOT, Program
from hidden.turns import Process, Turns

Figures = dict[str, Any]  # one measurement, as JSON

_CASE = """\
from gpurepro import case
from {package} import {name}


@case
def test_{name}(rank):
    {name}.run(fixed={fixed})
"""
_CASE_WITH_RANKS = """\
from gpurepro import case
from repro import process_group
from {package} import {name}


@case(gpus=[{ranks}], processes=[{ranks}], shared=True)
def test_{name}(rank):
    process_group.join_in_case(rank)
    {name}.run(fixed={fixed})
"""
_ALLOCATOR_CASE = """\
from gpurepro import case
from repro.streams import allocator_race


@case(threads=[2])
def test_allocator_race(rank):
    allocator_race.delay = lambda stream: None
    allocator_race.run(rank, fixed={fixed}, pool=True, widen=True)
"""


class Broken(Exception):
    """The measurement says nothing about the instrument."""


class OutOfTime(Exception):
    """The benchmark's own time ran out, so the measurement is left for the next call."""


@dataclass(frozen=True)
class Options:
    device: str  # for cases: cuda or emulated
    as_scripts: bool
    deadline: float  # of time.monotonic()


class Project:
    """The folder of one measurement."""

    def __init__(self, folder: Path, options: Options, turns: Turns | None = None) -> None:
        self.folder, self.options, self.turns = folder, options, turns
        self.stops_at_a_hit = False
        self.run_folder = folder / "run"
        self.output = ""  # of the last command
        self.seconds = 0.0  # that it took
        (folder / "pytest.ini").write_text("[pytest]\n")  # keeps our own settings out

    def gpurepro(self, command: str, *arguments: object) -> None:
        start = partial(
            self._start, [sys.executable, "-m", "gpurepro", command, "--out", "run", *arguments]
        )
        turn = self.turns.taken(self.folder / "locks", start) if self.turns else None
        with turn or contextlib.nullcontext((start({}), 0.0)) as (process, start_up):
            status = self._wait(process)
        self.seconds += start_up
        has_ended = status in (0, 1, 3) or self._should_stop()
        if not (has_ended and self.trials()):
            raise Broken(f"gpurepro {command} exited with {status}: {self.output[-200:]}")

    def _start(self, command: Sequence[object], variables: dict[str, str]) -> Process:
        inherited = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
        folders = [ROOT / "harness", ROOT / "benchmarks", ROOT, *map(Path, inherited)]
        path = os.pathsep.join(str(each.absolute()) for each in folders)
        with (self.folder / "output.log").open("w") as output:
            return subprocess.Popen(
                list(map(str, command)),
                cwd=self.folder,
                env=os.environ | variables | {"PYTHONPATH": path},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
            )

    def _wait(self, process: Process) -> int:
        started = time.monotonic()
        while process.poll() is None:
            is_late = time.monotonic() > self.options.deadline
            if is_late or self._should_stop():
                process.terminate()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(10)
                process.kill()
                if is_late:
                    raise OutOfTime
            time.sleep(0.05)
        self.seconds = time.monotonic() - started
        self.output = (self.folder / "output.log").read_text(errors="replace")
        return process.returncode

    def _should_stop(self) -> bool:
        trials = self.trials() if self.stops_at_a_hit else []
        return any(t.get("fault") and is_evidence(t) and shows_a_bug(t["fault"]) for t in trials)

    def compile(self, source: Path) -> str:
        """nvcc links the static runtime unless it is told otherwise."""
        command = ["nvcc", "-g", "-lineinfo", "-arch=native", "-o", source.stem, source]
        if self._wait(self._start(command, {})):
            raise Broken(f"{source.name} does not compile: {self.output[-200:]}")
        return f"./{source.stem}"

    def is_case(self, program: Program) -> bool:
        return program == ALLOCATOR_RACE or not (program.is_compiled or self.options.as_scripts)

    def as_case(self, program: Program, fixed: bool) -> list[object]:
        """Writes a case that expects no fault, and returns the arguments that select it."""
        text = _CASE_WITH_RANKS if program.ranks else _CASE
        text = _ALLOCATOR_CASE if program == ALLOCATOR_RACE else text
        package, name = program.package, program.name
        path = self.folder / f"test_{name}.py"
        path.write_text(text.format(package=package, name=name, ranks=program.ranks, fixed=fixed))
        preload = {"PyTorch": "torch", "Triton": "torch,triton"}.get(program.library)
        chosen = [path.name, "-k", name, "--device", self.options.device]
        return [*chosen, *(["--preload", preload] if preload else [])]

    def as_command(self, program: Program, fixed: bool) -> list[object]:
        command = [sys.executable, "-m", program.module]
        command = [self.compile(program.source)] if program.is_compiled else command
        return on_gpu([*command, *["--fixed"] * fixed], program.ranks or 1)

    def run(self, program: Program, *flags: object, fixed: bool = False) -> Figures:
        if self.is_case(program):
            self.gpurepro("run", *flags, *self.as_case(program, fixed))
        else:
            self.gpurepro("sweep", *flags, *self.as_command(program, fixed))
        return self.tally()

    def trials(self) -> list[dict[str, Any]]:
        journal = self.run_folder / "trials.jsonl"
        *whole_lines, _ = journal.read_text().split("\n") if journal.exists() else [""]
        return [json.loads(line) for line in whole_lines]

    def tally(self) -> Figures:
        """Of a run with one cell.

        `hits` show a bug. So do `unprovoked`, but in trials on which the instrument did nothing.
        `others` are faults that any mistake in a program could give.
        """
        (cell,) = gpurepro.load(self.run_folder).itertuples()
        if cell.verdict not in ("pass", "fail"):
            raise Broken(f"{cell.verdict}: {cell.reason}")
        trials = self.trials()
        if stopped := next((each for each in trials if not each["outcome"]), None):
            raise Broken(stopped.get("error") or stopped["skipped"])
        faulty = [trial for trial in trials if trial["outcome"] != "ok"]
        bugs = [trial for trial in faulty if shows_a_bug(trial["fault"])]
        return {
            "device": cell.device,
            "trials": sum(not trial.get("is_control") for trial in trials),
            "hits": sum(map(is_evidence, bugs)),
            "unprovoked": sum(not is_evidence(trial) for trial in bugs),
            "others": sorted({_describe(trial) for trial in faulty if trial not in bugs}),
            "notes": list(dict.fromkeys(note for t in trials for note in t.get("notes", ()))),
            "first_fault": _describe(faulty[0]) if faulty else None,
        }


def on_gpu(command: Sequence[object], ranks: int = 1, timeout: int = 60) -> list[object]:
    """The arguments with which `sweep` and `triage` run a command, on one card if need be."""
    layout = ["--gpus", ranks, "--processes", ranks, "--require-gpus", 1, "--timeout", timeout]
    return [*layout, *["--shared"] * (ranks > 1), "--", *command]


def is_evidence(trial: dict[str, Any]) -> bool:
    return not (trial.get("is_control") or trial.get("no_evidence"))


def shows_a_bug(fault: dict[str, Any]) -> bool:
    """A failed check, an illegal address or an instrument's report. Not a hang or an exception."""
    failed_in_cpp = fault["outcome"] == "crash" and ": wrong result" in fault.get("details", "")
    is_illegal_address = (fault.get("library"), fault.get("code")) == ("cuda", 700)
    return failed_in_cpp or is_illegal_address or fault["outcome"] in ("wrong_result", "sanitizer")


def _describe(trial: dict[str, Any]) -> str:
    fault = trial["fault"]
    message = next(iter(fault.get("message", "").strip().splitlines()), "")
    return ": ".join(filter(None, [fault["outcome"], fault.get("error"), message[:200]]))
