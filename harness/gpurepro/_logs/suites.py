"""The failures that a test runner's report describes."""

import re
from collections.abc import Iterator

from gpurepro._logs.places import Traceback, tracebacks
from gpurepro._logs.quotations import BANNER, CAPTURED, HEADING

_PLACE = re.compile(r"(\S+\.py):(\d+):(?: in (\S+)| [\w.]+)? *")
_RAISED = re.compile(r"(?!assert\b)([A-Za-z_][\w.]*)(?::\s?(.*))?")
_SUMMARY = re.compile(r"^(?:FAILED|ERROR) \S+\.py(?:::.*?)?(?: - (.*))?$", re.MULTILINE)
_TOTALS = re.compile(
    r"^(?:=+ )?\d+ failed\b.* in [\d.]+s.*|^FAILED \((?:fail|error|unexp|skip|expec).*"
    r"|^\[  FAILED  \] \d+ tests?",  # pytest, unittest, GoogleTest
    re.MULTILINE,
)
_CRASH = re.compile(r"worker '\w+' crashed while running|CRASHED with signal")  # xdist, forked


def pytest_failures(output: str) -> list[list[Traceback]]:
    """For each failed test, its chain of exceptions, with the one that failed it last."""
    return [
        chain
        for lines in _failure_reports(output)
        if (chain := list(_chain(lines)) or tracebacks("\n".join(lines)))
    ]


def failure(output: str) -> Traceback | None:
    """Why a suite failed, or None if it did not, or if one of its processes crashed."""
    if _CRASH.search(output):
        return None
    if failures := pytest_failures(output):
        return failures[0][-1]
    if summary := _SUMMARY.search(output.partition(" short test summary info ")[2]):
        said = summary[1] or ""  # pytest cuts this to the terminal's width, even inside a name
        if said.startswith("assert ") or ":" in said:
            return _raised([], said)
        checked = summary[0].startswith("FAILED") and said[:2] in ("", "as", "As", "Fa")
        return Traceback([], "AssertionError" if checked else "Exception", summary[0])
    if totals := _TOTALS.search(output):
        printed = tracebacks(output) if totals[0].startswith("FAILED") else []
        return printed[-1] if printed else Traceback([], "AssertionError", totals[0].strip("= "))
    return None


def _failure_reports(output: str) -> list[list[str]]:
    """The lines about each failed test, without what the test itself printed."""
    reports: list[list[str]] = []
    failing, captured, margin = False, False, 0
    for line in output.split("\n"):
        if banner := BANNER.search(line):
            failing, captured, margin = banner[1] in ("FAILURES", "ERRORS"), False, banner.start()
            reports.append([])
        elif failing and HEADING.match(line, margin):
            captured = False
            reports.append([])
        elif CAPTURED.match(line, margin):
            captured = True
        elif failing and not captured:
            reports[-1].append(line[margin:].rstrip("\r"))
    return reports


def _chain(lines: list[str]) -> Iterator[Traceback]:
    frames: list[tuple[str, int, str]] = []
    said: list[str] = []
    for line in [*lines, "During handling"]:
        if place := _PLACE.fullmatch(line):
            frames.append((place[1], int(place[2]), place[3] or "?"))
        elif line.startswith("E "):
            said.append(line[1:].strip())
        elif said and line.startswith(("During handling", "The above exception")):
            yield _raised(frames, "\n".join(said))
            frames, said = [], []


def _raised(frames: list[tuple[str, int, str]], said: str) -> Traceback:
    """pytest leaves out the name of a plain failed assertion."""
    first, newline, rest = said.partition("\n")
    if named := _RAISED.fullmatch(first):
        return Traceback(frames, named[1], f"{named[2] or ''}{newline}{rest}".strip())
    return Traceback(frames, "AssertionError" if first.startswith("assert") else "Exception", said)
