"""What an instrument is: a way to provoke or watch a trial, whatever that trial runs.

Its methods are called on the machine that runs the trial, outside the trial's processes.
"""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from gpurepro._model.cell import Cell
from gpurepro._model.observed import Trial

if TYPE_CHECKING:  # a fork server has no use for these
    from gpurepro._logs.findings import Finding
    from gpurepro._machine.gpus import Machine


class Hook(NamedTuple):
    """Python code for each of a trial's Python processes, which need not have gpurepro."""

    statement: str
    after_import: str = ""  # the package to wait for, which the statement may then name


@dataclass(frozen=True)
class ProcessSpec:
    """How each of a trial's processes starts."""

    # Trials share a fork server only if they agree on these three.
    interpreter: str = sys.executable
    libraries: tuple[str, ...] = ()  # preloaded, after those of the user's own LD_PRELOAD
    import_variables: Mapping[str, str] = field(default_factory=dict)  # set before any import

    variables: Mapping[str, str] = field(default_factory=dict)  # for seeds and paths
    wrapper: tuple[str, ...] = ()  # a program that starts the process as its child
    hooks: tuple[Hook, ...] = ()


class Printed(NamedTuple):
    """One process's output: its kept ends, and the GPU errors that were anywhere in it."""

    text: str
    findings: list["Finding"]


@dataclass(frozen=True)
class TrialContext:
    cell: Cell
    seed: int  # differs between a cell's trials, and is the same in a rerun
    folder: Path  # empty at first; the files left in it become the trial's artifacts
    is_command: bool
    printed: tuple[Printed, ...] = ()  # by process, once a command or a wrapper has ended


@dataclass(frozen=True)
class Instrument:
    """A subclass overrides what it needs. `value` is its option's."""

    value: Any = True

    variables: ClassVar[Mapping[str, str]] = {}  # that it always sets, and that a plan shows
    not_emulated: ClassVar[str | None] = None  # why an emulated cell is skipped under it
    slowdown: ClassVar[float] = 1  # by which triage stretches the deadline of an experiment

    def unavailable(self, machine: "Machine") -> str | None:
        """Why it cannot work here, with the remedy. Its cells are then errors."""
        return None

    def prepare(self, process: ProcessSpec, trial: TrialContext) -> ProcessSpec:
        return replace(process, import_variables={**process.import_variables, **self.variables})

    def collect(self, result: Trial, trial: TrialContext) -> Trial:
        return result
