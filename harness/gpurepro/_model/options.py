"""The one table of a run's options, for the commands, pytest, pyproject.toml and reruns.

pytest loads this in every project, so it stays light.
"""

# ruff: noqa: RUF009 (`option` makes a field)

from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from gpurepro._model import checks, holds
from gpurepro._model.checks import Threads, count, list_of, one_of

MAX_JOBS = 256


class Option(NamedTuple):
    name: str  # in `Settings`
    metavar: str | None  # None for a flag
    help: str
    parse: checks.Parser
    commands: tuple[str, ...]  # that take it, besides `run`
    in_rerun: bool  # whether a rerun command repeats it
    affects_results: bool  # if not, runs that differ in it count as alike
    is_instrument: bool  # if so, it turns on the instrument in `_instruments/NAME.py`

    @property
    def flag(self) -> str:
        return self.name.replace("_", "-")


def option(
    metavar: str | None,
    help: str,
    parse: checks.Parser = checks.flag,
    commands: str = "",
    *,
    default: Any = None,
    rerun: bool = False,
    affects_results: bool = True,
    is_instrument: bool = False,
) -> Any:
    row = (metavar, help, parse, tuple(commands.split()), rerun, affects_results, is_instrument)
    return field(default=default if metavar else False, metadata={"row": row})


def instrument(
    metavar: str | None,
    help: str,
    parse: checks.Parser = checks.flag,
    commands: str = "sweep triage",
) -> Any:
    return option(metavar, help, parse, commands, rerun=True, is_instrument=True)


_ALL = "sweep triage export"


# fmt: off
@dataclass(frozen=True)
class Settings:
    out: Path | None = option(
        "DIR", "The run folder. Default: a new one under reports/runs.",
        checks.folder, "sweep triage", affects_results=False)
    gpus: tuple[int, ...] | None = option(
        "LIST", "GPU counts, as in 1,2,4. They replace a case's own.",
        list_of(count(0, checks.MAX_GPUS)), _ALL)
    threads: tuple[Threads, ...] | None = option(
        "LIST", "Thread counts; 4+3 is two uneven processes.",
        list_of(checks.threads), _ALL)
    processes: tuple[int, ...] | None = option(
        "LIST", "Process counts.",
        list_of(count(1, checks.MAX_PROCESSES)), _ALL)
    trials: int | None = option(
        "N", "Run each cell this many times.",
        count(1, checks.MAX_TRIALS), _ALL, rerun=True)
    rule_out: float | None = option(
        "RATE", "Run enough trials to exclude a fault this rare, as in 1%.",
        checks.rate, "sweep triage", rerun=True)
    sanitizer: str | None = instrument(
        "TOOL", "Run under memcheck, racecheck, initcheck or synccheck.",
        one_of("memcheck", "racecheck", "initcheck", "synccheck"), "sweep")
    shake: bool = instrument(
        None, "Hold streams back, so that hidden races fail.")
    guard: bool = instrument(
        None, "Fence and poison each allocation, so that hidden memory bugs fail.")
    dump: bool = instrument(
        None, "Name the kernel that faulted or is stuck, from a GPU core dump.", commands="sweep")
    hold: str | None = instrument(
        "DELAYS", "Make exactly these delays, as triage gives them.", holds.check, "sweep")
    timeout: float | None = option(
        "SECONDS", "Call a trial a hang after this long in the body or the command.",
        checks.duration, _ALL, rerun=True)
    startup_timeout: float | None = option(
        "SECONDS", "Call a slower start-up an error. Default: 120.",
        checks.duration, "triage", rerun=True, affects_results=False)
    jobs: int | None = option(
        "N", "Run this many trials at once. Default: what fits the machine; 1 for a command.",
        count(1, MAX_JOBS), "sweep bisect", rerun=True, affects_results=False)
    device: str = option(
        "auto|cuda|emulated", "What GPU cells run on. Default: auto.",
        one_of("auto", "cuda", "emulated"), "triage", default="auto", rerun=True)
    require_gpus: int = option(
        "N", "Report an error if there are fewer real GPUs.",
        count(0, 4096), "sweep triage", default=0, rerun=True)
    emulate: bool = option(
        None, "Let --device auto emulate where there is no GPU.", commands="triage")
    seed: int | None = option(
        "N", "Choose other delays for --shake, or other legal orders on the emulator.",
        count(0, 2**63), "sweep triage", rerun=True)
    no_peer_access: bool = option(
        None, "Emulate GPUs that cannot have peer access.", commands="triage", rerun=True)
    preload: tuple[str, ...] = option(
        "MODULES", "Import these once for all trials, as in torch,mylib.",
        checks.modules, "sweep triage", default=(), rerun=True)
    shard: tuple[int, int] | None = option(
        "I/N", "Run the I-th of N equal parts, counting from 1.", checks.shard)
    resume: bool = option(
        None, "Finish the interrupted run in --out.", commands="bisect", affects_results=False)
    baseline: Path | None = option(
        "RUN", "Compare with this run, and fail if anything is worse.",
        checks.folder, affects_results=False)
    scheduler: str | None = option(
        "ADDRESS", "Run the cells on the workers of this Dask scheduler.", checks.text)
    inline: bool = option(
        None, "Run one cell in this process, for a debugger.", rerun=True)
# fmt: on


OPTIONS = {each.name: Option(each.name, *each.metadata["row"]) for each in fields(Settings)}


def options_of(command: str) -> list[Option]:
    if command == "bisect":  # it passes the instruments, and what triage takes, on to its steps
        takers = {"bisect", "triage"}
        return [o for o in OPTIONS.values() if o.is_instrument or takers.intersection(o.commands)]
    return [each for each in OPTIONS.values() if command == "run" or command in each.commands]


def only_for(command: str, settings: Settings) -> Settings:
    """Without those of the project's settings that this command does not take."""
    return Settings(**{each.name: getattr(settings, each.name) for each in options_of(command)})


def instruments_in(settings: Settings) -> dict[str, Any]:
    """The value of each instrument that is turned on."""
    if settings.hold:  # a replay is the same in every trial, whatever its case or project adds
        settings = replace(settings, shake=False, guard=False)
    given = {name: getattr(settings, name) for name, o in OPTIONS.items() if o.is_instrument}
    return {
        name: value for name, value in given.items() if value is not None and value is not False
    }
