"""An ordinary pytest test as a subject."""

import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gpurepro._execution.job import Job, Tests
from gpurepro._execution.schedule.executor import Needs
from gpurepro._execution.suite.messages import Key
from gpurepro._model.expected import Expectation
from gpurepro._model.leaks import LeakCheck
from gpurepro._model.options import Settings
from gpurepro._model.plan import Evidence, PlannedCell
from gpurepro._model.point import Point
from gpurepro._subjects import rerun

_COMMAND = "pytest --gpurepro-protect"


def is_ordinary(plan: PlannedCell) -> bool:
    return plan.rerun.startswith(_COMMAND)


@dataclass(frozen=True)
class Suite:
    """What its tests have in common."""

    root: str
    directory: str  # that pytest was started in
    gpus: int  # it sees all that there are
    settings: Settings
    flags: tuple[str, ...] = ()  # that a rerun repeats, beside the settings

    def address(self, test_id: str, path: str) -> str:
        """As an argument for pytest."""
        relative = path.removeprefix(f"{self.directory}/")
        relative = os.path.relpath(path, self.directory) if relative == path else relative
        _, separator, name = test_id.partition("::")
        return "./" * relative.startswith(("-", "@")) + relative + separator + name

    def command(self, addresses: list[str], point: Point, settings: Settings) -> str:
        words = [
            f"--gpurepro-{word[2:]}" if word.startswith("--") else word
            for word in rerun.conditions("run", point, None, settings)
        ]
        quoted = map(shlex.quote, (*self.flags, *addresses))
        return " ".join([_COMMAND, *words, *quoted])


@dataclass(frozen=True)
class SuiteSubject:
    suite: Suite
    key: Key
    path: str
    instruments: Mapping[str, Any] = field(default_factory=dict)
    secrets = ()

    @property
    def id(self) -> str:
        name, place = self.key
        return f"{name} ({place + 1})" if place else name

    @property
    def name(self) -> str:
        return self.id.partition("[")[0].rpartition("::")[2].removeprefix("test_")

    @property
    def root(self) -> str:
        return self.suite.root

    def points(self) -> list[Point]:
        return [Point("plain", self.suite.gpus, (1,), instruments=self.instruments)]

    def id_of(self, point: Point) -> str:
        return f"{self.id}[{point.experiment}]" if point.experiment else self.id

    def describe(self, point: Point) -> PlannedCell:
        """A timeout of 0 leaves the limit to pytest-timeout."""
        label = self.id.partition("::")[2].partition("[")[2].removesuffix("]")
        layout, params = (point.variant, point.gpus, point.layout), {"id": label} if label else {}
        return PlannedCell(self.id_of(point), self.name, *layout, Expectation(), 1, 0.0, params)

    def needs(self, point: Point) -> Needs:
        return Needs(point.gpus)

    def job(self, point: Point) -> Job:
        leak_check = LeakCheck() if "--gpurepro-leak-check" in self.suite.flags else None
        tests = Tests((self.key,), frozenset([self.path]))
        return Job(tests, point.cell, self.suite.directory, self.root, leak_check)

    def rerun(self, point: Point, evidence: Evidence | None, settings: Settings) -> str:
        return self.suite.command([self.suite.address(self.key[0], self.path)], point, settings)
