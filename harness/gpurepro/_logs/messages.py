"""The statuses in a line of text, for programs and libraries that give nothing else.

A name outranks a sentence, and a sentence outranks a number, because numbers have been reused.
The rules read a line's shape (lower case, every digit 0), so lines that differ only in their time
stamps or thread numbers need reading only once.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from gpurepro._logs import phrases
from gpurepro._logs.escapes import unescaped
from gpurepro._model.statuses import LIBRARIES, Status, by_code, names

_UPPER = bytes(range(ord("A"), ord("Z") + 1))
_NOT_ASCII = bytes(range(128, 256))  # read one by one, some of these bytes would pass for letters
SHAPE = bytes.maketrans(
    _UPPER + b"123456789\t" + _NOT_ASCII, _UPPER.lower() + b"000000000 " + b"~" * 128
)
REACH = 300  # how far apart the parts of one message may be


@dataclass(frozen=True)
class Mention:
    """With no `status`, the span holds a number that only the real line can give."""

    library: str
    start: int
    end: int
    status: Status | None = None

    def read(self, line: bytes) -> Status | None:
        number = line[self.start : self.end]
        return self.status or phrases.by_printed_number(self.library, int(number))


_LIBRARY = "cublas|cudnn|cufft|curand|cusolver|cusparse|nccl|nvrtc|cuda"
DRIVER_CALL = (
    r"cu(?:init|mem|ctx|module|launch|link|stream|event|device|func|graph|library)\w{0,60}"
)
_FAILED = r"(?:error|err|fail|failed|failure|assert|exception|returned)\b"

_NAME = re.compile(r"cu(?:da_?error|fft_|[a-z]{3,6}_status_)\w+|nccl\w+|nvrtc_error_\w+")
# Source code and advice name a status without reporting one.
_QUOTED = re.compile(
    r"(?:[=!]= ?<?|\bcase |\breturn |#define |search for [`'\"])(?:\w+(?:\.|::))*$"
)
# A statement ends at its own bracket or colon, since a logger may put the error on the same line.
_STRING = r""""[^"]*"|'[^']*'"""
_SOURCE = re.compile(
    rf"""\b(?:(?:raise [\w.]+|pytest\.raises)\((?:{_STRING}|\([^()]*\)|(?!\w*error: )[^)])*+"""
    rf"""|if (?=['"])(?:{_STRING}|[^:])*+)"""
)
MESSAGE = re.compile(r"[^\r\x1e]+")  # a progress bar's return or an escaped break ends one
_BARE_COLOUR = re.compile(r"\[[0;]+m")  # some log stores drop the escape character
_SETTING = re.compile(r"""['"]? ?[=:] ?['"]?0""")  # ncclTimeout is also a name for an option
_AMD = re.compile(r"(?:hip(?: ?error| runtime| out of)|rocm error|\[hip\]).{0,150}")
_SPEAKER = re.compile(
    rf"""
    (?P<library>{_LIBRARY})(?=
        \w{{0,60}}(?:\(\))?(?:[ _](?:\w+[ ]){{0,3}}?)?{_FAILED}  # CUDA error, cudaMalloc failed
        | \][: ] | :[ ] | [ ](?:runtime|driver)[ ]\( | [ ]warn\b | (?:success|error_t[ ]0+)\b
        | [a-z]{{3}}\w{{0,60}}[(:'"]                            # cudaMemcpy(...): invalid argument
        | [ ](?=out[ ]of[ ]mem|internal|unknown[ ]error|has[ ]not|execution|allocation|invalid)
    )
    | {DRIVER_CALL} | gpu[ ]?(?:assert|error|api[ ]call) | runtime[ ]api[ ]error
    | \.cuh?[:(][ ]?0+\)?[ ]?:(?=[ ](?:out[ ]of|invalid|init|misaligned|unknown))
    | kernel[ ](?:launch|execution)[ ](?:failed|failure|error)
    """,
    re.VERBOSE,
)
_NUMBER = re.compile(
    rf"""
    (?:
        (?P<library>{_LIBRARY})(?:
            \w{{0,60}}(?:\(\))?[ ]?(?:(?:runtime|driver|api|call|kernel|launch)[ ])*
            (?:error|failure|failed|returned)
            (?:[ ](?:in|at)[ ]\S{{1,200}}?(?=:[ ]|,?[ ](?:code|error|status)))?
            (?:[ :,]+(?:with|error|code|status|number))*[ :=(\[\#]+
            | (?:_status_|_)?success[ ]?\((?=0+[ ]vs)        # Check failed: e == cudaSuccess (2 vs
            | check[ ]fail[ ].{{0,200}}?error=
            | apierror:[ ]\[ | error_t[ ](?=0+[ ]:)
        )
        | {DRIVER_CALL}(?:\(\))?[ ](?:failed|returned)(?:[ :,]+(?:with|error|code|status))*[ :=(]+
    )
    (?P<number>0{{1,4}})(?![\w%/-]|[.:,]0|[ ](?:times|of|errors|tests|bytes|devices?|gpus?)\b)
    """,
    re.VERBOSE,
)
_DRIVER_WORDS = re.compile(rf"{DRIVER_CALL} failed: ([a-z]+(?: [a-z]+)*)")
_DEVICE_ASSERT = re.compile(r"block: \[[0,]+\], thread: \[[0,]+\],? assertion")
# Reference BLAS words it alike, but pads its upper-case routine names: `DGEMM  parameter`.
_BAD_PARAMETER = re.compile(r"on entry to (\w+)(?:\(\))? +parameter number +0+ .{0,40}illegal")
_LAPACK = re.compile(r"[sdcz](?:la|or|un)\w+|[sdcz](?:ge|sy|he|po)(?!m[mv]|r\b|rk)\w{2,4}")


def mentions(shape: str) -> list[Mention]:
    """What a line reports, from left to right."""
    return [
        replace(mention, start=part.start() + mention.start, end=part.start() + mention.end)
        for part in MESSAGE.finditer(shape)
        for mention in _in_message(part[0])
    ]


@lru_cache(maxsize=1024)  # escaped tracebacks share most of their lines
def _in_message(shape: str) -> list[Mention]:
    shape = without_quoted(shape)
    found = list(_names(shape))
    for weaker in (_forms, _sentences, _numbers):
        found += [
            mention
            for mention in weaker(shape)
            if not any(_repeats(mention, other, weaker is _numbers) for other in found)
        ]
    return sorted(found, key=lambda mention: mention.start)


def without_quoted(message: str) -> str:
    """With spaces for source code that raises or tests for an error, and for AMD's errors."""
    for pattern in (_BARE_COLOUR, _SOURCE, _AMD):
        message = pattern.sub(_blank, message)
    return message


def status_in(text: str) -> Status | None:
    """The first status in an exception's text."""
    for line in unescaped(text.encode(errors="replace")).splitlines():
        for mention in mentions(line.translate(SHAPE).decode("latin-1")):
            status = mention.read(line)
            if status and status is not phrases.COLLECTIVE_TIMEOUT:
                return status
    return None


def _blank(match: re.Match[str]) -> str:
    """No further than one message can reach, in case a quote or a bracket is never closed."""
    return " " * len(match[0][:REACH]) + match[0][REACH:]


def _repeats(weak: Mention, strong: Mention, any_library: bool) -> bool:
    """Whether the weaker mention is only another part of the stronger one's message."""
    if weak.start < strong.end and strong.start < weak.end:
        return True
    near = weak.start - REACH < strong.end and strong.start < weak.end + REACH
    return near and (weak.library == strong.library or (any_library and bool(strong.status)))


@cache
def lower_names() -> dict[str, Status]:
    table = {n: by_code(lib, code) for lib in LIBRARIES for n, code in names(lib).items()}
    for name in names("nccl"):  # CuPy writes NCCL_ERROR_INVALID_USAGE
        table["NCCL_ERROR" + re.sub("(?=[A-Z])", "_", name[4:])] = table[name]
    return {name.lower(): status for name, status in table.items()}


def _names(shape: str) -> Iterator[Mention]:
    for match in _NAME.finditer(shape):
        status = lower_names().get(match[0])
        before = shape[max(0, match.start() - 60) : match.start()]
        inside_word = re.search(r"(?<![\\`])[a-z_]$", before)  # `n is PowerShell's line break
        if match[0] == "nccltimeout" and _SETTING.match(shape, match.end()):
            continue
        if status and not inside_word and not _QUOTED.search(before):
            yield Mention(status.library, *match.span(), status)


def _forms(shape: str) -> Iterator[Mention]:
    """Messages that mean a status without using its words."""
    for match in _DEVICE_ASSERT.finditer(shape):
        yield Mention("cuda", *match.span(), by_code("cuda", 710))
    for match in _BAD_PARAMETER.finditer(shape):
        if match[1].startswith("cusparse"):
            yield Mention("cusparse", *match.span(), by_code("cusparse", 3))
        elif not _LAPACK.fullmatch(match[1]):
            yield Mention("cublas", *match.span(), by_code("cublas", 7))
    for match in re.finditer("watchdog caught collective operation timeout", shape):
        yield Mention("nccl", *match.span(), phrases.COLLECTIVE_TIMEOUT)
    for match in _DRIVER_WORDS.finditer(shape):
        if status := phrases.driver_words().get(match[1]):
            yield Mention("cuda", *match.span(1), status)


@cache
def _sentence_pattern() -> re.Pattern[str]:
    """Grouped by first letters, which makes the search several times faster than a flat list."""
    groups: dict[str, list[str]] = {}
    for text in sorted(phrases.sentences(), key=len, reverse=True):
        groups.setdefault(text[:2], []).append(re.escape(text[2:]))
    body = "|".join(f"{re.escape(start)}(?:{'|'.join(rest)})" for start, rest in groups.items())
    return re.compile(rf"\b(?:{body})(?!\w)")


def _sentences(shape: str) -> Iterator[Mention]:
    for match in _sentence_pattern().finditer(shape):
        choices = phrases.sentences()[match[0]]
        speakers = _SPEAKER.finditer(shape, max(0, match.start() - REACH), match.end())
        said_by = [s["library"] or "cuda" for s in speakers if s.start() < match.start()]
        if phrases.needs_no_speaker(match[0]):
            said_by[:0] = [status.library for status in choices]
        elif "cuda" in said_by and len(match[0]) > 24:  # llama.cpp calls cuBLAS's errors CUDA's
            said_by.insert(0, "cublas")
        nearest = (c for library in reversed(said_by) for c in choices if c.library == library)
        if status := next(nearest, None):
            yield Mention(status.library, *match.span(), status)


def _numbers(shape: str) -> Iterator[Mention]:
    for match in _NUMBER.finditer(shape):
        yield Mention(match["library"] or "cuda", *match.span("number"))
