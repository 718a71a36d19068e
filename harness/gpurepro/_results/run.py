"""Reading a run folder, finished or not."""

import json
import os
import stat
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from gpurepro._model.manifest import Environment
from gpurepro._model.observed import Fault, Trial
from gpurepro._model.plan import PlannedCell
from gpurepro._model.problems import BadInput
from gpurepro._model.verdict import Judgement, Tally, Verdict, exit_status, judge
from gpurepro._results.manifest import read_manifest
from gpurepro._results.records import DAMAGE, Heading, parse, recorded_trial
from gpurepro._results.writer import JOURNAL


@dataclass(frozen=True)
class CellResult:
    plan: PlannedCell
    tally: Tally
    verdict: Verdict
    reason: str
    machine: str

    @property
    def fault(self) -> Fault | None:
        return self.tally.fault


def status_of(results: Iterable[CellResult]) -> int:
    """The exit status. A cell in which no trial was evidence counts as skipped."""
    return exit_status(r.verdict for r in results if r.tally.trials or r.verdict != "inconclusive")


class Run:
    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder)
        self.about, plan, self.other_shards = read_manifest(self.folder)
        self.plan = {cell.id: cell for cell in plan}
        self.machine: str = self.about["machine"]
        self._missing = set(self.about.get("missing", ()))
        self.tallies = {
            cell.id: Tally(cell.expectation, cell.trials) for cell in self.plan.values()
        }
        for cell in self.plan.values():
            if cell.skip is not None:
                self.tallies[cell.id].add(Trial(skipped=cell.skip))
        self.next_trial: dict[str, int] = {}  # trials that overlap can finish out of order
        self.errors: dict[str, list[Trial]] = defaultdict(list)  # those that still stand, by cell
        self._to_set_aside = Counter(self.about.get("retried", {}))
        self._counted: dict[str, set[int]] = defaultdict(set)
        self._offset = self._lines = 0
        self.refresh()

    def refresh(self) -> None:
        """Read what the journal has gained. A last line that is cut off is left unread."""
        path = self.folder / JOURNAL
        try:
            if not stat.S_ISREG(path.stat().st_mode):  # reading a pipe would never end
                raise BadInput(f"cannot read {path}: it is not a file")
            with open(path, "rb") as journal:
                journal.seek(self._offset)
                for line in journal:
                    if not line.endswith(b"\n"):
                        break
                    self._lines += 1
                    self._offset += len(line)
                    if line.strip():
                        self._add(parse(line))
        except OSError as error:
            raise BadInput(f"cannot read {path}: {error.strerror}") from None
        except DAMAGE as error:  # skipping the line could hide a fault
            raise BadInput(f"line {self._lines} of {path} is damaged: {error}") from None

    def records(self) -> Iterator[dict[str, Any]]:
        """The lines that have been judged, and none that the journal has gained since."""
        with open(self.folder / JOURNAL, "rb") as journal:
            yield from (json.loads(line) for line in islice(journal, self._lines) if line.strip())

    def _add(self, record: dict[str, Any]) -> None:
        heading, trial = msgspec.convert(record, Heading), recorded_trial(record)
        cell_id, number = heading.id, heading.trial
        if cell_id not in self.plan:
            raise ValueError(f"{cell_id} is not in the plan")
        if trial.counts:
            if number is None or number < 0:
                raise ValueError("its trial has no number")
            if number in self._counted[cell_id]:
                raise ValueError(f"it repeats trial {number} of {cell_id}")
            self._counted[cell_id].add(number)
        if trial.error is None:
            self.tallies[cell_id].add(trial)
        elif self._to_set_aside[cell_id] > 0:  # --resume ran the cell again after this error
            self._to_set_aside[cell_id] -= 1
        else:
            self.tallies[cell_id].add(trial)
            self.errors[cell_id].append(trial)
        if number is not None and number >= self.next_trial.get(cell_id, 0):
            self.next_trial[cell_id] = number + 1

    @property
    def started(self) -> str:
        return str(self.about.get("started", ""))

    @property
    def machines(self) -> dict[str, Environment]:
        """The environment of each machine that took part, by the name that its cells give."""
        return self.about.get("machines") or {self.machine: self.about.get("environment", {})}

    @property
    def identity(self) -> tuple[str, str, int]:
        """Equal for copies of a run, but not once one of them has gained or lost a trial."""
        counts = ((cell_id, t.trials, t.hits, t.seconds) for cell_id, t in self.tallies.items())
        return self.started, self.machine, hash(tuple(counts))

    def environment(self, machine: str) -> Environment:
        own = self.about.get("environment", {}) if machine == self.machine else {}
        return self.machines.get(machine, own)

    def result(self, cell_id: str) -> CellResult:
        plan, tally = self.plan[cell_id], self.tallies[cell_id]
        if cell_id in self._missing:
            merged = any(part["shard"] == plan.shard for part in self.about.get("merged", ()))
            why = "selected other cells than the other shards did" if merged else "is missing"
            return CellResult(plan, tally, "not_run", f"shard {plan.shard} {why}", "")
        judgement: Judgement = judge(tally, self.tallies.get(plan.twin or ""))
        machine = (tally.telling and tally.telling.machine) or plan.machine or self.machine
        return CellResult(plan, tally, judgement.verdict, judgement.reason, machine)

    def results(self) -> list[CellResult]:
        return [self.result(cell_id) for cell_id in self.plan]


def when(started: str) -> str:
    return f"{started[:19].replace('T', ' ')} UTC"


def by_case(results: Iterable[CellResult]) -> dict[str, list[CellResult]]:
    """Cases of one name in different files are kept apart, under their full names."""
    groups: dict[tuple[str, str], list[CellResult]] = defaultdict(list)
    for result in results:
        path, separator, name = result.plan.id.partition("::")
        groups[result.plan.case, path + separator + name.partition("[")[0]].append(result)
    uses = Counter(name for name, _ in groups)
    return {
        name if name and uses[name] == 1 else full: cells for (name, full), cells in groups.items()
    }
