"""Running a step's trials as an ordinary run, and reading its journal while it grows."""

import contextlib
import itertools
import re
import time
from collections.abc import Callable
from pathlib import Path

from gpurepro import _instruments
from gpurepro._execution.instrument import trials_wanted
from gpurepro._model.observed import Fault, Trial
from gpurepro._model.problems import BadInput
from gpurepro._results.faults import identity
from gpurepro._results.records import recorded_trial
from gpurepro._results.run import Run
from gpurepro._results.writer import MANIFEST
from gpurepro._search.bisect import Need
from gpurepro._search.shrink import CannotRun, Counts
from gpurepro._tools.bisect.inside.gpurepro_step import MARK
from gpurepro._tools.bisect.inside.gpurepro_step_pytest import CANNOT_TEST
from gpurepro._tools.bisect.journal import Batch, Journal, add
from gpurepro._tools.bisect.processes import Ended
from gpurepro._tools.bisect.request import Setup
from gpurepro._tools.bisect.subject import Command

_QUIET = 30.0  # seconds without a word of progress
_IDLE_BATCHES = 3  # in which no trial was evidence, after which a step counts as unable to run


def name_of(fault: Fault, only: str | None) -> str:
    """The fault's identity in words. With --fault, all that match are one."""
    signature, line = identity(fault)
    status = re.search(r"with status \d+", fault.message) if fault.outcome == "crash" else None
    name = " ".join(filter(None, (signature, status and status[0], line and f"at `{line}`")))
    return only if only and only.lower() in f"{name} {fault.code or ''}".lower() else name


def are_alike(one: str, other: str) -> bool:
    """An edit to the line that fails gives the same fault another name."""
    return one.partition(" at `")[0] == other.partition(" at `")[0]


class Trials:
    def __init__(
        self,
        setup: Setup,
        folder: Path,
        only: str | None,
        seed: int | None,
        report: Callable[[str, str, Counts], None],
    ) -> None:
        """`report` gets a target, a step and its counts, after a batch and during a long one."""
        self._report = report
        self._subject, self._steps, self._journal = setup.subject, setup.steps, setup.journal
        self._folder, self._only, self._seed = folder, only, seed

    def run(self, target: str, need: Need) -> None:
        """Adds a batch to the journal, with as many trials as there were before any interrupt."""
        batch, folder = Batch(need.step, target), self._new_folder(need.step)
        log = folder.with_name(f"{folder.name}-build.log")
        try:
            self._steps.prepare(need.step, log)
            batch.folder = str(folder.relative_to(self._folder))
            self._run(batch, need, folder)
        except CannotRun as reason:
            batch.cannot_run = str(reason)
            if log.exists() and not batch.folder:
                batch.folder = str(log.relative_to(self._folder))
        finally:
            self._journal.batches.append(batch)
            self._journal.save(self._folder)
        self._report(target, need.step, self._journal.counts(target)[need.step])

    def _run(self, batch: Batch, need: Need, folder: Path) -> None:
        journal = self._journal
        others = [each for each in journal.batches if each.target == batch.target and each.taken]
        before = [each for each in others if each.step == batch.step]
        count = max([need.trials, *(each.round for each in others)])
        options = [f"--out={folder}", f"--trials={count}"]
        if self._seed is not None or any(each.is_seeded for each in before):
            # The same seeds again would only repeat the earlier trials.
            options.append(f"--seed={(self._seed or 0) + sum(each.taken for each in before)}")
        device = others[0].device if others else None
        options += ["--device=emulated"] * (device == "emulated")
        reader = _Reader(folder, batch, journal, self._only)
        reported = time.monotonic()

        def is_enough() -> bool:
            nonlocal reported
            if not reader.read() or reader.has_all:
                return False
            counts = add(journal.counts(batch.target)[batch.step], batch)
            if batch.cannot_run or need.enough(counts):
                return True
            if time.monotonic() - reported > _QUIET:
                reported = time.monotonic()
                self._report(batch.target, batch.step, counts)
            return False

        environment = self._steps.environment
        words = self._subject.words(batch.target, options, environment)
        variables = self._steps.variables() | self._subject.variables()
        try:
            ended = self._steps.launcher.run(words, self._steps.directory, variables, is_enough)
        finally:
            reader.read()
            journal.note(*(f"A step did not get {each}." for each in environment.refusals()))
            if batch.taken and device and batch.device != device:
                batch.clean, batch.faults = 0, {}
                batch.cannot_run = f"its evidence is {batch.device}, and the bad end's is {device}"
        self._check(batch, before, reader, ended)

    def _check(self, batch: Batch, before: list[Batch], reader: "_Reader", ended: Ended) -> None:
        if batch.cannot_run or batch.clean or batch.faults:
            return
        is_first = not self._journal.has_trials
        if is_first and ended.status == BadInput.exit_status and isinstance(self._subject, Command):
            raise BadInput(ended.last_words.removeprefix("gpurepro: "))
        idle = sum(not (each.clean or each.faults) for each in before)
        if not reader.no_evidence:
            raise CannotRun(reader.why_none or f"no trial ran:\n{ended.last_words}")
        if idle + 1 >= _IDLE_BATCHES:
            raise CannotRun(f"no trial was evidence: {reader.no_evidence}")

    def _new_folder(self, step: str) -> Path:
        steps = self._folder / "steps"
        steps.mkdir(exist_ok=True)
        name = re.sub(r"[^\w.+]", "_", step[:10] if re.fullmatch("[0-9a-f]{40,}", step) else step)
        folders = (steps / f"{name}-{number}" for number in itertools.count(1))
        return next(f for f in folders if not (f.exists() or Path(f"{f}-build.log").exists()))


class _Reader:
    """Fills a batch from a run folder."""

    def __init__(self, folder: Path, batch: Batch, journal: Journal, only: str | None) -> None:
        self._folder, self._batch, self._journal, self._only = folder, batch, journal, only
        self._run: Run | None = None
        self._seen = 0
        self._size = -1
        self.has_all = False
        self.no_evidence: str | None = None
        self.why_none: str | None = None

    def read(self) -> bool:
        """Whether there was anything new."""
        with contextlib.suppress(FileNotFoundError):
            size = (self._folder / "trials.jsonl").stat().st_size
            if size != self._size and (self._folder / MANIFEST).exists():
                self._size = size
                return self._read()
        return False

    def _read(self) -> bool:
        run = self._run = self._run or Run(self._folder)
        run.refresh()
        if run.about.get("settings", {}).get("scheduler"):
            raise BadInput("a Dask cluster has its own packages; bisect cannot use `scheduler`")
        if len(run.plan) != 1:
            self.why_none = f"it has {len(run.plan)} cells in place of the one"
            return False
        batch, (plan,), (tally,) = self._batch, run.plan.values(), run.tallies.values()
        for record in itertools.islice(run.records(), self._seen, None):
            self._seen += 1
            self._count(recorded_trial(record))
        if plan.skip:
            batch.cannot_run = f"it was skipped: {plan.skip}"
        instruments = _instruments.load(plan.instruments)
        batch.round = trials_wanted(instruments, tally.learned) if instruments else 0
        batch.device, batch.is_seeded = plan.device, plan.seed is not None
        self.has_all = tally.finished
        return True

    def _count(self, trial: Trial) -> None:
        batch = self._batch
        batch.taken += trial.counts
        if not trial.counts:
            batch.cannot_run = trial.error or f"it was skipped: {trial.skipped}"
        elif trial.fault is None:
            self.no_evidence = self.no_evidence or trial.no_evidence
            batch.clean += not (trial.is_control or trial.no_evidence)
        elif excuse := _excuse(trial.fault):
            batch.cannot_run = excuse
        else:
            # Which rank reports first may vary, so the fault counts wherever it is in the trial.
            names = {name_of(f, self._only): f for f in (trial.fault, *trial.consequences)}
            chased = self._journal.chosen[1] if self._journal.chosen else self._only
            name = chased if chased in names else next(iter(names))
            batch.faults[name] = batch.faults.get(name, 0) + 1
            self._journal.messages.setdefault(name, str(names[name]))


def _excuse(fault: Fault) -> str | None:
    """Why a failure says nothing about the step."""
    if refusal := re.search(f"{MARK} .*", fault.message):
        return refusal[0]
    if fault.outcome == "crash" and fault.message.endswith(f"with status {CANNOT_TEST}"):
        return f"nothing was tested (exit status {CANNOT_TEST})"
    return None
