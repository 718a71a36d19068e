"""Stack frames as a report shows them: the user's code first, and no path of this machine."""

import linecache
import os
import re
import sysconfig
from dataclasses import dataclass

from gpurepro._frameworks import FRAMEWORKS

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_STANDARD = sysconfig.get_path("stdlib")
_INSTALLED = re.compile(r".*/(?:site|dist)-packages/")
_MAX_FRAMES = 40


@dataclass(frozen=True)
class Frame:
    path: str
    line: int
    function: str

    @property
    def source(self) -> str:
        return linecache.getline(self.path, self.line).strip()[:300]

    @property
    def in_harness(self) -> bool:
        return self.path.startswith(f"{_PACKAGE}/") and "/_catalogue/" not in self.path

    def is_users(self, root: str) -> bool:
        path = self.path.removeprefix(f"{root}/")
        library = _INSTALLED.match(path) or path.startswith(_STANDARD)
        return os.path.isabs(self.path) and not library and not self.in_harness

    def location(self, root: str) -> str:
        path = _INSTALLED.sub("", self.path.removeprefix(f"{root}/"))
        return f"{path.removeprefix(os.path.dirname(_STANDARD) + '/')}:{self.line}"


def is_users_module(name: str, path: object, root: str) -> bool:
    """A framework never is, even where it was built from source or installed with --target."""
    if any(name.partition(".")[0] == each.name for each in FRAMEWORKS):
        return False
    return isinstance(path, str) and path.endswith(".py") and Frame(path, 0, "").is_users(root)


def guilty(frames: list[Frame], root: str) -> tuple[str | None, str | None]:
    """The location and text of the innermost line that is the user's own."""
    own = [frame for frame in frames if frame.is_users(root)]
    return (own[-1].location(root), own[-1].source) if own else (None, None)


def render(frames: list[Frame], root: str) -> str:
    """Outermost first, leaving out the harness and its waiting."""
    shown, ours = [], False
    for frame in frames:
        ours = frame.in_harness or (ours and frame.path.startswith(f"{_STANDARD}/threading"))
        shown += [] if ours or frame.path == "<string>" else [frame]
    while shown[1:] and shown[0].path.startswith(f"{_STANDARD}/threading"):
        del shown[0]  # how every thread starts
    lines = []
    for frame in shown[-_MAX_FRAMES:]:
        lines.append(f"{frame.location(root)} in {frame.function}")
        lines += [f"    {frame.source}"] if frame.source else []
    return "\n".join(lines)


def parse_dump(dump: str) -> tuple[dict[int, list[Frame]], int | None]:
    """faulthandler's stacks by thread id, and the thread that took the signal."""
    stacks: dict[int, list[Frame]] = {}
    frames: list[Frame] = []
    current = None
    for line in dump.splitlines():
        if thread := re.match(r"(Current t|T)hread (0x[0-9a-f]+)", line):
            stacks.pop(int(thread[2], 16), None)  # PyTorch gives a thread a second, empty state
            frames = stacks[int(thread[2], 16)] = []
            current = int(thread[2], 16) if thread[1] != "T" else current
        elif frame := re.match(r'\s+File "(.*)", line (\d+) in (.*)', line):
            # faulthandler escapes whatever is not ASCII.
            path = re.sub(r"\\(x\w{2}|u\w{4}|U\w{8})", lambda m: chr(int(m[1][1:], 16)), frame[1])
            frames.insert(0, Frame(path, int(frame[2]), frame[3]))
    return stacks, current


def main_thread(dump: str) -> list[Frame]:
    """faulthandler lists it last, whichever thread took the signal."""
    return next(reversed(parse_dump(dump)[0].values()), [])
