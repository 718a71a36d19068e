"""One thing to run of a subject. Its id and its rerun command derive from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gpurepro._model.cell import Cell


@dataclass(frozen=True)
class Point(Cell):
    labels: str = ""  # that name its other values in an id, as in "-pool.on-MODE.fast"
    instruments: Mapping[str, Any] = field(default_factory=dict)  # each one's value, by its name
    experiment: str = ""  # its name, where triage has added instruments

    @property
    def cell(self) -> Cell:
        """The part that a case's own code sees."""
        return Cell(self.variant, self.gpus, self.layout, self.params, self.env)

    @property
    def stem(self) -> str:
        """Such as "faulty-g01-t04-p02"."""
        threads = self.layout if len(set(self.layout)) > 1 else self.layout[:1]
        spelled = "+".join(f"{count:02}" for count in threads)
        return f"{self.variant}-g{self.gpus:02}-t{spelled}-p{self.processes:02}"

    @property
    def name(self) -> str:
        """What stands between an id's brackets."""
        return self.stem + self.labels + (f"-{self.experiment}" if self.experiment else "")
