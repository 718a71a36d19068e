"""The row of a case whose cells are unknown, because pytest never got to read its matrix."""

import itertools
import os
import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pytest
from _pytest.mark.expression import Expression

from gpurepro._model.expected import Expectation
from gpurepro._model.plan import PlannedCell
from gpurepro._plugin.case_text import Written

_IN_A_CELLS_NAME = re.compile(r"faulty|fixed|plain|^[gtp]?\d+$|[-.\[+](?!py$)")
_MAX_UNKNOWN_WORDS = 10


@dataclass(frozen=True)
class SkippedCase:
    path: Path
    file_id: str
    written: Written
    reason: str

    @property
    def id(self) -> str:
        return f"{self.file_id}::{self.written.name}".removesuffix("::")

    def plan(self, here: Path) -> PlannedCell:
        name = self.written.name.rpartition("::")[2].partition("[")[0]
        # pytest refuses `file::name` where the file skips.
        words = ["gpurepro", "run", os.path.relpath(self.path, here), *["-k", name] * bool(name)]
        return PlannedCell(
            id=self.id,
            case=(name or self.path.stem).removeprefix("test_"),
            variant="plain",
            gpus=0,
            layout=(1,),
            expectation=Expectation(),
            trials=1,
            timeout=0.0,
            skip=self.reason,
            rerun=shlex.join(words),
        )

    def is_deselected(self, config: pytest.Config) -> bool:
        """Only if -k, -m or --deselect would leave out every cell that it could have."""
        option = config.option
        return (
            self.id.startswith(tuple(option.deselect or ()))
            or not _could_hold(option.keyword, self._has_keyword)
            or not _could_hold(option.markexpr, self._has_mark)
        )

    def _has_keyword(self, word: str) -> bool | None:
        word = word.lower()
        if word in self.id.lower():
            return True
        may_be_in_a_cell = word in self.written.labels.lower() or _IN_A_CELLS_NAME.search(word)
        return None if may_be_in_a_cell or not self.written.is_def else False

    def _has_mark(self, name: str) -> bool | None:
        """A hook may add any mark, so only its presence is ever certain."""
        return True if re.search(rf"mark\.{re.escape(name)}\b", self.written.labels) else None


def _could_hold(expression: str, truth: Callable[[str], bool | None]) -> bool:
    """Whether it is true for some answers to the words whose truth is unknown."""
    if not expression.strip():
        return True
    compiled, words = Expression.compile(expression), set(re.findall(r"[^\s()]+", expression))
    known = {word: truth(word) for word in words - {"and", "or", "not"}}
    choices = [(False, True) if answer is None else (answer,) for answer in known.values()]
    if sum(len(each) > 1 for each in choices) > _MAX_UNKNOWN_WORDS:
        return True
    guesses = (dict(zip(known, each, strict=True)) for each in itertools.product(*choices))
    return any(compiled.evaluate(lambda word, g=g, **_: g.get(word, True)) for g in guesses)  # type: ignore[arg-type]
