"""Text that quotes an error without reporting one: test ids, source lines and compared values.

Each rule recognises a quotation by its form and blanks it. Whatever no rule recognises stays, so
an unfamiliar format can raise a false alarm, but does not hide an error.
"""

import re
from collections.abc import Callable, Iterator

from gpurepro._logs.messages import SHAPE

_LONGEST = 16_384  # a longer line is left as it is, since some rules take quadratic time

# The shape of a line that starts a quotation has one of these. Other lines need no second look.
_RUNNER_CUES = (rb"=== [a-z]", rb"test\w* \(\w+\.", rb"skipped [(\[']", rb"x(?:fail|pass)")
_SOURCE_CUES = (rb'", line 0+, in ', rb"warning: ")

# These read a shape.
_TEST_ID = re.compile(
    r"(?<![\w./-])[\w./-]*+(?<=\.py)::[\w:]+|::test\w*|<(?:function|testcasefunction) \w+"
    r"|\b(?:setup|teardown) +[scmpf] \w+(?: \(fixtures used: [\w, ]+\))?(?=\[)"
    r"""|\bsub(?:fail|pass|skip)\w*(?:\[[^\]]*\] ?)?(?:\((?:'[^']*'|"[^"]*"|[^)])*+\))?"""
    r"|\[ +(?:run|ok|failed|skipped) +\] [\w/]+\.[\w/]+"  # GoogleTest
)
_ESCAPED_SOURCE = re.compile(
    r'", line 0+, in [^\x1e]{1,200}((?:\x1e+    (?:(?!\\[nr])[^\x1e])*+)+)(?!$)'
)
_LAST_BRACKET = re.compile(r"\](?![^\s>])")
_BRACKET = re.compile(r"[\[\]]")

_INNER_BREAK = re.compile(r'[\r\x1e](?!")')  # Docker ends each line's string with one
_LITERAL = re.compile(r"""(?<!\w)[bfr]?(['"]).*?(?:\1(?!\w)|$)""")
_FRAME = re.compile(r'File "[^"]*", line \d+, in ')
_WARNING = re.compile(r"(?<!\S)\S+:\d+: \w*Warning: ")

BANNER = re.compile(r"(?<!=)={3,}+ (.+?) ={3,}")
HEADING = re.compile(r"_+ (?!_ ).+ _+(?!\w)")
CAPTURED = re.compile(r"-+ Captured .* -+")
_LISTED = ("FAILURES", "ERRORS", "XFAILURES")  # the parts that list source and values
_REPORTS = (*_LISTED, "PASSES", "XPASSES", "short test summary info")
_TOTALS = re.compile(r"\d+ \w+.* in [\d.]+s")
_LISTING = re.compile(r">   |    (?:@|(?:async )?def |class )|\S+:\d+: in \S| *\w+ += ")
_REASON = re.compile(r"(?:(?>.*?::).*? )??(?:SKIPPED|XFAIL|XPASS) \(")
_CLOSED = re.compile(r"(?:[^()]|\([^()]*\))*+\)")
_REASON_END = re.compile(r"\)\s*(?:\[[ \d%/]+\])?\s*(?:\x1e|$)")
_EXCUSED = re.compile(
    r"(?:SKIPPED \[\d+\] \S+: |(?:SKIPPED|XFAIL|XPASS) \S+::|\[XPASS\(strict\)\] ).{0,300}"
)
_ASSERT = re.compile(r"(?:^E +|AssertionError: |^\S+:\d+: | - )assert |^assert ")
_UNEQUAL = re.compile(
    r"""AssertionError: (?!.* does not match ")(?:['"\[]|.*?(?: [!=]= | found in | differ: ))"""
)
_EXPECTED = re.compile(
    r"""(?:Expected regex|Regex): .*|DID NOT (?:RAISE|WARN).*|".*"(?= does not match ")"""
)
_DIFFERENCE = re.compile(r"""E |\s*[-+?] |  |['"]|First (?:diff|extra)| *(?:\x1e|$)""")

_UNITTEST = re.compile(r"(?P<failed>(?:FAIL|ERROR): )?\btest\w* \(\w+\.[\w.]+\)(?: [(\[].*[)\]])?")
_UNITTEST_SKIP = re.compile(r"""(?:^|(?<= \.\.\. ))skipped ['"].*""")

# Reads the line after one that started a quotation. None means that the quotation has ended.
Continuation = Callable[[str], str | None]


def without_ids(shape: str) -> str:
    """For what one line shows by itself: test ids, and the source in an escaped traceback."""
    for found in _ESCAPED_SOURCE.finditer(shape):
        shape = _blank(shape, *found.span(1))
    for found in _TEST_ID.finditer(shape):
        shape = _blank(shape, found.start(), _end_of_parameters(shape, found.end()))
    return shape


def _end_of_parameters(shape: str, start: int) -> int:
    """Parameters may hold brackets, and with `pytest -s` the test's own output follows them."""
    if not shape.startswith("[", start):
        return start
    enclosed = shape.count("[", 0, start) > shape.count("]", 0, start)  # as in a JSON list
    depth, lowest, end = 0, 1, None
    for bracket in _BRACKET.finditer(shape, start):
        depth += 1 if bracket[0] == "[" else -1
        if depth < lowest:
            lowest, end = depth, bracket.end()
            if enclosed:
                break
    if end is None and (closing := _LAST_BRACKET.search(shape, start)):
        return closing.end()
    return end or start


def runner_cues(shapes: bytes) -> Iterator[int]:
    """Where pytest or unittest may be speaking."""
    return (match.start() for cue in _RUNNER_CUES for match in re.finditer(cue, shapes))


def source_cues(shapes: bytes) -> Iterator[int]:
    """Where a traceback or a warning may go on with indented source lines."""
    return (match.start() for cue in _SOURCE_CUES for match in re.finditer(cue, shapes))


class Quotations:
    """For what only earlier lines can show. Give it each line with a cue, and all while `open`."""

    def __init__(self) -> None:
        self._report: str | None = None  # the part of a test runner's report that we are in
        self._margin = ""  # what a CI system or a launcher put before that report's lines
        self._captured = False  # in a test's own output
        self._native = False  # in a traceback that Python formatted, whose messages may be indented
        self._next: Continuation | None = None

    @property
    def open(self) -> bool:
        return bool(self._report or self._next)

    def blanked(self, line: bytes) -> bytes:
        """The line at the same length, with spaces for what it only quotes."""
        text = line.decode("latin-1").removesuffix("\r")
        follow, self._next = self._next, None
        if len(line) > _LONGEST:
            return line
        kept = follow(text) if follow else None
        return (self._read(text) if kept is None else kept).encode("latin-1").ljust(len(line))

    def _read(self, line: str) -> str:
        if not self._report and _INNER_BREAK.search(line):
            return _folded(line)
        if frame := _FRAME.search(line):
            self._expect_source(line[: frame.start()] + "  ")
        elif warning := _WARNING.search(line):
            margin = line[: warning.start()] + "  "
            # The next line is source or more of the message, so only its strings are blanked.
            self._next = lambda after: _without_strings(after) if _has(margin, after) else None
        elif banner := BANNER.search(line):
            self._enter(banner[1] if banner[1] in _REPORTS else None, line[: banner.start()])
        elif test := _UNITTEST.search(line):
            return self._unittest(line, test)
        elif reason := _REASON.match(line):
            return self._reason(line, reason.end(), lines_left=5)
        if self._report and _has(self._margin, line):
            at = len(self._margin)
            return line[:at] + self._in_report(line[at:])
        return _without(_UNITTEST_SKIP, _without(_EXCUSED, line))

    def _enter(self, report: str | None, margin: str) -> None:
        self._report, self._margin, self._captured, self._native = report, margin, False, False

    def _in_report(self, line: str) -> str:
        if _TOTALS.match(line) or line.startswith("Ran "):
            self._report = None
        elif HEADING.match(line):
            self._captured = self._native = False
            return _blank(line)
        elif CAPTURED.match(line) or line.startswith(("Stdout:", "Stderr:")):
            self._captured = True
        if self._captured:
            return line
        if self._report == "XFAILURES" and line.startswith("E "):  # the test was expected to raise
            return _blank(line)
        if not line.startswith("E ") and "Traceback (most recent call last)" in line:
            self._native = True
        if self._report in _LISTED and not self._native and _LISTING.match(line):
            self._expect_source(self._margin + "    ")
            return _blank(line)
        if comparison := _ASSERT.search(line) or _UNEQUAL.search(line):
            self._next = self._difference
            return _without_strings(line, comparison.start())
        return _without(_EXPECTED, _without(_EXCUSED, line))

    def _expect_source(self, indent: str) -> None:
        def source(line: str) -> str | None:
            if not _has(indent, line) or _FRAME.search(line):
                return None
            self._next = source
            return _blank(line)

        self._next = source

    def _difference(self, line: str) -> str | None:
        """How the two sides of a failed comparison differ."""
        if not _has(self._margin, line) or not _DIFFERENCE.match(line, len(self._margin)):
            return None
        if _LISTING.match(line, len(self._margin)) or "Traceback (most" in line:
            return None
        self._next = self._difference
        return line if "stderr=" in line else _blank(line)  # a child process's real output

    def _reason(self, line: str, start: int, lines_left: int) -> str:
        """Why a test is skipped or may fail. `pytest -vv` wraps it."""
        if closed := _CLOSED.match(line, start):
            return _blank(line, start, closed.end())
        if lines_left and not _REASON_END.search(line, start):
            self._next = lambda after: self._reason(after, 0, lines_left - 1)
        return _blank(line, start)

    def _unittest(self, line: str, test: re.Match[str]) -> str:
        """A test's name and parameters, then a line of its docstring, then ` ... ` and output."""
        if test["failed"] and line[test.end() :][:1] in ("", "\x1e"):
            self._enter("unittest", line[: test.start()])
            self._next = lambda after: None if _FRAME.search(after) else _blank(after)
            return _blank(line, test.start(), test.end())
        if " ... " not in line:
            self._next = lambda after: _result(after, 0) if " ... " in after else None
            return _blank(line, test.start(), test.end())
        return _result(line, test.start())


def _folded(line: str) -> str:
    """A test runner's whole output that a logger wrote as one line."""
    if not any(mark in line for mark in ("=== ", " ... ", "FAIL", "SKIPPED")):
        return line
    inner, parts = Quotations(), re.split("[\r\x1e]", line)
    return "\x1e".join(inner.blanked(part.encode("latin-1")).decode("latin-1") for part in parts)


def _result(line: str, start: int) -> str:
    return _blank(_without(_UNITTEST_SKIP, line), start, max(start, line.find(" ... ", start)))


def _has(margin: str, line: str) -> bool:
    """Whether the line starts with the margin, apart from the digits of a time stamp or a rank."""
    ours, theirs = (text.encode("latin-1") for text in (margin, line[: len(margin)]))
    return ours.translate(SHAPE) == theirs.translate(SHAPE)


def _without_strings(line: str, start: int = 0) -> str:
    return line[:start] + _without(_LITERAL, line[start:])


def _without(pattern: re.Pattern[str], line: str) -> str:
    return pattern.sub(lambda found: _blank(found[0]), line)


def _blank(line: str, start: int = 0, end: int | None = None) -> str:
    end = len(line) if end is None else end
    return line[:start] + " " * (end - start) + line[end:]
