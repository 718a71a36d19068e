"""One distinct error in a log, and which of several came first as a cause."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from gpurepro._logs.escapes import BREAK
from gpurepro._model.observed import Fault
from gpurepro._model.statuses import LIBRARIES, STICKY

Role = Literal["cause", "echo", "separate"]
_SHOWN = 300


@dataclass(frozen=True)
class Kind:
    """`library` may also be `xid`, `sanitizer`, or whatever a rule in `rules/` gives."""

    library: str
    code: int | None
    name: str

    @property
    def sticky(self) -> bool:
        return self.library == "cuda" and self.code in STICKY

    @property
    def signature(self) -> str | None:
        """Of the fault that a trial with this error would have."""
        if self.library in ("xid", "sanitizer"):
            illegal = self.code == 31 or self.name.startswith("Invalid __global__")
            return Kind("cuda", 700, "cudaErrorIllegalAddress").signature if illegal else None
        if self.name == "collective timeout":
            return Fault("hang").signature
        if self.code is None or self.library not in LIBRARIES:
            return None
        return Fault("cuda_error", "", self.library, self.name).signature

    def __str__(self) -> str:
        if self.library == "xid":
            return f"Xid {self.code}: {self.name}" if self.code else f"NVRM: {self.name}"
        if self.library == "process":
            return f"{self.name} {self.code or ''}".strip()
        return f"{self.library}: {self.name}" if self.code is None else f"{self.name} ({self.code})"


@dataclass
class Finding:
    kind: Kind
    line: int  # where it first shows, from 1
    text: str
    count: int = 0
    role: Role = "separate"


# Answers that correct programs get and ignore: not ready, peer access already on, in progress.
_HARMLESS = {("cuda", 600), ("cuda", 704), ("nccl", 7)}
# These only say that something else went wrong, here or in another rank.
_HEARSAY = {
    *(("cuda", code) for code in (4, 53, 901)),
    *(("nccl", code) for code in (1, 6, 8, None)),
    *(("xid", code) for code in (43, 45, 154)),
}
# What a library returns when it is the first to touch a context that a kernel has killed. The
# kernel's own message can reach the log later.
_VAGUE = {
    "cublas": {1, 3, 11, 13, 14},
    "cudnn": {1001, 4000, 4006, 5000, 5001, 5002, 5003},
    "cufft": {5, 6},
    "curand": {201, 202},
    "cusolver": {6, 7},
    "cusparse": {6, 7},
    "nccl": {2},
}


def harmless(kind: Kind) -> bool:
    return (kind.library, kind.code) in _HARMLESS


def cause_first(findings: Iterable[Finding]) -> list[Finding]:
    """One process's errors in order, except that an echo goes behind what it may be echoing.

    This decides a trial's signature. `causes` ranks the events of a whole job.
    """
    given = list(findings)
    fatal = [i for i, f in enumerate(given) if f.kind.sticky or kills_kernel(f.kind)]
    real = [f for f in given if not harmless(f.kind) and not hearsay(f.kind)]

    def echoes(position: int, kind: Kind) -> bool:
        if hearsay(kind):
            return bool(real)
        if kind.library == "sanitizer" or not fatal:
            return False
        later = position > fatal[0]
        if kind.library == "xid":  # the driver's view of a kernel's fault
            return kind.code in (13, 31) and later
        return later or vague(kind)

    ranked = [
        replace(f, role="echo" if echoes(i, f.kind) else "separate") for i, f in enumerate(given)
    ]
    ranked.sort(key=lambda f: (harmless(f.kind), f.role == "echo"))
    if ranked:
        ranked[0].role = "cause"
    return ranked


def hearsay(kind: Kind) -> bool:
    return (kind.library, kind.code) in _HEARSAY


def vague(kind: Kind) -> bool:
    return kind.code in _VAGUE.get(kind.library, ())


def message_at(line: bytes, column: int) -> str:
    """The part of a line that is shown for the error at that column."""
    line = line.replace(b"\r", BREAK)
    start = line.rfind(BREAK, 0, column) + 1
    message = line[start:].partition(BREAK)[0]
    start = 0 if len(message) <= _SHOWN else max(0, column - start - _SHOWN // 2)
    text = message[start : start + _SHOWN].decode(errors="replace")
    if not text.isprintable():
        text = "".join(c if c.isprintable() else " " for c in text)
    return text.strip()


def kills_kernel(kind: Kind) -> bool:
    if kind.library == "xid":
        return kind.code in (13, 31, 48, 79, 94, 95)
    return kind.library == "sanitizer" and kind.name.startswith("Invalid __")
