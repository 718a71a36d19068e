"""Several logs as one account."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gpurepro._logs import causes, reading
from gpurepro._logs.clocks import Clocks
from gpurepro._logs.events import Event
from gpurepro._logs.ranks import rank_of_file
from gpurepro._logs.scanner import Scanner
from gpurepro._logs.sightings import Sightings
from gpurepro._model.problems import BadInput

_LOCAL_RANK = ") local_rank: "  # torchrun's first report; its summary has the global rank


@dataclass(frozen=True)
class Account:
    events: list[Event]  # in order of time
    clocks: Clocks
    warnings: list[str]  # about what could not be read
    crowded: list[str]  # the logs in which an error was too frequent for all its lines to be placed

    @property
    def cause(self) -> Event | None:
        return next((event for event in self.events if event.role == "cause"), None)

    @property
    def findings(self) -> list[Event]:
        """Each distinct error, the cause first. A signal that only followed it is left out."""
        return [
            e for e in causes.merged(self.events) if e.of_gpu or e.role in ("cause", "separate")
        ]

    @property
    def has_gpu_error(self) -> bool:
        """One that the program did not say that it survived."""
        return any(event.of_gpu and event.nature != "survived" for event in self.events)

    def refuse_if_inconclusive(self, found: bool) -> None:
        """Finding nothing says that the logs are clean, so it needs all of them to be read."""
        if self.warnings and not found:
            raise BadInput(f"{self.warnings[0]}, which does not show whether there was a GPU error")


def read_logs(names: Sequence[str]) -> Account:
    logs = dict(log for name in names for log in _logs_in(name))
    events, warnings, crowded, ends = [], [], [], {}
    for name, named in logs.items():
        sightings = Sightings(name)
        found, warning = _read_log(name, named, sightings)
        _add_ranks(found, name, alone=len(logs) == 1)
        events += found
        warnings += [warning] if warning else []
        crowded += [name] if sightings.crowded else []
        ends[name] = sightings.last_stamp() if found else None
    _add_ranks_by_pid(events)
    clocks = Clocks(events)
    clocks.place()
    account = Account(causes.in_order(events), clocks, warnings, crowded)
    causes.assign_roles(account.events, {log: clocks.moment(end, log) for log, end in ends.items()})
    return account


def _logs_in(name: str) -> Iterator[tuple[str, bool]]:
    """Each log, and whether the user named it."""
    if name == "-" or not os.path.isdir(name):
        yield name, True
        return

    def refuse(error: OSError) -> None:
        raise BadInput(f"cannot read {error.filename}: {error.strerror}")

    paths = []
    for folder, folders, files in os.walk(name, onerror=refuse):
        folders[:] = [each for each in folders if not each.startswith(".")]
        paths += [os.path.join(folder, each) for each in files if not each.startswith(".")]
    # Reading a named pipe would wait for ever.
    if not (paths := [path for path in paths if os.path.isfile(path)]):
        raise BadInput(f"{name} has no files in it")
    for path in sorted(paths, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(9), path)):
        yield path, False


def _read_log(name: str, named: bool, sightings: Sightings) -> tuple[list[Event], str | None]:
    """Its events, and a warning if it could not all be read."""
    shown = "standard input" if name == "-" else name
    scanner, warning, binary = Scanner(sightings), None, False
    try:
        for chunk in reading.chunks(name):
            scanner.feed(chunk)
    except reading.CutShort:
        warning = f"{shown} is cut short; only its readable part was scanned"
    except reading.NotText:
        warning, binary = f"part of {shown} is not text; only the rest was scanned", True
    events = sightings.finish(scanner.finish())
    if binary and not events:
        if not named:  # such as a checkpoint beside the logs
            return [], f"{shown} is not text, and was skipped"
        raise BadInput(
            f"{shown} is not text, or not all of it. Only gz, bz2, xz and zstd are unpacked: "
            "extract a zip or other archive first, or pipe a damaged log through `strings`"
        )
    return events, warning


def _add_ranks(events: list[Event], name: str, alone: bool) -> None:
    """For lines with no rank of their own, from the log's name or from its other lines."""
    own = [event for event in events if not event.from_kernel and event.kind.library != "scheduler"]
    of_file = rank_of_file(name)
    if (
        of_file is None
        and not alone
        and (short := re.match(r"r(\d{1,6})\.", os.path.basename(name)))
    ):
        of_file = int(short[1])
    for event in own:
        event.rank = of_file if event.rank is None else event.rank
    # A kernel's own message has no prefix, but the exception that reports it later may have one.
    first = next((event for event in own if event.nature not in ("survived", "warning")), None)
    if first and first.rank is None:
        same = [event for event in own if event.kind == first.kind]
        blamed = [event for event in own if event.blamed]
        blamed.sort(key=lambda event: _LOCAL_RANK in event.text)
        first.rank = next((e.rank for e in (*same, *blamed) if e.rank is not None), None)


def _add_ranks_by_pid(events: list[Event]) -> None:
    """The kernel and NCCL name a process by its number, which another line may give a rank."""
    ranked: dict[int, list[Event]] = {}
    for event in events:
        if event.pid and event.rank is not None:
            ranked.setdefault(event.pid, []).append(event)
    for event in events:
        # Other hosts use the same numbers, so only the kernel's lines look beyond their own log.
        same = [
            e for e in ranked.get(event.pid or 0, []) if event.from_kernel or e.log == event.log
        ]
        ranks = {e.rank for e in same if _LOCAL_RANK not in e.text} or {e.rank for e in same}
        if len(ranks) == 1 and (event.rank is None or _LOCAL_RANK in event.text):
            (event.rank,) = ranks
