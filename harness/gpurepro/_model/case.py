"""The `@case` decorator: what it accepts, and the cells that follow from it."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar, overload

from gpurepro._model.cell import Cell
from gpurepro._model.checks import MAX_TRIALS, Threads, axis, seconds, whole
from gpurepro._model.declared import Origin, declare
from gpurepro._model.expected import Expectation, Expected, Pattern
from gpurepro._model.leaks import LeakCheck, leak_check_from
from gpurepro._model.matrix import Axes, points
from gpurepro._model.point import Point
from gpurepro._model.problems import BadInput

DEFAULT_TIMEOUT = 60.0

Body = TypeVar("Body", bound=Callable[..., Any])
FaultOf = Expected | Callable[[Cell], Expected | None] | None


@dataclass(frozen=True)
class Case:
    source: str | None
    fix: str | None
    axes: Axes
    where: Callable[[Cell], object] | None
    faulty: FaultOf
    known: FaultOf
    intermittent: bool | Callable[[Cell], object]
    affected: Mapping[str, str]
    requires: tuple[str, ...]
    timeout: float | Callable[[Cell], float]
    trials: int | Callable[[Cell], int]
    shared: bool
    exclusive: bool
    reusable: bool
    context: bool
    leak_check: LeakCheck | None
    instruments: Mapping[str, Any]  # that are part of it
    origin: Origin = ("", 0)


@dataclass(frozen=True)
class Terms:
    """All that a case says about one point of its matrix."""

    point: Point
    expectation: Expectation
    trials: int
    timeout: float
    leak_check: LeakCheck | None


@overload
def case(body: Body, /) -> Body: ...
@overload
def case(
    *,
    source: str | None = ...,
    fix: str | None = ...,
    gpus: Sequence[int] = ...,
    threads: Sequence[Threads] = ...,
    processes: Sequence[int] = ...,
    params: Mapping[str, Sequence[Any]] | None = ...,
    env: Mapping[str, Sequence[Any]] | None = ...,
    where: Callable[[Cell], object] | None = ...,
    faulty: FaultOf = ...,
    known: FaultOf = ...,
    intermittent: bool | Callable[[Cell], object] = ...,
    affected: Mapping[str, str] | None = ...,
    requires: Sequence[str] = ...,
    timeout: float | Callable[[Cell], float] = ...,
    trials: int | Callable[[Cell], int] = ...,
    shared: bool = ...,
    exclusive: bool = ...,
    reusable: bool = ...,
    context: bool = ...,
    leak_check: bool | Mapping[str, int] | tuple[int, int] | None = ...,
    shake: bool = ...,
    guard: bool = ...,
) -> Callable[[Body], Body]: ...
def case(body: Any = None, /, **arguments: Any) -> Any:
    """Run a test function in every rank of every cell of a matrix, in child processes."""

    def mark(function: Body) -> Body:
        __tracebackhide__ = True
        try:
            spec = _case_from(arguments)
            _check_signature(function, spec)
        except BadInput as problem:
            raise BadInput(f"{getattr(function, '__name__', function)}: {problem}") from None
        spec = replace(spec, origin=declare(function.__qualname__))
        function.__gpurepro_case__ = spec  # type: ignore[attr-defined]
        return function

    return mark if body is None else mark(body)


_INSTRUMENTS = ("shake", "guard")
_DEFAULTS: dict[str, Any] = {
    **dict.fromkeys(["source", "fix", "params", "env", "where", "faulty", "known", "affected"]),
    **dict.fromkeys(["gpus", "threads", "processes"], (1,)),
    **dict.fromkeys(["intermittent", "shared", "exclusive", "reusable", "leak_check"], False),
    **dict.fromkeys(_INSTRUMENTS, False),
    "requires": (),
    "context": True,
    "timeout": DEFAULT_TIMEOUT,
    "trials": 1,
}


def _case_from(arguments: dict[str, Any]) -> Case:
    if unknown := sorted(arguments.keys() - _DEFAULTS.keys()):
        raise BadInput(f"unknown argument {unknown[0]!r}; @case takes {', '.join(_DEFAULTS)}")
    given = _DEFAULTS | arguments
    if given["faulty"] is not None and given["known"] is not None:
        raise BadInput("known= is for a plain case, and cannot be combined with faulty=")
    for name in ("intermittent", "affected"):
        if given[name] and given["faulty"] is None and given["known"] is None:
            raise BadInput(f"{name}= needs a fault to describe: add faulty= or known=")
    for name in ("source", "fix"):
        if not isinstance(given[name], str | None):
            raise BadInput(f"{name} must be a string, not {given[name]!r}")
    if given["where"] is not None and not callable(given["where"]):
        raise BadInput(f"where must be a function of the cell, not {given['where']!r}")
    for name in ("shared", "exclusive", "reusable", "context", *_INSTRUMENTS):
        if not isinstance(given[name], bool):
            raise BadInput(f"{name} must be True or False, not {given[name]!r}")
    affected = given.pop("affected") or {}
    if not isinstance(affected, Mapping):
        raise BadInput(f"affected must be like {{'cupy': '<15'}}, not {affected!r}")
    counts = {name: axis(name, given.pop(name)) for name in ("gpus", "threads", "processes")}
    others = {name: named_axes(name, given.pop(name)) for name in ("params", "env")}
    given["instruments"] = {name: True for name in _INSTRUMENTS if given.pop(name)}
    given["requires"] = _packages(given["requires"])
    given["leak_check"] = leak_check_from(given["leak_check"])
    return Case(axes=Axes(**counts, **others), affected=affected, **given)  # type: ignore[arg-type]


def _packages(given: Any) -> tuple[str, ...]:
    is_list = isinstance(given, list | tuple)
    if not is_list or not all(isinstance(n, str) and re.fullmatch(r"\w[\w.-]*", n) for n in given):
        raise BadInput(f"requires must name packages, as in ['torch'], and no versions: {given!r}")
    return tuple(given)


def named_axes(kind: str, axes: Any) -> dict[str, tuple[Any, ...]]:
    if not isinstance(axes, Mapping | None):
        raise BadInput(f"{kind} must map each name to a list of values, not {axes!r}")
    for name in axes or {}:
        if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z_][\w.]*", name):
            raise BadInput(f"{kind} name {name!r} must be made of letters, digits and _")
    if kind == "env" and "CUDA_VISIBLE_DEVICES" in (axes or {}):
        raise BadInput("gpurepro sets CUDA_VISIBLE_DEVICES for each cell; vary gpus instead")
    return {name: axis(f"{kind} {name!r}", values) for name, values in (axes or {}).items()}


def _check_signature(function: Any, spec: Case) -> None:
    if not inspect.isfunction(function):
        raise BadInput("@case decorates a function, and takes only keyword arguments")
    lazy = (inspect.iscoroutinefunction, inspect.isgeneratorfunction, inspect.isasyncgenfunction)
    if any(is_lazy(function) for is_lazy in lazy):
        raise BadInput("calling an async function or a generator would not run its body")
    parameters = inspect.signature(function).parameters
    if "rank" not in parameters:
        raise BadInput("the body must take `rank`")
    if spec.faulty is not None and "fixed" not in parameters:
        raise BadInput("with faulty=, the body must take `fixed`")
    if spec.faulty is None and "fixed" in parameters:
        raise BadInput("the body takes `fixed`, but the case has no faulty=")
    for name in parameters.keys() & {"rank", "fixed"}:
        if parameters[name].default is not inspect.Parameter.empty:
            raise BadInput(f"`{name}` cannot have a default value")


def cells_of(spec: Case, axes: Axes) -> list[Terms]:
    """Each faulty cell comes just before its fixed twin."""
    variant = "plain" if spec.faulty is None else "faulty"
    found = (terms_at(spec, replace(point, variant=variant)) for point in points(axes))
    chosen = list(filter(None, found))
    leak_check = spec.leak_check
    if any(p.outcome == "leak" for terms in chosen for p in terms.expectation.patterns):
        leak_check = leak_check or LeakCheck()
    if leak_check and not spec.context:
        raise BadInput("a leak check measures the primary context, so it needs context=True")
    if leak_check and not all(terms.point.gpus for terms in chosen):
        raise BadInput("a leak check measures device memory, so it cannot run with gpus=0")
    cells = []
    for terms in chosen:
        cells.append(replace(terms, leak_check=leak_check))
        cells += [_fixed_twin(cells[-1])] if variant == "faulty" else []
    return cells


def terms_at(spec: Case, point: Point) -> Terms | None:
    """None where `where=` excludes the point. A fixed point has the limits of its faulty twin."""
    if point.variant == "fixed":
        twin = terms_at(spec, replace(point, variant="faulty"))
        return _fixed_twin(twin) if twin else None
    cell = point.cell
    if spec.where is not None and not _ask("where", spec.where, cell):
        return None
    expectation = _expectation(spec, cell)
    trials = whole("trials", _ask("trials", spec.trials, cell), 1, MAX_TRIALS)
    timeout = seconds("timeout", _ask("timeout", spec.timeout, cell))
    return Terms(point, expectation, trials, timeout, spec.leak_check)


def _fixed_twin(faulty: Terms) -> Terms:
    return replace(faulty, point=replace(faulty.point, variant="fixed"), expectation=Expectation())


def _expectation(spec: Case, cell: Cell) -> Expectation:
    name, given = ("known", spec.known) if spec.faulty is None else ("faulty", spec.faulty)
    if isinstance(given, type):
        raise BadInput(f"{name}={given.__name__} is a class; give a fault, such as Hang()")
    fault = _ask(name, given, cell)
    if not isinstance(fault, Expected | None):
        raise BadInput(f"{name} must be a fault, such as CudaError(700), or None; not {fault!r}")
    patterns: tuple[Pattern, ...] = fault._patterns if fault else ()
    intermittent = bool(patterns and _ask("intermittent", spec.intermittent, cell))
    return Expectation(patterns, intermittent, known=bool(patterns) and name == "known")


def _ask(name: str, value: Any, cell: Cell) -> Any:
    """Some arguments are either a value or a function of the cell."""
    try:
        return value(cell) if callable(value) else value
    except BadInput:
        raise
    except Exception as error:
        raise BadInput(f"{name}= raised {error!r} for {cell}") from error
