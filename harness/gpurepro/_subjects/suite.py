"""An ordinary pytest test as a subject."""

import hashlib
import os
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gpurepro._execution.job import Job, Tests
from gpurepro._execution.schedule.executor import Needs
from gpurepro._execution.suite.messages import Key
from gpurepro._model.expected import Expectation
from gpurepro._model.leaks import LeakCheck
from gpurepro._model.matrix import Axes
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

    def command(self, tests: Sequence["SuiteSubject"], point: Point, settings: Settings) -> str:
        words = [
            f"--gpurepro-{word[2:]}" if word.startswith("--") else word
            for word in rerun.conditions("run", point, None, settings)
        ]
        return " ".join([_COMMAND, *words, self._arguments(tests)])

    def plain_command(self, tests: Sequence["SuiteSubject"]) -> str:
        return f"pytest {self._arguments(tests)}"

    def _arguments(self, tests: Sequence["SuiteSubject"]) -> str:
        return shlex.join([*self.flags, *(test.address for test in tests)])


@dataclass(frozen=True)
class SuiteSubject:
    suite: Suite
    key: Key
    path: str
    instruments: Mapping[str, Any] = field(default_factory=dict)
    secrets = ()
    axes = Axes()

    @property
    def id(self) -> str:
        name, place = self.key
        return f"{name} ({place + 1})" if place else name

    @property
    def name(self) -> str:
        return self.id.partition("[")[0].rpartition("::")[2].removeprefix("test_")

    @property
    def address(self) -> str:
        """As an argument for pytest."""
        here = self.suite.directory
        relative = self.path.removeprefix(f"{here}/")
        relative = os.path.relpath(self.path, here) if relative == self.path else relative
        _, separator, name = self.key[0].partition("::")
        return "./" * relative.startswith(("-", "@")) + relative + separator + name

    @property
    def root(self) -> str:
        return self.suite.root

    def points(self) -> list[Point]:
        return [Point("plain", self.suite.gpus, (1,), instruments=self.instruments)]

    def id_of(self, point: Point) -> str:
        is_as_collected = not (point.labels or point.experiment) and point.gpus == self.suite.gpus
        return self.id if is_as_collected else f"{self.id}[{point.name}]"

    def describe(self, point: Point) -> PlannedCell | None:
        """A timeout of 0 leaves the limit to pytest-timeout."""
        if point.gpus != self.suite.gpus:
            return None
        label = self.id.partition("::")[2].partition("[")[2].removesuffix("]")
        layout, params = (point.variant, point.gpus, point.layout), {"id": label} if label else {}
        params |= {"after": point.labels.removeprefix("-after")} if point.labels else {}
        return PlannedCell(self.id_of(point), self.name, *layout, Expectation(), 1, 0.0, params)

    def needs(self, point: Point) -> Needs:
        return Needs(point.gpus)

    def job(self, point: Point) -> Job:
        leak_check = LeakCheck() if "--gpurepro-leak-check" in self.suite.flags else None
        both = [*earlier_of(point), self]
        tests = Tests(tuple(each.key for each in both), frozenset(each.path for each in both))
        return Job(
            tests, replace(point.cell, params={}), self.suite.directory, self.root, leak_check
        )

    def rerun(self, point: Point, evidence: Evidence | None, settings: Settings) -> str:
        return self.suite.command([*earlier_of(point), self], point, settings)


def after(point: Point, tests: Sequence[SuiteSubject]) -> Point:
    """The point at which these tests run first, in the same process."""
    if not tests:
        return point
    digest = hashlib.sha256(repr([test.key for test in tests]).encode()).hexdigest()[:8]
    return replace(point, params={"earlier": tuple(tests)}, labels=f"-after{len(tests)}.{digest}")


def earlier_of(point: Point) -> Sequence[SuiteSubject]:
    tests: Sequence[SuiteSubject] = point.params.get("earlier", ())
    return tests
