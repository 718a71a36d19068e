"""A cell as a run folder describes it: enough to judge and report it without its case."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from gpurepro._model.expected import Expectation
from gpurepro._model.rates import trials_to_rule_out

Evidence = Literal["hardware", "shared", "emulated", "host"]


@dataclass(frozen=True)
class PlannedCell:
    id: str
    case: str
    variant: str
    gpus: int
    layout: tuple[int, ...]
    expectation: Expectation
    trials: int
    timeout: float
    params: dict[str, str] = field(default_factory=dict)
    env: dict[str, str | None] = field(default_factory=dict)
    device: Evidence | None = None  # None where this machine cannot run the cell
    skip: str | None = None  # and why
    twin: str | None = None  # the id of a fixed cell's faulty twin
    rerun: str = ""
    source: str | None = None
    fix: str | None = None
    shard: str | None = None  # such as "2/3"
    machine: str | None = None  # in a merged run
    instruments: dict[str, Any] = field(default_factory=dict)  # each one's value, by its name
    seed: int | None = None  # where one decides what its trials do

    def ruling_out(self, rate: float | None) -> "PlannedCell":
        """With enough trials to exclude `rate`. A fault that is promised every time needs none."""
        expected = self.expectation
        if rate is None or (
            expected.patterns and not (expected.intermittent or expected.unaffected)
        ):
            return self
        trials = max(self.trials, trials_to_rule_out(rate))
        return replace(self, trials=trials, expectation=replace(expected, rule_out=rate))
