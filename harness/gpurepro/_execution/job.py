"""What a supervisor is asked to run, and what it sends back."""

import functools
import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gpurepro._execution.instrument import Instrument, Learned, Picked, Printed, ProcessSpec
from gpurepro._model.cell import Cell
from gpurepro._model.leaks import LeakCheck
from gpurepro._model.observed import Trial
from gpurepro._model.plan import Evidence

STARTUP_TIMEOUT = 120.0
IF_SAFE = "?"  # ends the name of a module to preload only if it proves safe to fork after


@dataclass(frozen=True)
class Body:
    """Where a worker finds the case's function."""

    module: str
    path: str
    name: str  # dotted, where the function is in a class
    # Pickled, because loading them may import the user's code, which only a worker may do.
    params: Mapping[str, bytes]
    arguments: bytes  # the body's fixture values
    warning_filters: tuple[bytes, ...] = ()
    setup: bytes = b""  # what the test's set-up changed in memory, as a pickled `Setup`
    absent: tuple[str, ...] = ()  # packages that were missing at collection, and may be here too
    coverage: dict[str, Any] | None = None  # how to measure it, where the session is measured


@dataclass(frozen=True)
class Command:
    """A program that runs in place of a body."""

    argv: tuple[str, ...]
    sets_threads: bool = False  # whether OMP_NUM_THREADS follows the cell
    ignore: tuple[str, ...] = ()  # names of statuses that it prints and survives
    fail_on: str | None = None  # a pattern of lines that are a wrong result
    same_output: str | None = None  # and of output that must be as in a plain trial


@dataclass(frozen=True)
class Tests:
    """Ordinary pytest tests that run in one process. The trial's result is the last one's."""

    keys: tuple[tuple[str, int], ...]
    files: frozenset[str]


@dataclass(frozen=True)
class Launch:
    """How to start a fork server. Jobs share one only if all of this is equal."""

    path: tuple[str, ...]
    environment: tuple[tuple[str, str], ...]
    preload: tuple[str, ...] = ()
    interpreter: str = sys.executable

    def adapted_to(self, process: ProcessSpec) -> "Launch":
        if not (process.import_variables or process.libraries):
            return replace(self, interpreter=process.interpreter)
        environment = dict(self.environment) | dict(process.import_variables)
        if process.libraries:
            libraries = filter(None, (environment.get("LD_PRELOAD"), *process.libraries))
            environment["LD_PRELOAD"] = ":".join(libraries)
        return Launch(
            self.path, tuple(sorted(environment.items())), self.preload, process.interpreter
        )


def launch_for(
    env: Mapping[str, str | None], preload: tuple[str, ...] = (), first: Sequence[str] = ()
) -> Launch:
    """With this process's environment and `env` on top, and its path behind the folders `first`."""
    path = tuple(map(os.path.abspath, (*first, *sys.path)))
    return _shared_launch(path, tuple({**os.environ, **env}.items()), preload)


@functools.lru_cache(maxsize=64)  # thousands of queued cells then share one copy
def _shared_launch(
    path: tuple[str, ...], environ: tuple[tuple[str, str | None], ...], preload: tuple[str, ...]
) -> Launch:
    # PYTHONOPTIMIZE strips assertions, which would make every check pass.
    dropped = ("PYTHONOPTIMIZE", "PYTHONINSPECT", "PYTEST_CURRENT_TEST")
    kept = [(name, value) for name, value in environ if value is not None and name not in dropped]
    return Launch(path, tuple(sorted(kept)), preload)


@dataclass(frozen=True)
class Job:
    # From its subject.
    program: Body | Command | Tests
    cell: Cell  # without its params, which are in the body
    directory: str  # the working directory
    root: str  # paths in reports are relative to this
    leak_check: LeakCheck | None = None
    exclusive: bool = False
    reusable: bool = False
    context: bool = True  # False leaves starting CUDA to the body
    instruments: tuple[Instrument, ...] = ()
    preload: tuple[str, ...] = ()

    # From its plan and the settings.
    evidence: Evidence = "host"
    timeout: float = 0.0
    startup_timeout: float = STARTUP_TIMEOUT
    has_known_bug: bool = False
    seed: int | None = None  # the first trial's; the emulator keeps one order without it
    peer_access: bool = True  # of the emulated GPUs

    # From the cell's earlier trials.
    learned: Learned = field(default_factory=dict)
    is_control: bool = False
    unplanned: int = 0  # trial numbers that controls and errors have used up
    may_grow: bool = False  # whether its instruments may ask for more trials than were planned

    # For each trial.
    number: int = 0
    port: int = 0  # one that was free, where its processes may need to meet
    token: str = "0"  # tells it from a trial of another point with the same number
    process: ProcessSpec = field(default_factory=ProcessSpec)
    visible: tuple[str, ...] = ()  # the leased GPUs, as CUDA_VISIBLE_DEVICES names them
    early: bool = False  # make the contexts, and wait for the turn before importing the case
    checks_import: bool = False  # find out whether later trials can be early

    @property
    def trial_seed(self) -> int:
        return (self.seed or 0) + self.number

    @property
    def body(self) -> Body:
        assert isinstance(self.program, Body)
        return self.program

    @property
    def command(self) -> Command | None:
        return self.program if isinstance(self.program, Command) else None

    @property
    def on_real_gpus(self) -> bool:
        return self.evidence in ("hardware", "shared")

    @property
    def needs_gpus_alone(self) -> bool:
        # Where NVML cannot tell processes apart, a neighbour's memory would count as a leak.
        # Under MPS, which the cell may switch on, a neighbour's fault would count as its own.
        return self.exclusive or bool(self.leak_check) or "CUDA_MPS_PIPE_DIRECTORY" in self.cell.env

    @property
    def can_be_early(self) -> bool:
        plain = not (self.command or self.instruments or self.needs_gpus_alone)
        return self.on_real_gpus and self.context and plain

    def device_of(self, process: int, thread: int) -> int | None:
        if self.cell.gpus == 0:
            return None
        logical = (process if self.cell.processes > 1 else thread) % self.cell.gpus
        return logical % len(self.visible) if self.on_real_gpus else logical


@dataclass(frozen=True)
class Report:
    trial: Trial
    output: dict[int, bytes] = field(default_factory=dict)  # by process
    interrupted: bool = False  # a process died or was killed while it may have been on the GPU
    last: bool = True  # the processes are gone, and no more reports follow
    printed: tuple[Printed, ...] = ()  # for the instruments, where output was searched
    picked: tuple[Picked, ...] = ()
    artifacts: dict[str, bytes] = field(default_factory=dict)  # by file name
