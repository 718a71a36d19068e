"""Which slow imports a case's fork server may make for all of its trials."""

import ast
import functools
import sys
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType

from gpurepro._execution.frames import is_users_module
from gpurepro._execution.job import IF_SAFE
from gpurepro._frameworks import FRAMEWORKS


@functools.cache
def imported_by(module: ModuleType, root: str) -> tuple[str, ...]:
    """The frameworks that its top level imports, itself or through the project's modules.

    Another package could keep a rank, a random seed or a connection from its import, unseen.
    """
    waiting, seen = [module], set[str]()
    while waiting:
        for name in set(_imports(waiting.pop())) - seen:
            seen.add(name)
            path = getattr(sys.modules.get(name), "__dict__", {}).get("__file__")
            if is_users_module(name, path, root):
                waiting.append(sys.modules[name])
    # One that pytest has not imported is missing, or behind a condition that did not hold.
    used = seen & sys.modules.keys()
    return tuple(each.name + IF_SAFE for each in FRAMEWORKS if each.forks and each.name in used)


@functools.cache
def _imports(module: ModuleType) -> list[str]:
    """Each module that its top level names, and the packages above it."""
    try:
        tree = ast.parse(Path(module.__file__ or "").read_bytes())
        names = [name.split(".") for name in _named(tree, module.__package__)]
    except (OSError, SyntaxError, ImportError):
        return []
    return [".".join(parts[:end]) for parts in names for end in range(1, len(parts) + 1)]


def _named(node: ast.AST, package: str | None) -> Iterator[str]:
    match node:
        case ast.Import(names):
            yield from (alias.name for alias in names)
        case ast.ImportFrom(module, names, level):
            base = resolve_name("." * level + (module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in names)
        case ast.Call(ast.Attribute(attr="importorskip"), [ast.Constant(str(name)), *_]):
            yield name
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _named(child, package)
