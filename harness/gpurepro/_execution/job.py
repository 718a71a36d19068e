"""What a supervisor is asked to run, and what it sends back."""

import functools
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field

from gpurepro._model.cell import Cell
from gpurepro._model.leaks import LeakCheck
from gpurepro._model.observed import Trial
from gpurepro._model.plan import Evidence

STARTUP_TIMEOUT = 120.0
# What a supervisor may send ahead of a report.
WAITING = "waiting"  # an early trial has its contexts; the answer says whether to go on
IMPORT_IS_SAFE = (
    "import is safe"  # importing the case did nothing that must come before a context is made
)
LEAVING = "leaving"  # the workers have no Python code left to run


@dataclass(frozen=True)
class Alive:
    """Sent every second of a long trial, so that a supervisor's silence means trouble."""

    seconds_left: float


@dataclass(frozen=True)
class Body:
    """Where a worker finds the case's function."""

    module: str
    path: str
    name: str  # dotted, where the function is in a class
    # Pickled, because loading them may import the user's code, which only a worker may do.
    arguments: bytes  # the cell's params, and the body's fixture values
    warning_filters: tuple[bytes, ...] = ()
    setup: bytes = b""  # what the test's set-up changed in memory, as a pickled `Setup`


NO_BODY = Body("", "", "", b"")


@dataclass(frozen=True)
class Command:
    """A program that runs in place of a body."""

    argv: tuple[str, ...]
    sets_threads: bool = False  # whether OMP_NUM_THREADS follows the cell
    ignore: tuple[str, ...] = ()  # names of statuses that it prints and survives


@dataclass(frozen=True)
class Launch:
    """How to start a fork server. Jobs share one only if all of this is equal."""

    path: tuple[str, ...]
    environment: tuple[tuple[str, str], ...]
    preload: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, path: list[str], environment: Mapping[str, str | None], preload: tuple[str, ...] = ()
    ) -> "Launch":
        # PYTHONOPTIMIZE strips assertions, which would make every check pass.
        dropped = ("PYTHONOPTIMIZE", "PYTHONINSPECT", "PYTEST_CURRENT_TEST")
        kept = {k: v for k, v in environment.items() if v is not None and k not in dropped}
        return cls(tuple(path), tuple(sorted(kept.items())), preload)


def launch_for(env: Mapping[str, str | None], preload: tuple[str, ...] = ()) -> Launch:
    """With this process's path and environment, and `env` on top."""
    path = tuple(map(os.path.abspath, sys.path))
    return _shared_launch(path, tuple({**os.environ, **env}.items()), preload)


@functools.lru_cache(maxsize=64)  # thousands of queued cells then share one copy
def _shared_launch(
    path: tuple[str, ...], environ: tuple[tuple[str, str | None], ...], preload: tuple[str, ...]
) -> Launch:
    return Launch.of(list(path), dict(environ), preload)


@dataclass(frozen=True)
class Job:
    body: Body
    cell: Cell  # without its params, which are in the body's arguments
    evidence: Evidence
    timeout: float
    directory: str  # the working directory
    root: str  # paths in reports are relative to this
    startup_timeout: float = STARTUP_TIMEOUT
    leak_check: LeakCheck | None = None
    exclusive: bool = False
    reusable: bool = False
    context: bool = True  # False leaves starting CUDA to the body
    seed: int | None = None
    peer_access: bool = True  # of the emulated GPUs
    visible: tuple[str, ...] = ()  # the leased GPUs, as CUDA_VISIBLE_DEVICES names them
    command: Command | None = None
    sanitizer: str | None = None  # the compute-sanitizer tool to run under
    pool: bool = True  # False turns CuPy's memory pool off
    early: bool = False  # make the contexts, and wait for the turn before importing the case
    has_known_bug: bool = False
    checks_import: bool = False  # find out whether later trials can be early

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
        plain = not (self.command or self.sanitizer or self.needs_gpus_alone)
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
