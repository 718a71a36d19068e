"""The faults that a case may expect."""

import re
import signal as signals
from dataclasses import dataclass

from gpurepro._model import statuses
from gpurepro._model.echoes import is_echo
from gpurepro._model.observed import Fault, Outcome, Trial, qualified_name
from gpurepro._model.problems import BadInput


@dataclass(frozen=True)
class Pattern:
    """One acceptable fault, as plain data for the run folder. None accepts anything."""

    outcome: Outcome
    library: str | None = None
    error: str | None = None
    code: int | None = None
    match: str | None = None
    rank: int | None = None

    def accepts(self, fault: Fault) -> bool:
        if self.outcome == "exception":  # by class, whichever outcome the exception was given
            same = self.error in fault.types
        elif self.outcome == "cuda_error":
            same = (fault.library, fault.code) == (self.library, self.code)
        else:
            same = fault.outcome == self.outcome and self.error in (None, fault.error)
        text = fault.details if self.outcome == "hang" else fault.message
        matched = self.match is None or re.search(self.match, text) is not None
        return same and matched and self.rank in (None, fault.rank)

    def __str__(self) -> str:
        text = self.outcome if self.error is None else self.error
        text += f" ({self.code})" if self.code is not None else ""
        text += f" matching {self.match!r}" if self.match else ""
        return text + (f" in rank {self.rank}" if self.rank is not None else "")


class Expected:
    """Join faults with `|` where the behaviour is undefined, and any of them may show."""

    def __init__(self, *patterns: Pattern) -> None:
        self._patterns = patterns

    def __or__(self, other: "Expected") -> "Expected":
        if not isinstance(other, Expected):
            raise BadInput(f"a fault can be joined only with another fault, not with {other!r}")
        return Expected(*self._patterns, *other._patterns)

    def __repr__(self) -> str:
        return " | ".join(map(str, self._patterns))


class CudaError(Expected):
    """A status of CUDA or one of its libraries, by name or number, optionally first in `rank`."""

    def __init__(
        self, error: str | int, library: str | None = None, *, rank: int | None = None
    ) -> None:
        status = statuses.resolve(error, library)
        if not isinstance(rank, int | None):
            raise BadInput(f"rank= takes a rank's number, not {rank!r}")
        rank = rank if rank is None else int(rank)
        super().__init__(Pattern("cuda_error", status.library, status.name, status.code, rank=rank))


class WrongResult(Expected):
    """A failed assertion, whose message has the regular expression `match`."""

    def __init__(self, match: str | None = None) -> None:
        super().__init__(Pattern("wrong_result", match=_checked(match)))


class Hang(Expected):
    """A missed deadline, with the regular expression `match` in some rank's stack."""

    def __init__(self, match: str | None = None) -> None:
        super().__init__(Pattern("hang", match=_checked(match)))


class Crash(Expected):
    """A process that dies or exits early, optionally of `signal` (a name or a number)."""

    def __init__(self, signal: str | int | None = None) -> None:
        name = None
        try:
            if isinstance(signal, str):
                name = signals.Signals["SIG" + signal.upper().removeprefix("SIG")].name
            elif signal is not None:
                name = signals.Signals(signal).name
        except (KeyError, ValueError):
            raise BadInput(f"unknown signal {signal!r}") from None
        super().__init__(Pattern("crash", error=name))


class Leak(Expected):
    """Device memory that grows with each repeat of the body."""

    def __init__(self) -> None:
        super().__init__(Pattern("leak"))


class Raises(Expected):
    """An exception of this class or a subclass, with `match` in its message."""

    def __init__(self, type: type[BaseException], match: str | None = None) -> None:
        if not (hasattr(type, "__mro__") and issubclass(type, BaseException)):
            raise BadInput(f"Raises takes an exception class, not {type!r}")
        super().__init__(Pattern("exception", error=qualified_name(type), match=_checked(match)))


def _checked(match: str | None) -> str | None:
    if match is not None:
        if not isinstance(match, str):
            raise BadInput(f"match= takes a string, not {match!r}")
        try:
            re.compile(match)
        except re.error as error:
            raise BadInput(f"match={match!r} is not a regular expression: {error}") from None
    return match


@dataclass(frozen=True)
class Expectation:
    """What one cell promises. With no patterns, it promises to be clean."""

    patterns: tuple[Pattern, ...] = ()
    intermittent: bool = False
    known: bool = False
    unaffected: str | None = None  # the installed version that is outside `affected=`
    rule_out: float | None = None  # the rate that a clean cell must exclude
    provoked: bool = False  # its trials differ on purpose, so a promised fault need show only once

    def accepts(self, fault: Fault) -> bool:
        if fault.outcome == "sanitizer":
            return bool(self.patterns)
        return any(pattern.accepts(fault) for pattern in self.patterns)

    def surprise_in(self, trial: Trial) -> Fault | None:
        """The fault that fails the trial. A known bug excuses only itself and its echoes."""
        first = trial.fault
        if first is None or not self.accepts(first):
            return first
        later = trial.consequences if self.known else ()
        return next((f for f in later if not self.accepts(f) and not is_echo(f, first)), None)

    def __str__(self) -> str:
        text = " | ".join(map(str, self.patterns)) or "ok"
        return text + (", intermittent" if self.intermittent else "")
