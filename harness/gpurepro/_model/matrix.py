"""From axes to cells, and the names of cells."""

import contextlib
import hashlib
import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gpurepro._model import secrets
from gpurepro._model.cell import Cell
from gpurepro._model.checks import MAX_GPUS, MAX_POINTS, MAX_PROCESSES, MAX_RANKS, Threads, whole
from gpurepro._model.point import Point
from gpurepro._model.problems import BadInput

_MAX_SHOWN = 1000  # characters of a value, in a plan


@dataclass(frozen=True)
class Axes:
    gpus: Sequence[int] = (1,)
    threads: Sequence[Threads] = (1,)
    processes: Sequence[int] = (1,)
    params: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    env: Mapping[str, Sequence[Any]] = field(default_factory=dict)

    def replaced(
        self,
        gpus: Sequence[int] | None,
        threads: Sequence[Threads] | None,
        processes: Sequence[int] | None,
    ) -> "Axes":
        """Apply the command line. A split such as 4+3 must then fit the processes asked for."""
        if processes and not threads:
            fitting = [t for t in self.threads if isinstance(t, int) or len(t) in processes]
            threads = fitting or [max(t) for t in self.threads if not isinstance(t, int)]
        return replace(
            self,
            gpus=gpus or self.gpus,
            threads=threads or self.threads,
            processes=processes or self.processes,
        )


def _cells(axes: Axes) -> list[Cell]:
    """Refuses a matrix over the limits before building it."""
    others = [*axes.params.values(), *axes.env.values()]
    layouts = _layouts(axes)
    gpus = list(dict.fromkeys(whole("gpus", count, 0, MAX_GPUS) for count in axes.gpus))
    size = len(gpus) * len(layouts) * math.prod(map(len, others))
    if size > MAX_POINTS:
        raise BadInput(f"a matrix of {size:,} cells is over the limit of {MAX_POINTS:,}")
    cells = []
    for count, layout, *values in itertools.product(gpus, layouts, *others):
        params = dict(zip(axes.params, values, strict=False))
        settings = map(_setting, values[len(params) :])
        cells.append(
            Cell("plain", count, layout, params, dict(zip(axes.env, settings, strict=True)))
        )
    return cells


def _layouts(axes: Axes) -> list[tuple[int, ...]]:
    counts = {whole("processes", count, 1, MAX_PROCESSES): None for count in axes.processes}
    layouts: dict[tuple[int, ...], None] = {}
    for threads in axes.threads:
        if isinstance(threads, tuple | list):
            whole("processes", len(threads), 1, MAX_PROCESSES)
            layouts[tuple(whole("threads", each, 1, MAX_RANKS) for each in threads)] = None
        else:
            layouts.update({(whole("threads", threads, 1, MAX_RANKS),) * n: None for n in counts})
    for layout in layouts:
        whole("ranks (threads x processes)", sum(layout), 1, MAX_RANKS)
    return list(layouts)


def labels(values: Sequence[Any], axis_name: str = "") -> list[str]:
    """Distinct names for an axis's values, the same on every machine, that `-k` accepts.

    A value with a secret is named by its position, since a digest would let a guess be checked.
    """
    texts = [_text(value, position) for position, value in enumerate(values)]
    short = [re.sub(r"[^A-Za-z0-9_.+-]", "_", text[:40]) or "empty" for text in texts]
    clashes = Counter(short)
    named = [
        name if clashes[name] == 1 else f"{name}_{_digest(f'{type(value)}{text}')}"
        for name, value, text in zip(short, values, texts, strict=True)
    ]
    if len(taken := set(named)) < len(named):
        twice = named.index(Counter(named).most_common(1)[0][0])
        raise BadInput(f"an axis has the same value twice: {describe(values[twice], axis_name)!r}")
    for position, text in enumerate(texts):
        if secrets.spans(text, axis_name):
            named[position] = f"hidden{position + 1}"
            while named[position] in taken:
                named[position] += "_"
    return named


def describe(value: Any, axis_name: str = "", mark: str = secrets.HIDDEN) -> str:
    """A value as a plan shows it: without its secrets, and cut short if it is long."""
    text = secrets.hidden(_text(value, 0), axis_name, mark)
    if len(text) <= _MAX_SHOWN:
        return text
    return f"{text[:40]}... ({len(text):,} characters, digest {_digest(text, 16)})"


class Descriptions:
    """A matrix's params and env values, each described once for all the cells that have it."""

    def __init__(self, axes: Axes) -> None:
        self._axes = axes  # which keeps the values alive, and so their ids valid
        self._params: dict[tuple[str, int], str] = {}
        self._env: dict[tuple[str, str], str] = {}
        self.secrets: set[str] = set()
        for name, values in axes.params.items():
            for value, text in self._describe_axis(name, values):
                self._params[name, id(value)] = text
        for name, values in axes.env.items():
            for value, text in self._describe_axis(name, list(map(_setting, values))):
                self._env[name, value] = text

    def _describe_axis(self, name: str, values: Sequence[Any]) -> Iterator[tuple[Any, str]]:
        for number, value in enumerate(values, 1):
            self.secrets.update(secrets_in(value, name))
            mark = f"(hidden {number})" if len(values) > 1 else secrets.HIDDEN
            yield value, describe(value, name, mark)

    def params(self, cell: Cell) -> dict[str, str]:
        return {name: self._params[name, id(value)] for name, value in cell.params.items()}

    def env(self, cell: Cell) -> dict[str, str | None]:
        return {name: value and self._env[name, value] for name, value in cell.env.items()}


def secrets_in(value: Any, name: str) -> list[str]:
    return secrets.found_in(_text(value, 0), name)


def _text(value: Any, position: int) -> str:
    """A value as text that does not vary from run to run, as an object's address would."""
    text = getattr(value, "__name__", None)
    if not isinstance(text, str):
        text = str(value)
    if re.search(r" at 0x[0-9a-f]+", text) or isinstance(value, set | frozenset):
        return f"{type(value).__name__}{position}"
    return text


def _digest(text: str, length: int = 6) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:length]


def points(axes: Axes) -> list[Point]:
    """Every combination, as plain points."""
    endings = itertools.product(*_endings(axes).values())
    return [
        Point(**vars(cell), labels="".join(ending))
        for cell, ending in zip(_cells(axes), itertools.cycle(endings))
    ]


def along(axes: Axes, point: Point, kind: str, name: str) -> list[Point]:
    """`point` at each value of one axis. `kind` is params or env."""
    values = {("params", k): list(each) for k, each in axes.params.items()}
    values |= {("env", k): [_setting(v) for v in each] for k, each in axes.env.items()}
    endings, own = _endings(axes), {}
    for (part, key), each in values.items():
        value = getattr(point, part)[key]
        # Parameters may be arrays, or 1 beside 1.0, so they are not compared with ==.
        same = [v == value if part == "env" else v is value for v in each]
        own[part, key] = endings[part, key][same.index(True)]
    moved = []
    for value, ending in zip(values[kind, name], endings[kind, name], strict=True):
        new = "".join((own | {(kind, name): ending}).values())
        changed: dict[str, Any] = {kind: {**getattr(point, kind), name: value}}
        changed["labels"] = point.labels.replace("".join(own.values()), new, 1)
        moved.append(replace(point, **changed))
    return moved


def number_in(value: Any) -> float | None:
    """The finite number that a value is or spells, if any."""
    for parse in (int, float):
        with contextlib.suppress(ValueError):
            number: float = parse(str(value))
            return number if abs(number) < math.inf else None
    return None


def _setting(value: Any) -> str | None:
    return None if value is None else str(value)


def _endings(axes: Axes) -> dict[tuple[str, str], list[str]]:
    """What each value of each axis adds to an id."""
    env = {k: ["unset" if v is None else str(v) for v in values] for k, values in axes.env.items()}
    return {
        (kind, name): [f"-{name}.{label}" for label in labels(values, name)]
        for kind, each in (("params", axes.params), ("env", env))
        for name, values in each.items()
    }
