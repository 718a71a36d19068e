"""What a bisection has learnt so far. The answer derives from it, and --resume starts from it."""

import json
import os
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import msgspec

from gpurepro._model.problems import BadInput
from gpurepro._results.records import DAMAGE, parse
from gpurepro._results.writer import write_whole
from gpurepro._search.shrink import Counts

NAME = "progress.json"


class Batch(msgspec.Struct):
    """One run of one step, or the failure to prepare that step."""

    step: str
    target: str
    folder: str | None = None  # the run folder or the build's log, within --out
    clean: int = 0
    faults: dict[str, int] = {}
    cannot_run: str | None = None
    device: str | None = None
    is_seeded: bool = False
    taken: int = 0  # trials, whether they were evidence or not
    round: int = 0  # the trials in which the instruments try all that they can


class Journal(msgspec.Struct):
    request: dict[str, str]
    batches: list[Batch] = []
    chosen: tuple[str, str] | None = None  # the target, and its fault
    messages: dict[str, str] = {}  # an example of each fault
    packages: dict[str, dict[str, str]] = {}  # what each release was installed with
    notes: list[str] = []
    is_finished: bool = False

    @property
    def has_trials(self) -> bool:
        """Until then, a mended command may start again in the same folder."""
        return any(batch.clean or batch.faults for batch in self.batches)

    def counts(self, target: str) -> defaultdict[str, Counts]:
        counts: defaultdict[str, Counts] = defaultdict(Counts)
        for batch in self.batches:
            if batch.target == target:
                add(counts[batch.step], batch)
        return counts

    def note(self, *notes: str) -> None:
        self.notes = list(dict.fromkeys([*self.notes, *notes]))

    def save(self, folder: Path) -> None:
        write_whole(folder / NAME, json.dumps(msgspec.to_builtins(self), indent=1) + "\n")


def add(counts: Counts, batch: Batch) -> Counts:
    counts.seen.update({None: batch.clean})
    counts.seen.update(batch.faults)
    counts.cannot_run = batch.cannot_run or counts.cannot_run
    return counts


def check_folder(folder: Path, resume: bool) -> None:
    if os.path.lexists(folder) and not folder.is_dir():
        raise BadInput(f"--out {folder} is not a folder")
    if (folder / NAME).exists():
        if not resume and _read(folder).has_trials:
            raise BadInput(f"--out {folder} already holds a bisection; add --resume to go on")
    elif taken := [n for n in ("bisect.json", "steps", "run.json") if os.path.lexists(folder / n)]:
        raise BadInput(f"--out {folder} already holds {taken[0]}; choose another folder")


def _read(folder: Path) -> Journal:
    try:
        return msgspec.convert(parse((folder / NAME).read_bytes()), Journal)
    except (OSError, *DAMAGE) as error:
        raise BadInput(f"cannot read {folder / NAME}: {error}") from None


def open_journal(folder: Path, request: Mapping[str, str]) -> Journal:
    if not (folder / NAME).exists() or not (journal := _read(folder)).has_trials:
        return Journal(dict(request))
    for name in {**journal.request, **request}:
        if (was := journal.request.get(name)) != request.get(name):
            hint = f"; it was {was}" if name in ("--good", "--bad", "--package") else ""
            raise BadInput(f"cannot resume {folder}, because of a change in {name}{hint}")
    if journal.is_finished:  # what kept a step from running may have been mended since
        for batch in journal.batches:
            batch.cannot_run = None
    journal.is_finished = False
    return journal
