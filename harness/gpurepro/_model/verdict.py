"""The one place where what was observed meets what was expected."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from gpurepro._model.expected import Expectation
from gpurepro._model.observed import Fault, Trial
from gpurepro._model.rates import interval, percent, spell_warm, trials_to_rule_out

Verdict = Literal[
    "pass", "reproduced", "fail", "not_reproduced", "inconclusive", "skipped", "error", "not_run"
]
FINDINGS: tuple[Verdict, ...] = ("fail", "not_reproduced")


@dataclass
class Tally:
    """A cell's trials, in constant space however many there are."""

    expectation: Expectation
    planned: int
    taken: int = 0  # of those planned, whether they were evidence or not
    trials: int = 0  # that are evidence
    without_evidence: int = 0
    warm: int = 0
    matched: int = 0
    seconds: float = 0.0
    signatures: Counter[str] = field(default_factory=Counter)
    first_clean: Trial | None = None
    first_matched: Trial | None = None
    first_unexpected: Trial | None = None
    first_error: Trial | None = None
    first_skip: Trial | None = None
    first_without_evidence: Trial | None = None
    learned: dict[str, Any] = field(default_factory=dict)

    def add(self, trial: Trial) -> None:
        self.seconds += trial.seconds
        if trial.error is not None:
            self.first_error = self.first_error or trial
            return
        if trial.skipped is not None:
            self.first_skip = self.first_skip or trial
            return
        self.taken += not trial.is_control
        self.learned = self.learned | trial.learned
        self.planned = max(self.planned, trial.raises_plan_to or 0)
        if trial.fault is None and trial.is_control:
            return
        if trial.fault is None and trial.no_evidence is not None:
            self.without_evidence += 1
            self.first_without_evidence = self.first_without_evidence or trial
            return
        self.trials += 1
        self.warm += not trial.fresh
        if trial.fault is None:
            self.first_clean = self.first_clean or trial
            return
        surprise = self.expectation.surprise_in(trial)
        self.signatures[(surprise or trial.fault).signature] += 1
        if surprise is None:
            self.matched += 1
            self.first_matched = self.first_matched or trial
        else:
            self.first_unexpected = self.first_unexpected or trial

    @property
    def hits(self) -> int:
        return self.signatures.total()

    @property
    def finished(self) -> bool:
        return self.taken >= self.planned or self.was_stopped

    @property
    def was_stopped(self) -> bool:
        return bool(self.first_error or self.first_skip)

    @property
    def notes(self) -> list[str]:
        """What its instruments said of the telling trial, and of those that were no evidence."""
        notes = list(self.telling.notes) if self.telling else []
        if idle := self.first_without_evidence:
            share = f"{self.without_evidence} of {self.taken} trials"
            notes.append(f"No evidence from {share}: {idle.no_evidence}.")
        return notes

    @property
    def telling(self) -> Trial | None:
        """The trial that a report shows for the cell."""
        notable = self.first_error or self.first_unexpected or self.first_matched
        return notable or self.first_clean or self.first_skip or self.first_without_evidence

    @property
    def fault(self) -> Fault | None:
        """The fault of that trial which decided the verdict."""
        trial = self.telling
        return (self.expectation.surprise_in(trial) or trial.fault) if trial else None


def tally(expectation: Expectation, planned: int, trials: Iterable[Trial]) -> Tally:
    result = Tally(expectation, planned)
    for trial in trials:
        result.add(trial)
    return result


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    reason: str = ""


def judge(seen: Tally, twin: Tally | None = None) -> Judgement:
    """`twin` is a fixed cell's faulty twin, where the run has it."""
    expected = seen.expectation
    count = f"{seen.hits} of {seen.trials} trials{_warmth(seen)}"
    if seen.first_error:
        return Judgement("error", str(seen.first_error.error))
    if seen.first_unexpected:
        wanted = expected if expected.patterns else "no fault"
        among = f"{seen.trials} trials{spell_warm(seen.warm)}"
        rate = f" ({seen.hits - seen.matched} of {among})" if seen.trials > 1 else ""
        also = "" if seen.fault is seen.first_unexpected.fault else "it and then "
        return Judgement("fail", f"expected {wanted}, got {also}{seen.fault}{rate}")
    promised = bool(expected.patterns) and not expected.intermittent and not expected.unaffected
    if promised and seen.first_clean and not expected.provoked:
        return Judgement("not_reproduced", f"expected {expected} every time, saw it in {count}")
    if seen.first_skip:
        return Judgement("skipped", str(seen.first_skip.skipped))
    if not seen.finished:
        return Judgement("not_run", f"the run ended after {seen.taken} of {seen.planned} trials")
    if not seen.trials and (idle := seen.first_without_evidence):
        return Judgement("inconclusive", f"no trial was evidence: {idle.no_evidence}")
    if promised and not seen.first_matched:
        return Judgement("not_reproduced", f"expected {expected}, saw it in {count}")

    if seen.first_matched:
        rate = f" in {count}" if seen.trials > 1 else ""
        known = "known bug: " if expected.known else ""
        return Judgement("reproduced", f"{known}{seen.first_matched.fault}{rate}")
    bound = f"{count}; its rate is under {percent(interval(0, seen.trials)[1])}"
    if expected.rule_out and seen.trials < trials_to_rule_out(expected.rule_out):
        return Judgement("inconclusive", f"too few trials to rule the fault out: {bound}")
    if expected.patterns and expected.unaffected:
        evidence = f": {bound}" if expected.intermittent else ""
        return Judgement("pass", f"fixed upstream ({expected.unaffected}){evidence}")
    if expected.patterns:
        return Judgement("inconclusive", f"the fault showed in {bound}")
    if twin and twin.trials and not twin.matched and _should_fire(twin.expectation):
        return Judgement("inconclusive", "clean, but the faulty twin never showed its fault")
    return Judgement("pass", f"a fault showed in {bound}" if seen.trials > 1 else "")


def _should_fire(expected: Expectation) -> bool:
    return bool(expected.patterns) and not expected.unaffected


def _warmth(seen: Tally) -> str:
    return f" ({seen.warm} in a warm process, where no first-use race shows)" if seen.warm else ""


def exit_status(verdicts: Iterable[Verdict]) -> int:
    """A run that broke or showed nothing outranks a finding, which outranks success."""
    seen = set(verdicts)
    if seen & {"error", "not_run"} or not seen - {"skipped"}:
        return 3
    return 1 if seen.intersection(FINDINGS) else 0
