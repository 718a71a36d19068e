"""A command's --env and --param axes, from their text and back."""

import re
from collections.abc import Iterator, Mapping, Sequence

from gpurepro._model import secrets
from gpurepro._model.case import named_axes
from gpurepro._model.checks import MAX_POINTS
from gpurepro._model.problems import BadInput

UNSET = "unset"
BUILT_IN = ("gpus", "threads", "rank")


def env_axes(given: Sequence[str]) -> Mapping[str, Sequence[str | None]]:
    lists = _lists("--env", given).items()
    return named_axes("env", {name: [None if v == UNSET else v for v in vs] for name, vs in lists})


def param_axes(given: Sequence[str], argv: Sequence[str]) -> Mapping[str, Sequence[str]]:
    axes = {}
    for name, listed in _lists("--param", given).items():
        if name in BUILT_IN:
            raise BadInput(f"{{{name}}} is filled in already; give --param another name")
        if not any(f"{{{name}}}" in word for word in argv):  # its cells would all run alike
            raise BadInput(f"--param {name} changes nothing, as the command has no {{{name}}}")
        axes[name] = [value for text in listed for value in _expanded(name, text)]
    return named_axes("params", axes)


def spelled(value: str | None) -> str:
    """What gives this one value again."""
    return UNSET if value is None else value.replace(",", "\\,")


def _lists(flag: str, given: Sequence[str]) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for text in given:
        name, equals, values = text.partition("=")
        if not equals or name in lists:
            shown = secrets.hidden(text)
            raise BadInput(f"{flag} takes NAME=a,b once for each name, not {shown!r}")
        lists[name] = [part.replace("\\,", ",") for part in re.split(r"(?<!\\),", values)]
    return lists


def _expanded(name: str, text: str) -> Iterator[str]:
    """A range has both its ends, and keeps the width of a start such as 007."""
    if not (ends := re.fullmatch(r"(-?[0-9]{1,30})\.\.(-?[0-9]{1,30})", text)):
        if re.fullmatch(r"-?[\d.]*\d\s*\.\.[\d.\s-]*", text):
            raise BadInput(
                f"--param {name}: a range is two whole numbers, as in 0..9, not {text!r}"
            )
        yield text
        return
    first, last = int(ends[1]), int(ends[2])
    if not 0 <= last - first < MAX_POINTS:
        raise BadInput(f"--param {name}: {text} must count up, over at most {MAX_POINTS:,} values")
    width = len(ends[1]) if ends[1].startswith("0") else 0
    yield from (str(number).zfill(width) for number in range(first, last + 1))
