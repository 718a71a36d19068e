"""Reading set-up code for what cannot be watched: a teardown's checks, and a conftest's patches."""

import ast
import contextlib
import inspect
import io
import os
import pickle
import re
import sys
import textwrap
from collections.abc import Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from types import CodeType, FunctionType, GeneratorType, ModuleType
from typing import Any, NamedTuple

import pytest

from gpurepro._execution.worker.fixture_changes import MISSING, SELF, Place, get
from gpurepro._model.problems import BadInput
from gpurepro._plugin.snapshot import is_atom, is_in_project

_CHECKS = re.compile(r"^_*(assert|check|verify|validate|expect|fail)")
_CAPTURES = {
    pytest.LogCaptureFixture: "the log records",
    pytest.CaptureFixture: "the output",
    pytest.WarningsRecorder: "the warnings",
}
_MEMORY_READERS = {"memory_allocated", "max_memory_allocated", "memory_reserved", "used_bytes"}
_GPU_MEMORY = object()  # stands for what one of those returns
_MAX_CALL_DEPTH = 2
_XUNIT = ("teardown_method", "teardown_class", "teardown_function", "teardown_module")


class _Code(NamedTuple):
    """Code that runs after the body, with the names that it sees."""

    nodes: list[ast.AST]
    local: Mapping[str, Any]
    module: dict[str, Any]


def assigned_by(plugin: Any) -> Iterator[Place]:
    """What its top level and its hooks assign in other modules, as in `library.FUSED = True`."""
    tree = _tree(plugin)
    skipped = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
    for statement in tree.body if tree else ():
        if isinstance(statement, skipped) and not re.match(
            "pytest_(configure|sessionstart|collection)", statement.name
        ):
            continue
        for node in ast.walk(statement):
            if isinstance(getattr(node, "ctx", None), ast.Store) and len(steps := _steps(node)) > 1:
                start = vars(plugin).get(steps[0], sys.modules.get(steps[0]))
                if isinstance(start, ModuleType) and start is not os and start is not sys:
                    yield Place(start.__name__, tuple(steps[1:]))


def is_filled_on_demand(place: Place) -> bool:
    """Whether a function of its module assigns it under some condition, as a cache is filled."""
    tree = _tree(sys.modules[place.root])
    for function in ast.walk(tree) if tree else ():
        nodes = list(ast.walk(function)) if isinstance(function, ast.FunctionDef) else []
        if any(isinstance(node, ast.If | ast.ExceptHandler) for node in nodes):
            stores = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
            targets = [_steps(node) or _steps(getattr(node, "value", node)) for node in stores]
            if any(steps and steps[-1] in place.steps for steps in targets):
                return True
    return False


def inspected_by_teardowns(
    item: pytest.Function, own: Mapping[Place, Any], places: Mapping[int, tuple[Place, Any]]
) -> list[tuple[Place, str]]:
    """What a teardown that can fail reads. `own` has the fixtures' values and self's attributes."""
    found: dict[Place, str] = {}
    for teardown, code in _teardowns(item):
        for place, value in _read_by_checks(code, item.config.rootpath, _MAX_CALL_DEPTH, item):
            if what := _only_of_this_process(value):
                raise BadInput(
                    f"{teardown} checks {what} of pytest's process, and the body runs in "
                    "another; move that check into the body"
                    + ", or use leak_check=True"
                    * (value is _GPU_MEMORY)
                )
            if place:
                found.setdefault(place, teardown)
            if value is not MISSING and not is_atom(value):
                holders = [where for where, held in own.items() if id(value) in _parts(held)]
                holders += [places[id(value)][0]] if id(value) in places else []
                found = dict.fromkeys(holders, teardown) | found
    return list(found.items())


def _only_of_this_process(value: object) -> str | None:
    """What a check of this value is about, if the body could never make it fail."""
    if value is _GPU_MEMORY:
        return "the GPU memory"
    return next((what for kind, what in _CAPTURES.items() if issubclass(type(value), kind)), None)


def _teardowns(item: pytest.Function) -> Iterator[tuple[str, _Code]]:
    root = item.config.rootpath
    for name in _XUNIT:
        for owner in (item.instance, item.module):
            if code := _function_code(getattr(owner, name, None), root):
                yield name, code
    for name, fixture in item._request._fixture_defs.items():
        for finalizer in getattr(fixture, "_finalizers", ()):
            generators = [a for a in getattr(finalizer, "args", ()) if type(a) is GeneratorType]
            code = _rest_of(generators[0], root) if generators else _function_code(finalizer, root)
            if code:
                yield f"the teardown of the fixture {name}", code


def _rest_of(generator: "GeneratorType[Any, Any, Any]", root: Path) -> _Code | None:
    """What follows a fixture's `yield`, and the context managers that are open around it."""
    frame, code = generator.gi_frame, generator.gi_code
    if not frame or not is_in_project(code.co_filename, root) or not (tree := _tree(code)):
        return None
    line = frame.f_lineno - code.co_firstlineno + 1
    ends = [n.end_col_offset for n in ast.walk(tree) if type(n) is ast.Yield and n.lineno == line]
    paused = (line, ends[0] or 0 if ends else 0)
    nodes: list[ast.AST] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.stmt) and (node.lineno, node.col_offset) > paused:
            nodes.append(node)
        elif isinstance(node, ast.With) and line <= (node.end_lineno or 0):
            nodes += node.items
    return _Code(nodes, frame.f_locals, frame.f_globals)


def _function_code(function: Any, root: Path) -> _Code | None:
    given = list(function.args) if type(function) is partial else []
    function = function.func if type(function) is partial else function
    if inspect.ismethod(function):
        given, function = [function.__self__, *given], function.__func__
    if type(function) is not FunctionType:
        return None
    function = inspect.unwrap(function)
    code = getattr(function, "__code__", None)
    if not code or not is_in_project(code.co_filename, root) or not (tree := _tree(code)):
        return None
    local = dict(zip(code.co_varnames, given, strict=False))
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # not assigned yet
            local[name] = cell.cell_contents
    return _Code([tree], local, function.__globals__)


def _read_by_checks(
    code: _Code, root: Path, depth: int, item: pytest.Function
) -> list[tuple[Place | None, Any]]:
    """Nothing, if the code only cleans up: it has no assert or raise, and calls no check."""
    nodes = [node for top in code.nodes for node in ast.walk(top)]
    inner = {node.value for node in nodes if isinstance(node, ast.Attribute | ast.Subscript)}
    chains = [steps for node in nodes if node not in inner and (steps := _steps(node))]
    chains += [
        s
        for n in nodes
        if isinstance(n, ast.Subscript) and not _steps(n) and (s := _steps(n.value))
    ]
    reads = [_follow(steps, code, root, item) for steps in chains]
    if any(isinstance(node, ast.Attribute) and node.attr in _MEMORY_READERS for node in nodes):
        reads.append((None, _GPU_MEMORY))
    can_fail = any(isinstance(node, ast.Assert | ast.Raise) for node in nodes)
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        if steps := _steps(call.func):
            can_fail |= bool(_CHECKS.match(str(steps[-1])))
            callee = code.local.get(steps[0], code.module.get(steps[0]))
            for step in steps[1:]:
                callee = getattr(callee, str(step), None)
            called = _function_code(getattr(callee, "__exit__", callee), root) if depth else None
            if called and (more := _read_by_checks(called, root, depth - 1, item)):
                can_fail, reads = True, reads + more
    return [(None, MISSING), *reads] if can_fail else []


def _follow(
    steps: list[Any], code: _Code, root: Path, item: pytest.Function
) -> tuple[Place | None, Any]:
    """Where a chain of names leads, and the last object on the way that the body could change."""
    first, *rest = steps
    value = code.local.get(first, code.module.get(first, MISSING))
    place = None if first in code.local else Place(code.module["__name__"], (first,))
    changeable = value
    for step in rest:
        if isinstance(value, ModuleType):
            if not is_in_project(getattr(value, "__file__", None), root):
                return None, MISSING
            place = Place(value.__name__)
        elif value is item.instance:
            place = Place(SELF)
        try:
            following = get(value, step) if isinstance(step, str) else MISSING
        except Exception:  # a property
            following = MISSING
        is_new_attribute = following is MISSING and place == Place(SELF)
        if (following is MISSING or inspect.isroutine(following)) and not is_new_attribute:
            break
        value, place = following, place and place.child(step)
        changeable = changeable if is_atom(value) else value
    if inspect.isroutine(value) or isinstance(value, ModuleType | type):
        return None, MISSING
    is_builtin = value is MISSING and not rest
    return None if is_builtin else place, value if place else changeable


def _steps(node: ast.AST) -> list[Any]:
    """["a", "b", "c"] for `a.b["c"]`, and nothing for any other kind of expression."""
    if isinstance(node, ast.Name):
        return [node.id]
    if isinstance(node, ast.Attribute) and (before := _steps(node.value)):
        return [*before, node.attr]
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant):
        return [*before, node.slice.value] if (before := _steps(node.value)) else []
    return []


def _parts(value: Any) -> set[int]:
    """The ids of the objects that are copied along with this one."""
    found = set()

    class Walker(pickle.Pickler):
        def persistent_id(self, part: Any) -> None:
            found.add(id(part))

    with contextlib.suppress(Exception):
        Walker(io.BytesIO()).dump(value)
    return found


@cache
def _tree(source: CodeType | ModuleType) -> ast.Module | None:
    try:
        return ast.parse(textwrap.dedent(inspect.getsource(source)))
    except (OSError, TypeError, SyntaxError):
        return None
