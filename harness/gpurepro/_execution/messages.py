"""What a worker says to its supervisor, and a supervisor to the session."""

import pickle
from typing import Literal, NamedTuple, get_args

from gpurepro._model.observed import Fault

MeetingPoint = Literal["turn", "ready", "barrier", "repeat", "done"]


class Arrived(NamedTuple):
    """The process waits until all are at this point. The answer says if another trial follows."""

    point: MeetingPoint


class Started(NamedTuple):
    """The sender's own id, which differs from its supervisor's child's under a wrapper."""

    pid: int


class NewDeadline(NamedTuple):
    seconds: float


class Faulted(NamedTuple):
    fault: Fault
    at: float  # by the monotonic clock
    child: str | None = None  # the name of the child process that failed, if it was one


class NoResult(NamedTuple):
    """The trial says nothing about its case."""

    kind: Literal["skip", "unmodelled", "error"]
    reason: str


class Spent(NamedTuple):
    """This process cannot be reused for another trial."""


class ImportIsSafe(NamedTuple):
    """Importing the case did nothing that must come before a context is made."""


class Leaving(NamedTuple):
    """No Python code is left to run, so the cell's next trial may start."""


class Waiting(NamedTuple):
    """An early trial has its contexts. The answer says whether to go on."""


class Alive(NamedTuple):
    """Sent every second of a long trial, so that a supervisor's silence means trouble."""

    seconds_left: float


FromWorker = Arrived | Started | NewDeadline | Faulted | NoResult | Spent | ImportIsSafe | Leaving
_KINDS = {kind.__name__: kind for kind in get_args(FromWorker)}


def encode(message: FromWorker) -> bytes:
    """By its class's name, since pickle cannot look a class up while Python shuts down."""
    return pickle.dumps((type(message).__name__, *message))


def decode(data: bytes) -> FromWorker:
    name, *values = pickle.loads(data)
    message: FromWorker = _KINDS[name](*values)
    return message
