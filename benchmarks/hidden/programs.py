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
    catalogued_as: str | None = None  # its kind, if it is one of the catalogue's reproducers
    marker: str = r"(#|//) race$"  # matches the line of each operation of its race

    @property
    def name(self) -> str:
        return self.source.stem

    @property
    def module(self) -> str:
        return f"{self.package}.{self.name}"

    @property
    def package(self) -> str:
        return ".".join(self.source.parts[-3:-1])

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
        return self.catalogued_as or self._find("(?:// )?Kind: (.+)")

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


def _programs(folder: str, catalogued: dict[str, str]) -> list[Program]:
    """The catalogue has each mechanism once, in Python. The other programs are in `folder`."""
    own = [*(HERE / folder).glob("[a-z]*.py"), *(HERE / folder).glob("*.cu")]
    shared = [Program(ROOT / "repro" / f"{name}.py", kind) for name, kind in catalogued.items()]
    return sorted([*map(Program, own), *shared], key=lambda program: program.name)


RACES = _programs(
    "races",
    {
        "streams/argument_buffer_shared": "missing wait",
        "streams/bucket_has_two_writers": "missing wait",
        "streams/download_read_early": "pinned buffer",
        "streams/per_thread_stream_handoff": "threads",
        "streams/prefetch_not_awaited": "missing wait",
        "streams/stream_cached_at_load": "missing wait",
        "streams/worker_loses_stream": "threads",
        "graphs/engine_reads_early": "graph",
        "graphs/graph_shared_by_streams": "graph",
        "nccl/bucket_refilled_in_reduction": "collective",
        "nccl/reduction_waits_on_wrong_stream": "collective",
    },
)
MEMORY_BUGS = _programs(
    "memory",
    {
        "memory/bound_is_inclusive": "overrun",
        "memory/cache_tail_masked": "uninitialised read",
        "memory/mask_of_longer_operand": "overrun",
        "memory/padding_state_gathered": "underrun",
        "memory/pointer_to_temporary": "use after free",
        "memory/position_past_block_table": "overrun",
        "memory/stencil_reads_before_start": "underrun",
        "memory/truncated_rows_unwritten": "uninitialised read",
    },
)
ALLOCATOR_RACE = Program(
    ROOT / "repro" / "streams" / "allocator_race.py",
    marker=r"self\.(values|table)\.set\(|LOOK_UP\(\(",
)
