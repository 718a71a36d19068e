"""The wordings that only `explain` reads, from the TOML files in this folder.

They never decide a trial, because a healthy program may print many of them. Each `[[rule]]` has:

    library     whose error it is; left out where `<lib>` in the pattern says
    code, name  which error; a status needs only its code, and `<n>` in the pattern gives one
    lines       patterns, in which case and the values of digits do not matter
    needs       words of which the message must also have one
    unless      words that it must not have
    nature      its part in a job's death, where that is not the usual one (see `events.Nature`)
    overrides   true if it outranks a status that the same message names
    advice      what to try next, in place of the usual advice for that error

In a pattern, `{a|b}` is either text, `*` is up to 200 characters, and `#` is any number. `<lib>` is
a GPU library's name, `<call>` one of its functions, and `<n>` the error's number with any
punctuation before it. The first rule that matches a message wins.
"""

import itertools
import re
import signal
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import resources
from typing import Any

from gpurepro._logs import messages, phrases
from gpurepro._logs.findings import Kind
from gpurepro._model.statuses import LIBRARIES, by_code

_FILES = "kernel_log nvml memory installation kernels numbers nccl endings loose"
_ALIASES = {"cudart": "cuda", "nvcuda": "cuda", "nvidia-ml": "nvml", "nvinfer": "tensorrt"}
_NAMES = (*_ALIASES, *LIBRARIES, "nvjitlink", "nvvm", "cupti", "cutensor", "nvshmem", "cufile")
_LIBRARY_CALL = rf"(?P<lib>{'|'.join(LIBRARIES)})[a-z]{{3}}\w*"
_PARTS = {
    "*": ".{0,200}?",
    "#": "0+",
    "<lib>": f"(?P<lib>{'|'.join(_NAMES)})",
    "<call>": rf"(?<![\w/.-])(?:{_LIBRARY_CALL}|{messages.DRIVER_CALL})",
    "<n>": r"""[ :=(\[#'"]*(?P<n>0{1,4})(?![\w%/-]|[.:,]0)""",
}
_PART = re.compile(f"({'|'.join(map(re.escape, _PARTS))})")


@dataclass(frozen=True, eq=False)
class Rule:
    lines: Sequence[str]
    library: str | None = None
    code: int | None = None
    name: str | None = None
    needs: Sequence[str] = ()
    unless: Sequence[str] = ()
    nature: str | None = None
    overrides: bool = False
    advice: str | None = None


@dataclass(frozen=True)
class Match:
    """With no `kind`, the span holds a number that only the real line can give."""

    rule: Rule
    library: str
    start: int
    end: int
    kind: Kind | None


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads(resources.files(__name__).joinpath(f"{name}.toml").read_text("utf-8"))


@cache
def rules() -> list[Rule]:
    return [Rule(**entry) for name in _FILES.split() for entry in table(name)["rule"]]


@cache
def _patterns() -> list[tuple[str, str, Rule]]:
    """Each with its longest plain text, which is far quicker to search for."""
    every = ((each, rule) for rule in rules() for line in rule.lines for each in _expanded(line))
    return [(max(_PART.split(each)[::2], key=len), each, rule) for each, rule in every]


def cue_words() -> set[str]:
    return {word for word, _, _ in _patterns()}


def matches(shape: str, taken: Sequence[int]) -> Iterator[Match]:
    """At most one for each message. `taken` has the places where statuses were found."""
    for part in messages.MESSAGE.finditer(shape):
        free = not any(part.start() <= at < part.end() for at in taken)
        if found := _first_rule(part[0], free):
            rule, match = found
            library = rule.library or match.groupdict().get("lib") or "cuda"
            library = _ALIASES.get(library, library)
            numbered = "n" in match.groupdict()
            start, end = (part.start() + at for at in match.span("n" if numbered else 0))
            yield Match(rule, library, start, end, None if numbered else _kind(rule, library))


@lru_cache(maxsize=1024)
def _first_rule(message: str, free: bool) -> tuple[Rule, re.Match[str]] | None:
    said = messages.without_quoted(message)
    for word, pattern, rule in _patterns():
        if (free or rule.overrides) and word in said and (match := _compiled(pattern).search(said)):
            near = message[max(0, match.start() - messages.REACH) : match.end() + messages.REACH]
            if (not rule.needs or says(near, rule.needs)) and not says(near, rule.unless):
                return rule, match
    return None


def says(shape: str, patterns: Sequence[str]) -> bool:
    return bool(patterns and _any_of(*patterns).search(shape))


def without_harmless(shape: str) -> str:
    """Blanks the messages that name a status although nothing failed. Trials use this too."""
    return _any_of(*table("survived")["harmless"]).sub(lambda found: " " * len(found[0]), shape)


@lru_cache(maxsize=1024)
def numbered(library: str, number: int) -> Kind | None:
    """The error that a log means by a bare number."""
    if library == "signal":
        names = {each.value: each.name for each in signal.Signals}
        return Kind(library, number, names[number]) if number in names else None
    if library == "process":  # a shell adds 128 to a signal's number
        killed = numbered("signal", number - 128)
        return killed or (Kind(library, number, "exit status") if number else None)
    if library in LIBRARIES:
        status = phrases.by_printed_number(library, number)
        return Kind(library, status.code, status.name) if status else None
    known = (rule for rule in rules() if (rule.library, rule.code) == (library, number))
    return next((Kind(library, number, rule.name) for rule in known if rule.name), None)


def _kind(rule: Rule, library: str) -> Kind | None:
    if rule.name:
        return Kind(library, rule.code, rule.name)
    assert rule.code, rule
    if library in LIBRARIES:
        return Kind(library, rule.code, by_code(library, rule.code).name)
    return numbered(library, rule.code)


def _expanded(pattern: str) -> Iterator[str]:
    shape = pattern.encode().translate(messages.SHAPE).decode()
    choices = (part.split("|") for part in re.split("[{}]", shape))
    return map("".join, itertools.product(*choices))


def _expression(pattern: str) -> str:
    return "".join(_PARTS.get(part) or re.escape(part) for part in _PART.split(pattern))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(_expression(pattern))


@cache
def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(_expression(each) for p in patterns for each in _expanded(p)))
