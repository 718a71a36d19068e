"""What an instrument is: a way to provoke or watch a trial, whatever that trial runs.

`unavailable`, `prepare` and `collect` are called on the machine that runs the trial, outside the
trial's processes. An instrument keeps no state: what one trial leaves in `Trial.learned` is
recorded, and is given to the trials that are submitted after it.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from gpurepro._model.cell import Cell
from gpurepro._model.observed import Trial

if TYPE_CHECKING:  # a fork server has no use for these
    from gpurepro._logs.findings import Finding
    from gpurepro._machine.gpus import Machine


Learned = Mapping[str, Any]


class Hook(NamedTuple):
    """Python code for each of a trial's Python processes, which need not have gpurepro."""

    statement: str
    after_import: str = ""  # the package to wait for, which the statement may then name


class BodyStep:
    """Code for each worker of a case; a command has none. It is pickled to get there.

    The first two methods are called once in a process, while its ranks wait. `run` counts the
    body's runs from 0, and a leak check makes several. An exception is an error of the trial, and
    no fault.
    """

    runs = 1  # how often it wants the body run in each process, with a deadline for each

    def before_body(self, run: int) -> None:
        """Every process has finished the earlier runs."""

    def after_body(self, run: int, measures_memory: bool) -> None:
        """No rank of this process failed, and its GPUs are idle. A leak check may measure next."""

    def after_failure(self) -> None:
        """A rank has raised, and its process may be killed once it reports. Others still run."""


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
    steps: tuple[BodyStep, ...] = ()
    emulator_seed: int | None = None  # in place of the run's
    # Pickled, and asked at the deadline: the seconds that the instrument has cost the trial so far.
    time_lost: Callable[[], float] = float
    # Pickled, and called before the kill, once the trial is a hang whatever its processes do next.
    at_deadline: Callable[[], None] | None = None


class Picked(NamedTuple):
    """All that `Command.same_output` matched."""

    matches: int = 0
    digest: str = ""
    firsts: tuple[str, ...] = ()


class Printed(NamedTuple):
    """One process's output: its kept ends, and the GPU errors that were anywhere in it."""

    text: str
    findings: list["Finding"]


Stands = bool | Callable[[Trial], bool]


def _cannot_repeat(instrument: "Instrument", stands: Stands) -> Trial:
    raise RuntimeError("a trial can be repeated only once it has run")


@dataclass(frozen=True)
class TrialContext:
    cell: Cell
    seed: int  # differs between a cell's trials, and is the same in a rerun
    folder: Path  # empty at first; the files left in it become the trial's artifacts
    is_command: bool
    is_emulated: bool = False
    index: int = 0  # counts the cell's trials from 0; one that provokes counts only its own
    is_control: bool = False  # this instrument asked for one
    learned: Learned = field(default_factory=dict)
    printed: tuple[Printed, ...] = ()  # by process, once a command or a wrapper has ended
    picked: tuple[Picked, ...] = ()  # the same, for a command
    root: str = ""  # paths in reports are relative to this
    # For `collect`: runs the trial once more, with another instrument in this one's place. Only
    # what `collect` returns is recorded. Where the repeat stands, its log replaces the trial's.
    again: Callable[["Instrument", Stands], Trial] = _cannot_repeat


@dataclass(frozen=True)
class Instrument:
    """A subclass overrides what it needs. `value` is its option's."""

    value: Any = True

    variables: ClassVar[Mapping[str, str]] = {}  # that it always sets, and that a plan shows
    not_emulated: ClassVar[str | None] = None  # why an emulated cell is skipped under it
    slowdown: ClassVar[float] = 1  # by which triage stretches the deadline of an experiment
    # One that provokes faults may hide another's, so several take turns, each in trials of its own.
    # A promised fault need then show only once.
    provokes: ClassVar[bool] = False
    # It reviews what the others made of the trial, and is left out of their repeats.
    goes_last: ClassVar[bool] = False

    def unavailable(self, machine: "Machine") -> str | None:
        """Why it cannot work here, with the remedy. Cells that are not emulated are then errors."""
        return None

    def trials(self, learned: Learned) -> int:
        """How many it wants where there is no --trials. It is asked again after each."""
        return 1

    def wants_control(self, learned: Learned) -> bool:
        """Whether an extra trial must go first, from which others that provoke are left out.

        It is asked again after each. A control counts only if it has a fault.
        """
        return False

    def prepare(self, process: ProcessSpec, trial: TrialContext) -> ProcessSpec:
        return replace(process, import_variables={**process.import_variables, **self.variables})

    def collect(self, result: Trial, trial: TrialContext) -> Trial:
        """It may replace the fault, add to `notes` and `learned`, and set `no_evidence`."""
        return result


def turns(instruments: Sequence[Instrument]) -> int:
    """How many trials it takes until each has had one."""
    return max(1, sum(each.provokes for each in instruments))


def trials_wanted(instruments: Sequence[Instrument], learned: Learned) -> int:
    """For each of those that take turns."""
    return max((each.trials(learned) for each in instruments), default=1)
