"""Showing the values in an `assert` that failed.

pytest's own rewriting would change the exception's text, which `match=` reads, and break the
asserts in a Numba kernel. So the statement stays as it is, and its values are read from its frame.
"""

import ast
import contextlib
import functools
import inspect
import linecache
import os
import reprlib
import threading
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import CodeType
from typing import Any

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_PATIENCE = 1.0  # seconds; printing a GPU array waits for a stream, which may be stuck

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = _SHORT.maxdict = 12
_SHORT.maxstring = _SHORT.maxother = 120
_SHORT.maxlevel = 3


def compiled(path: str, function: str) -> CodeType:
    """The module, in which the asserts of this one function keep what they compare."""
    status = os.stat(path)
    return _compiled(path, function, status.st_mtime_ns, status.st_size)


@functools.lru_cache(maxsize=64)
def _compiled(path: str, function: str, *version: int) -> CodeType:
    with warnings.catch_warnings(action="ignore"):  # pytest has shown them
        tree = ast.parse(Path(path).read_bytes(), path)
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and node.name == function:
                _KeepOperands().generic_visit(node)
        return compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)


class _KeepOperands(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, (*_SCOPES, ast.expr)):
            return node
        if not isinstance(node, ast.Assert):
            return self.generic_visit(node)
        names: list[str] = []

        def keep(operand: ast.expr) -> ast.expr:
            if isinstance(operand, ast.Name | ast.Constant):
                return operand
            names.append(_kept_as(operand))
            kept = ast.NamedExpr(ast.Name(names[-1], ast.Store()), operand)
            return ast.copy_location(kept, operand)

        for comparison in _comparisons(node.test):
            comparison.left = keep(comparison.left)
            comparison.comparators = list(map(keep, comparison.comparators))
        if not names:
            return node
        # An array must be freed when it would have been. Some names may not have been reached.
        bind = ast.Assign([ast.Name(name, ast.Store()) for name in names], ast.Constant(None))
        drop = ast.Delete([ast.Name(name, ast.Del()) for name in names])
        return [node, ast.copy_location(bind, node), ast.copy_location(drop, node)]


def _comparisons(test: ast.expr) -> Iterator[ast.Compare]:
    if isinstance(test, ast.Compare):
        yield test
    elif isinstance(test, ast.BoolOp | ast.UnaryOp):
        for part in test.values if isinstance(test, ast.BoolOp) else [test.operand]:
            yield from _comparisons(part)


def _kept_as(operand: ast.expr) -> str:
    return f"@{operand.lineno}:{operand.col_offset}-{operand.end_lineno}:{operand.end_col_offset}"


def values_in(error: BaseException) -> str:
    """The failed assert with its values filled in. Empty if it has none, or is no assert."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None or type(error) is not AssertionError:
        return ""
    frame, line, said = last.tb_frame, last.tb_lineno, []

    def explain(names: Mapping[str, Any]) -> None:
        with contextlib.suppress(Exception):
            tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
            found = [
                node
                for node in ast.walk(tree)
                if isinstance(node, ast.Assert) and node.lineno <= line <= (node.end_lineno or 0)
            ]
            if len(found) == 1:
                said.append(_explanation(found[0].test, names))

    with contextlib.suppress(RuntimeError):  # no thread starts while the interpreter exits
        names = {**frame.f_globals, **frame.f_locals}
        thread = threading.Thread(target=explain, args=(names,), daemon=True)
        thread.start()
        thread.join(_PATIENCE)
    return "".join(said)


def _explanation(test: ast.expr, names: Mapping[str, Any]) -> str:
    source, notes = ast.unparse(test), _first_difference(test, names)
    filler = _FillIn(names)
    filled = ast.unparse(filler.visit(test))
    return "\n".join([f"assert {filled}", *filler.notes, *notes]) if filled != source else ""


class _FillIn(ast.NodeTransformer):
    def __init__(self, names: Mapping[str, Any]) -> None:
        self._names = names
        self.notes: list[str] = []

    def visit(self, node: ast.AST) -> Any:
        key = _kept_as(node) if isinstance(node, ast.expr) else ""
        if key in self._names:
            shown = _show(self._names[key])
            if shown != (source := ast.unparse(node)):
                self.notes.append(f" +  where {shown} = {source}")
            return ast.Name(shown)
        if (
            isinstance(node, ast.Name)
            and node.id in self._names
            and node.id not in ("rank", "self")
        ):
            value = self._names[node.id]
            return node if callable(value) or inspect.ismodule(value) else ast.Name(_show(value))
        return node if isinstance(node, (*_SCOPES, *_COMPREHENSIONS)) else self.generic_visit(node)


def _first_difference(test: ast.expr, names: Mapping[str, Any]) -> list[str]:
    """For two lists or tuples, which may be too long to be shown whole."""
    if isinstance(test, ast.Compare) and [type(op) for op in test.ops] == [ast.Eq]:
        operands = (test.left, *test.comparators)
        sides: list[Any] = [names.get(getattr(each, "id", _kept_as(each))) for each in operands]
        if all(isinstance(side, list | tuple) for side in sides):
            for index, (left, right) in enumerate(zip(*sides, strict=False)):
                if (left == right) is False:
                    return [f" +  at index {index}: {_show(left)} != {_show(right)}"]
    return []


def _show(value: object) -> str:
    return " ".join(map(str.strip, _SHORT.repr(value).splitlines()))
