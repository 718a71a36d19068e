"""What happened in a trial. Nothing here says whether that was good or bad."""

from dataclasses import dataclass, field
from typing import Any, Literal

Outcome = Literal[
    "ok", "cuda_error", "wrong_result", "exception", "crash", "hang", "leak", "sanitizer"
]
DUMP_ARTIFACT = "gpu.nvcudmp"


@dataclass(frozen=True)
class Fault:
    outcome: Outcome
    message: str = ""
    library: str | None = None
    error: str | None = None  # status name, signal name or exception type
    code: int | None = None
    call: str | None = None  # the API call that returned the status
    rank: int | None = None
    process: int | None = None
    location: str | None = None  # file:line
    source: str | None = None  # the text of that line
    details: str = ""  # a traceback, stacks, or the end of a crashed process's output
    types: tuple[str, ...] = ()  # an exception's class and its bases, by qualified name
    kernel: str | None = None  # the one that faulted, where an instrument could tell

    @property
    def signature(self) -> str:
        return ":".join(part for part in (self.outcome, self.library, self.error) if part)

    def __str__(self) -> str:
        if self.outcome == "cuda_error":
            return f"{self.error} ({self.code})" + (f" from {self.call}" if self.call else "")
        what = self.error if self.outcome == "exception" else self.outcome.replace("_", " ")
        summary = next(iter(self.message.strip().splitlines()), "")
        return f"{what}: {summary}" if summary else str(what)


@dataclass(frozen=True)
class RankState:
    """Where a rank was when its trial ended."""

    state: str  # starting, running, waiting (at a barrier), finished, failed or skipped
    stack: str = ""


@dataclass(frozen=True)
class Trial:
    """With `skipped` or `error`, the trial says nothing about the case, and ends its cell."""

    fault: Fault | None = None
    consequences: tuple[Fault, ...] = ()
    skipped: str | None = None
    error: str | None = None
    ranks: tuple[RankState, ...] = ()
    xids: tuple[int, ...] = ()
    seconds: float = 0.0
    fresh: bool = True  # False where an earlier trial had used the same processes
    logs: tuple[str, ...] = ()  # files in the run folder
    artifacts: tuple[str, ...] = ()  # files there that instruments left
    machine: str | None = None  # where that is not the machine of its cell or run

    # From its instruments.
    notes: tuple[str, ...] = ()  # sentences for the reader: what was done, and what was left out
    no_evidence: str | None = None  # why the absence of a fault says nothing
    is_control: bool = False  # it ran unprovoked, ahead of the planned trials
    learned: dict[str, Any] = field(default_factory=dict, hash=False)  # JSON, for later trials
    raises_plan_to: int | None = None  # the trials that the cell now turns out to need

    @property
    def counts(self) -> bool:
        return self.skipped is None and self.error is None

    @property
    def outcome(self) -> Outcome | None:
        if self.fault:
            return self.fault.outcome
        return "ok" if self.counts else None


def qualified_name(kind: type) -> str:
    return f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")
