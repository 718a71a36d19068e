"""Something that happened to a job, and what is known of when."""

from dataclasses import dataclass, field
from typing import Literal

from gpurepro._logs.findings import Kind, harmless, hearsay, kills_kernel
from gpurepro._logs.stamps import Stamp
from gpurepro._logs.xids import usual_culprit

# An event's part in a job's death. Where the order of two is unknown, the one listed first leads.
Nature = Literal[
    "hardware",  # the GPU or its driver failed
    "fatal",  # a kernel faulted
    "setup",  # the GPU or a library cannot be used here at all
    "error",
    "killed",  # for lack of host memory, or with its node; often reported late
    "crash",  # a signal or a limit that ends a process by itself
    "hearsay",  # only says that something else failed in this process
    "peer",  # only says that another rank has gone
    "timeout",
    "ending",  # how a process usually ends after something else, such as SIGABRT
    "trace",  # NCCL passing a status up
    "warning",
    "unnamed",  # an error that names no status, and counts only where its log has no other
    "harmless",  # an answer that correct programs get too
    "survived",  # by the program's own account
]
Role = Literal["cause", "separate", "echo", "survived"]

SKEW = 2.0  # seconds by which two hosts' clocks, or two writers' buffers, may differ
_ANY_ZONE = 26 * 3600.0
_SETUP = {3, 34, 35, 36, 46, 100, 802, 803, 804}
_ENDINGS = {"SIGABRT", "SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "SIGPIPE", "SIGUSR1", "SIGUSR2"}
_NOT_GPU = ("signal", "process", "host", "scheduler")


@dataclass(frozen=True)
class Moment:
    """A stamp as a number. Only those with the same `axis` can be compared."""

    axis: str
    seconds: float
    zoned: bool = False

    def until(self, other: "Moment") -> float | None:
        """The least time that can lie between the two."""
        if self.axis != other.axis:
            return None
        return other.seconds - self.seconds - (_ANY_ZONE if self.zoned != other.zoned else 0)


@dataclass(eq=False)
class Event:
    """One error of one rank, with its repeats within the next minute."""

    kind: Kind
    nature: Nature
    log: str
    line: int
    text: str
    rank: int | None = None
    count: int = 1
    detail: str | None = None  # what tells it from others of its kind: which collective
    account: str | None = None  # NCCL's own words, after `Last error:`
    advice: str | None = None  # where the usual advice for its kind does not fit
    host: str | None = None
    pid: int | None = None
    from_kernel: bool = False
    blamed: bool = False  # a launcher says that this rank failed first
    waited: float | None = None  # seconds, for a timeout
    stamp: Stamp | None = None
    # Its own stamp twice, or else those of the nearest lines before and after it.
    between: tuple[Stamp | None, Stamp | None] = (None, None)
    earliest: Moment | None = None
    latest: Moment | None = None
    role: Role = "separate"
    ranks: list[int] = field(default_factory=list)  # all that had it, once events are merged

    @property
    def moment(self) -> Moment | None:
        return self.earliest or self.latest

    @property
    def of_gpu(self) -> bool:
        return self.kind.library not in _NOT_GPU

    def lead(self, other: "Event") -> float | None:
        """The least time by which the stamps put this before the other."""
        return self.latest.until(other.earliest) if self.latest and other.earliest else None

    def precedes(self, other: "Event") -> bool:
        """For certain. Stamps decide where they clearly can, since logs get joined end to end."""
        if (self.lead(other) or 0) > SKEW:
            return True
        if self.log != other.log or self.line >= other.line:
            return False
        against = other.lead(self)
        # The kernel's lines were copied into a program's log, so their place in it says little.
        return against is None or against < (SKEW if self.from_kernel == other.from_kernel else 0)


def usual_nature(kind: Kind) -> Nature:
    if kind.library == "signal":
        return "ending" if kind.name in _ENDINGS else "crash"
    if kind.library == "process":
        return "ending"
    if harmless(kind):
        return "harmless"
    if hearsay(kind):
        waits: dict[int | None, Nature] = {6: "peer", 8: "timeout", None: "timeout"}
        return waits.get(kind.code, "hearsay") if kind.library == "nccl" else "hearsay"
    if kind.library == "xid" and kind.code in (63, 92):  # the GPU corrected these, and goes on
        return "warning"
    if kind.library == "xid" and usual_culprit(kind.code) in ("hardware", "driver"):
        return "hardware"
    if kind.sticky or kills_kernel(kind):
        return "fatal"
    unusable = kind.library == "nvml" or (kind.library == "cuda" and kind.code in _SETUP)
    return "setup" if unusable else "error"
