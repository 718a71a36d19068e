"""The text of --hold: exact delays, as triage gives them for a replay."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from gpurepro._model.problems import BadInput

MAX_HELD = 4096
LONGEST_MS = 2000
EAGER = "eager"
_ONE = re.compile(r"s(\d{1,9})\.op(\d{1,15})(\.run2)?(?:\.rank(\d{1,9}))?\.(\d{1,9})ms", re.ASCII)


class Held(NamedTuple):
    """A delay ahead of one operation. One of 0 ms only notes the operation's place."""

    stream: int
    position: int
    run: int  # of the body, from 0
    rank: int | None  # None for every one
    milliseconds: int

    def __str__(self) -> str:
        rank = "" if self.rank is None else f".rank{self.rank}"
        return f"s{self.stream}.op{self.position}{'.run2' * self.run}{rank}.{self.milliseconds}ms"


def spell(held: Iterable[Held], eager: bool) -> str:
    return ",".join([*map(str, held), *[EAGER] * eager])


def read(text: str) -> tuple[list[Held], bool]:
    """The delays, and whether modules are loaded at the start."""
    words, held = [word.strip() for word in text.split(",")], []
    for word in (word for word in words if word != EAGER):
        if not (found := _ONE.fullmatch(word)):
            raise BadInput(f"takes delays as triage gives them, as in s1.op4.200ms, not {word!r}")
        stream, position, again, rank, length = found.groups()
        in_rank = None if rank is None else int(rank)
        held.append(Held(int(stream), int(position), int(bool(again)), in_rank, int(length)))
    if not 0 < len(held) <= MAX_HELD or any(each.milliseconds > LONGEST_MS for each in held):
        raise BadInput(f"takes 1 to {MAX_HELD} delays, each of at most {LONGEST_MS} ms")
    return held, EAGER in words


def check(name: str, value: Any) -> str:
    try:
        return spell(*read(str(value)))
    except BadInput as problem:
        raise BadInput(f"{name} {problem}") from None
