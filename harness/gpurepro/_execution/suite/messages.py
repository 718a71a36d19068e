"""What the session and the pytest in its child say to each other."""

import io
import pickle
import re
import struct
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gpurepro._execution.instrument import BodyStep
from gpurepro._model.observed import Fault

# A test's id without addresses, which differ between processes, and its place among namesakes.
Key = tuple[str, int]
Serialised = dict[str, Any]  # a report, from `pytest_report_to_serializable`

_ADDRESS = re.compile(r"(?<=at )0x[0-9a-f]+")
_LENGTH = struct.Struct("<Q")
ACTIVITY_SIZE = 1 << 20
POISONS_MARK = "gpurepro_poisons"


def keys_of(ids: Iterable[str]) -> list[Key]:
    seen, keys = Counter[str](), []
    for test_id in ids:
        name = _ADDRESS.sub("0x", test_id)
        keys.append((name, seen[name]))
        seen[name] += 1
    return keys


@dataclass(frozen=True)
class Orders:
    """All that a child starts with."""

    arguments: tuple[str, ...]  # pytest's
    directory: str
    root: str
    options: dict[str, Any] = field(default_factory=dict)  # that replace pytest's parsed ones
    workerinput: dict[str, Any] | None = None  # where the session is an xdist worker
    coverage: dict[str, Any] | None = None  # arguments for coverage.py
    timeout: float | None = None  # for a test to which pytest-timeout gives no limit
    steps: tuple[BodyStep, ...] = ()  # of the instruments
    files: frozenset[str] | None = None  # after a restart: those that still have tests to run
    # What ended earlier children, and is not tried again.
    broken_modules: dict[str, str] = field(default_factory=dict)
    broken_fixtures: dict[str, str] = field(default_factory=dict)


class Activity(NamedTuple):
    """What the child is doing. It is in shared memory, so that it outlives a crash."""

    phase: str = "start"  # or collect, setup, call, teardown, exit
    name: str = ""  # of the module or the fixture
    fixture_key: str = ""  # where several tests share the fixture

    def __str__(self) -> str:
        if self.phase == "setup":
            return f"in the fixture {self.name!r}" if self.name else "in the test's set-up"
        return {
            "start": "at start-up, in a conftest.py or a plugin",
            "collect": f"at the import of {self.name}" if self.name else "during collection",
            "call": "in the test",
            "teardown": "in the teardown of the test's fixtures",
            "exit": "as the process exited, after its last test",
        }[self.phase]


class Run(NamedTuple):
    """The session's only request, apart from None, which ends the child."""

    test: Key
    following: Key | None  # fixtures that it shares stay set up
    measure: bool = False  # the device memory in use afterwards
    run: int = 0  # counts the test's runs, for the instruments' steps
    is_watched: bool = True  # if not, a poisoned context is left for the next test to find
    is_early: bool = False  # the child drops it after a failure, which may end the session


class Started(NamedTuple):
    pid: int  # which differs from the session's child's under a wrapper


class Test(NamedTuple):
    key: Key
    id: str
    path: str
    location: tuple[str, int | None, str]
    groups: list[str]  # its xdist_group marks
    may_poison: bool
    is_case: bool


class Collected(NamedTuple):
    tests: list[tuple[Any, ...]]  # each has the fields of a `Test`
    deselected: list[str]  # their ids
    reports: list[Serialised]  # of the collectors that failed or were skipped
    header: list[str]
    has_cases: bool
    root: str = ""


class Reported(NamedTuple):
    report: Serialised
    fault: Fault | None  # the test's first


class Warned(NamedTuple):
    category: str
    message: str
    file: str
    line: int
    when: str
    nodeid: str


class Limit(NamedTuple):
    """The child is killed unless it sets another within `seconds`. None lifts it."""

    seconds: float | None
    grace: float = 0.0  # added to it, but not to the figure in a message


class Poisoned(NamedTuple):
    """The child can no longer use the GPU. It finishes its test, and exits."""

    fault: Fault
    is_allowed: bool
    activity: tuple[str, str, str]


class Finished(NamedTuple):
    should_fail: str | bool  # as a plugin has set them on pytest's session
    should_stop: str | bool
    memory: tuple[int, int] | None = None
    error: str | None = None  # of an instrument's step


class Stopped(NamedTuple):
    """By `pytest.exit`, an interrupt or an internal error."""

    reason: str
    status: int


class Ended(NamedTuple):
    """The exit status that the reports account for, and pytest's, in which plugins have a say."""

    before: int | None
    status: int
    is_final: bool = True  # if not, the hooks for the end of the session have yet to run


_KINDS = {
    kind.__name__: kind
    for kind in (
        Run,
        Started,
        Collected,
        Reported,
        Warned,
        Limit,
        Poisoned,
        Finished,
        Stopped,
        Ended,
    )
}


class _PlainPickler(pickle.Pickler):
    """A test may record any object, and loading a tensor would start CUDA in the session."""

    def reducer_override(self, value: Any) -> Any:
        if type(value) is Fault or any(value is kind for kind in (Fault, str, tuple, list, dict)):
            return NotImplemented
        for kind in (tuple, list, dict):
            if isinstance(value, kind):
                return kind, (kind(value),)
        try:
            return str, (str(value)[:],)
        except Exception:  # such as a tensor in a poisoned context
            return str, (object.__repr__(value),)


def encode(message: tuple[Any, ...] | None) -> bytes:
    data = io.BytesIO()
    _PlainPickler(data).dump(message and (type(message).__name__, *message))
    return _LENGTH.pack(data.tell()) + data.getvalue()


def decode(received: bytearray) -> list[Any]:
    """Takes the whole messages off the front."""
    messages = []
    while len(received) >= _LENGTH.size:
        end = _LENGTH.size + _LENGTH.unpack_from(received)[0]
        if len(received) < end:
            break
        fields = pickle.loads(received[_LENGTH.size : end])
        messages.append(fields and _KINDS[fields[0]](*fields[1:]))
        del received[:end]
    return messages
