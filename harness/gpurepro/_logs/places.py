"""The source lines and kernels that a program's output names."""

import re
from dataclasses import dataclass

_TRACEBACK = "Traceback (most recent call last):"
_FRAME = re.compile(r'\s+File "(.*)", line (\d+)(?:,? in (.*))?')
_EXCEPTION = re.compile(r"([A-Za-z_][\w.]*)(?::\s?(.*))?")
_NATIVE = re.compile(
    r"([\w./+-]+\.(?:cu|cuh|cc|cpp|cxx|c|h|hpp))(?:[:( ]|['\",]* (?:in )?line[ =])(\d+)"
)
_ASSERT = re.compile(r"(\S+:\d+): (.+?): block: \[[\d,]+\], thread: \[[\d,]+\],? Assertion")
# compute-sanitizer has put the kernel before its offset since CUDA 12, and after it until then.
_KERNEL = re.compile(
    r"={9}.* at (?:0x[0-9a-f]+ in (?:(?P<old>\S+:\d+):)?(?P<after>.+?)(?: \[.*)?"
    r"|(?P<before>.+?)\+0x[0-9a-f]+(?: in (?P<new>\S+:\d+))?.*)$",
    re.MULTILINE,
)
_HOST_FRAME = re.compile(r"={9}\s+Host Frame:.* in (\S+):(\d+)")


@dataclass(frozen=True)
class Traceback:
    frames: list[tuple[str, int, str]]  # path, line and function, outermost first
    exception: str
    message: str


@dataclass(frozen=True)
class Kernel:
    name: str
    location: str | None  # inside the kernel, where it was built with line numbers


def tracebacks(output: str) -> list[Traceback]:
    """Python's, in order, without those that it printed and ignored."""
    found, before = [], ""
    frames: list[tuple[str, int, str]] | None = None
    margin = 0  # torchrun and CI systems put something before each line
    for line in output.splitlines():
        if line.endswith(_TRACEBACK):
            frames = None if "Exception ignored" in before else []
            margin = len(line) - len(_TRACEBACK)
        elif frames is not None and (frame := _FRAME.match(line, margin) or _FRAME.match(line)):
            margin = frame.start()  # a logger puts its prefix before the first line only
            frames.append((frame[1], int(frame[2]), frame[3] or ""))
        elif frames and (raised := _EXCEPTION.fullmatch(line, margin)):
            found.append(Traceback(frames, raised[1], raised[2] or ""))
            frames = None
        before = line
    return found


def native_location(line: str) -> tuple[str, int] | None:
    """The file and line that a C or C++ error check printed."""
    found = _NATIVE.search(line)
    return (found[1], int(found[2])) if found else None


def kernel_in(output: str) -> Kernel | None:
    """The first kernel that a sanitizer report or a failed device assertion names."""
    lines = "\n".join(line[:2000] for line in output.splitlines())
    for report in _KERNEL.finditer(lines):
        if not (name := report["before"] or report["after"]).startswith("__assertfail"):
            return Kernel(_short(name), report["new"] or report["old"])
    asserts = (_ASSERT.search(line) for line in lines.splitlines() if "Assertion" in line)
    if found := next(filter(None, asserts), None):
        return Kernel(_short(found[2]), found[1])
    return None


def launch_stack(report: str) -> list[tuple[str, int]]:
    """The host's source lines in a sanitizer report, innermost first."""
    return [(path, int(line)) for path, line in _HOST_FRAME.findall(report)]


def _short(signature: str) -> str:
    """A template's full signature can run to thousands of characters."""
    return signature if len(signature) <= 160 else signature[:157] + "..."
