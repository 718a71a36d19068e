"""--same-output: what a command prints must be what it printed when it was left alone."""

from collections import Counter
from dataclasses import replace
from typing import Any

from gpurepro._execution.instrument import Instrument, Learned, TrialContext
from gpurepro._model.observed import Fault, Trial

_KEY = "same_output"
_CONTROLS = 3


class SameOutput(Instrument):
    """Its value is the pattern. The supervisor picks the matches, as it sees all the output."""

    def wants_control(self, learned: Learned) -> bool:
        return int(learned.get(_KEY, {}).get("controls", 0)) < _CONTROLS

    def collect(self, result: Trial, trial: TrialContext) -> Trial:
        known = trial.learned.get(_KEY, {"controls": 0, "plain": None})
        plain, picked = known["plain"], [each._asdict() for each in trial.picked]
        if result.outcome == "ok":
            if plain is None and trial.is_control:
                plain = picked
            result = self._judged(result, plain, picked, trial.is_control)
        if not trial.is_control or not result.counts:
            return result
        learned = {"controls": known["controls"] + 1, "plain": plain}
        return replace(result, learned=result.learned | {_KEY: learned})

    def _judged(
        self, result: Trial, plain: list[Any] | None, picked: list[Any], is_control: bool
    ) -> Trial:
        if plain is None:
            return replace(result, no_evidence="no plain trial was clean, to compare output with")
        firsts = [text for each in plain for text in each["firsts"]]
        if not firsts:
            return Trial(error=f"--same-output {self.value!r} matches nothing in a plain trial")
        pairs = enumerate(zip(plain, picked, strict=True))
        rank = next((n for n, (was, now) in pairs if was["digest"] != now["digest"]), None)
        if rank is None:
            count = sum(each["matches"] for each in plain)
            note = f"Output was as in plain trials: {count} compared, such as {firsts[0]!r}."
            return replace(result, notes=(*result.notes, note))
        difference = _difference(plain[rank], picked[rank])
        if is_control:
            return Trial(
                error=f"--same-output cannot be used, since plain trials already differ: "
                f"{difference}. Seed the program, or match only what does not vary"
            )
        message = f"output differs from a plain trial's: {difference}"
        return replace(result, fault=Fault("wrong_result", message, rank=rank, process=rank))


def _difference(plain: dict[str, Any], picked: dict[str, Any]) -> str:
    was, now = Counter(plain["firsts"]), Counter(picked["firsts"])
    lost, gained = next(iter(was - now), None), next(iter(now - was), None)
    if lost is not None and gained is not None:
        return f"{gained!r} in place of {lost!r}"
    if plain["matches"] != picked["matches"]:
        return f"{picked['matches']} matches in place of {plain['matches']}"
    return f"one of {plain['matches']} matches, past the part that is kept for comparing"
