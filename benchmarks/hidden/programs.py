"""The programs, as their own text describes them. None is imported, since each needs a GPU."""

import re
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
_IMPORTS = {"triton": "Triton", "torch": "PyTorch", "cupy": "CuPy"}


@dataclass(frozen=True)
class Program:
    source: Path
    marker: str = r"(#|//) race$"  # matches the line of each operation of its race

    @property
    def name(self) -> str:
        return self.source.stem

    @property
    def module(self) -> str:
        return f"hidden.{self.source.parent.name}.{self.name}"

    @property
    def is_compiled(self) -> bool:
        return self.source.suffix == ".cu"

    @property
    def library(self) -> str:
        found = (title for name, title in _IMPORTS.items() if self._find(f"import ({name})"))
        return "C++" if self.is_compiled else next(found, "Python")

    @property
    def uses_torch(self) -> bool:
        return self.library in ("PyTorch", "Triton")

    @property
    def kind(self) -> str | None:
        return self._find("(?:// )?Kind: (.+)")

    @property
    def report(self) -> str | None:
        return self._find("(?:// )?Report: (.+)")

    @property
    def ranks(self) -> int | None:
        """The size of its process group, if it has one."""
        count = self._find(r"RANKS = (\d+)")
        return int(count) if count else None

    @property
    def race_lines(self) -> list[int]:
        lines = enumerate(self.source.read_text().splitlines(), 1)
        return [number for number, line in lines if re.search(self.marker, line)]

    def is_in_race(self, place: str) -> bool:
        """Whether a place such as `races/x.py:12 in run` is an operation of its race."""
        found = re.search(rf"(?:^|/){re.escape(self.source.name)}:(\d+)", place)
        return found is not None and int(found[1]) in self.race_lines

    def _find(self, pattern: str) -> str | None:
        found = re.search(f"^{pattern}", self.source.read_text(), re.MULTILINE)
        return found[1] if found else None


def _programs_in(folder: str) -> list[Program]:
    paths = [*(HERE / folder).glob("[a-z]*.py"), *(HERE / folder).glob("*.cu")]
    return [Program(path) for path in sorted(paths)]


RACES = _programs_in("races")
MEMORY_BUGS = _programs_in("memory")
ALLOCATOR_RACE = Program(
    ROOT / "repro" / "streams" / "allocator_race.py", r"self\.(values|table)\.set\(|LOOK_UP\(\("
)
