"""From a good and a bad commit or release to the first bad one."""

import contextlib
import hashlib
import json
import os
import signal
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from gpurepro._model.problems import BadInput
from gpurepro._model.rates import trials_to_rule_out
from gpurepro._reports.changes import count
from gpurepro._results.opening import new_folder
from gpurepro._results.writer import write_whole, writing
from gpurepro._search.bisect import PATIENCE, Answer, Need, Search, leader, to_choose_fault
from gpurepro._search.shrink import HITS, Counts, OutOfTime
from gpurepro._tools.bisect import summary as summaries
from gpurepro._tools.bisect.checkout import remove
from gpurepro._tools.bisect.journal import check_folder
from gpurepro._tools.bisect.request import Request, Setup, set_up
from gpurepro._tools.bisect.trials import Trials, are_alike


class Result(NamedTuple):
    path: Path
    text: str
    exit_status: int


def bisect(request: Request) -> Result:
    folder = (request.settings.out or new_folder(Path.cwd())).resolve()
    check_folder(folder, request.settings.resume)
    with _workplace(folder) as work:
        setup = set_up(request, folder, work)
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
        setup.journal.save(folder)
        (folder / "bisect.json").unlink(missing_ok=True)  # that of an earlier, shorter search
        bisection = _Bisection(request, setup, folder)
        with contextlib.suppress(OutOfTime, KeyboardInterrupt):
            bisection.run()
        answer, search, target = bisection.answer(), bisection.search(), bisection.target
        setup.journal.is_finished = answer.outcome != "unfinished"
        setup.journal.save(folder)
        summary = summaries.summarise(setup, answer, search, target)
        write_whole(folder / "bisect.json", json.dumps(summary, indent=1) + "\n")
        text = summaries.render(summary, setup, target)
    return Result(folder / "bisect.json", text, summaries.EXIT_STATUS.get(answer.outcome, 3))


class _Bisection:
    def __init__(self, request: Request, setup: Setup, folder: Path) -> None:
        self._request, self._setup, self._journal = request, setup, setup.journal
        settings = request.settings
        self._at_least = trials_to_rule_out(settings.rule_out) if settings.rule_out else 0
        self._patience = settings.trials or max(PATIENCE, self._at_least)
        self._bad, self._targets = setup.history.bad, setup.subject.targets
        self._trials = Trials(setup, folder, request.only, settings.seed, self._report)

    @property
    def target(self) -> str:
        """The one that shows the fault; before that is known, the one that has got furthest."""
        if self._journal.chosen:
            return self._journal.chosen[0]
        return max(self._targets, key=lambda each: self._journal.counts(each)[self._bad].trials)

    def run(self) -> None:
        noun = "release" if self._request.package else "commit"
        self._request.say(f"Bisecting {count(len(self._setup.history.steps), noun)}")
        while not self._journal.chosen and (turn := self._next_at_bad_end()):
            self._trials.run(*turn)
        if self._journal.chosen:
            self._request.say(f"Chasing {self._journal.chosen[1]}")
        while (search := self.search()) and (need := search.next()):
            self._trials.run(self.target, need)

    def search(self) -> Search | None:
        if not self._journal.chosen:
            return None
        target, fault = self._journal.chosen
        history, counts = self._setup.history, self._journal.counts(target)
        return Search(
            history,
            counts,
            fault,
            at_least=self._at_least,
            patience=self._patience,
            alike=are_alike,
        )

    def answer(self) -> Answer:
        if not self._journal.chosen and self._next_at_bad_end():
            return Answer("unfinished")
        if search := self.search():
            return search.answer()
        counts = self._journal.counts(self.target)[self._bad]
        return Answer("end_cannot_run" if counts.cannot_run else "bad_end_passes", end=self._bad)

    def _next_at_bad_end(self) -> tuple[str, Need] | None:
        """Several cells take turns until one fails. That one goes on until a fault stands out."""
        counts = {target: self._journal.counts(target)[self._bad] for target in self._targets}
        failing = [target for target in counts if leader(counts[target], self._is_wanted)[0]]
        for target in failing[:1] or sorted(counts, key=lambda each: counts[each].trials):
            if need := to_choose_fault(self._bad, counts[target], self._is_wanted, self._patience):
                turn = (
                    need.trials if failing or len(counts) == 1 else HITS + 3 * counts[target].trials
                )
                return target, need._replace(trials=min(need.trials, turn))
        if failing:
            self._journal.chosen = failing[0], str(leader(counts[failing[0]], self._is_wanted)[0])
        return None

    def _is_wanted(self, fault: str) -> bool:
        return self._request.only in (None, fault)

    def _report(self, target: str, step: str, counts: Counts) -> None:
        fault = self._journal.chosen[1] if self._journal.chosen else self._request.only
        fault = fault or leader(counts, self._is_wanted)[0]
        cell = f" {target.rpartition('::')[2]}" if self._targets[1:] else ""
        title = self._setup.steps.title(step)[:60]
        self._request.say(f"{title}:{cell} {summaries.evidence(counts, fault)}")


@contextlib.contextmanager
def _workplace(folder: Path) -> Iterator[Path]:
    """Outside the project, where pytest and git would find the user's files in a parent folder.

    Its name follows from --out, so --resume also clears up after a bisection that was killed.
    """
    cache = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser().resolve()
    work = cache / "gpurepro" / "bisect" / hashlib.sha256(os.fsencode(folder)).hexdigest()[:12]
    lock = FileLock(work.with_suffix(".lock"))
    with writing(work.parent):
        work.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise BadInput(f"another bisection is running in --out {folder}") from None
    try:
        remove(work)
        work.mkdir(mode=0o700)
        yield work
    finally:
        stops = {signal.SIGINT, signal.SIGTERM}
        signal.pthread_sigmask(signal.SIG_BLOCK, stops)  # a second Ctrl-C waits for this
        try:
            remove(work)
            work.with_suffix(".lock").unlink(missing_ok=True)
            lock.release()
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, stops)
