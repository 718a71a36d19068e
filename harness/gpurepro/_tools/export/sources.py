"""The user's own source files that a case's body needs, without what only gpurepro needs."""

import ast
import sys
import tokenize
from collections.abc import Iterable, Iterator
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import resolve_name

from gpurepro import _helpers
from gpurepro._execution.frames import Frame
from gpurepro._execution.job import Body
from gpurepro._model.problems import BadInput

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_HELPERS = "gpurepro_helpers"  # the script's name for its copy of `_helpers`


def gather(body: Body, references: Iterable[str], root: str) -> tuple[dict[str, str], list[str]]:
    """Sources by their path in the script's folder, and the installed packages that they import.

    `references` are further objects to keep, as `module:name`.
    """
    named = [reference.split(":") for reference in references]
    wanted = {body.name, *(name for module, name in named if module == body.module)}
    case = _only_needed(_read(body.path), {name.split(".")[0] for name in wanted})
    sources = {body.module.replace(".", "/") + ".py": case}
    waiting = [*_imports(case, body.module.rpartition(".")[0]), *(module for module, _ in named)]
    seen, packages = {body.module}, set()
    while waiting:
        name = waiting.pop()
        if name in seen or name.split(".")[0] in sys.stdlib_module_names:
            continue
        seen.add(name)
        waiting += [name.rpartition(".")[0]] if "." in name else []
        if name == _HELPERS:
            sources[f"{name}.py"] = _read(_helpers.__file__)
            packages.add("cuda-bindings")
            continue
        spec = _find(name)
        if spec and spec.origin and spec.origin.endswith(".py") and _is_own(spec.origin, root):
            is_package = spec.submodule_search_locations is not None
            path = name.replace(".", "/") + ("/__init__.py" if is_package else ".py")
            sources[path] = _without_us(_read(spec.origin))
            waiting += _imports(sources[path], name if is_package else name.rpartition(".")[0])
        elif "." not in name and (spec is None or spec.origin or name == "cuda"):
            packages.add("cuda-bindings" if name == "cuda" else name.replace("cupyx", "cupy"))
    return dict(sorted(sources.items())), sorted(packages - {"cupy_backends"})


def _read(path: str) -> str:
    with tokenize.open(path) as file:
        return file.read()


def _is_own(path: str, root: str) -> bool:
    return Frame(path, 0, "").is_users(root)


def _find(name: str) -> ModuleSpec | None:
    """Without importing anything: a lazy import in a body may start CUDA."""
    if module := sys.modules.get(name):
        return getattr(module, "__spec__", None)
    parent = name.rpartition(".")[0]
    if not parent:
        return PathFinder.find_spec(name)
    above = _find(parent)
    folders = list(above.submodule_search_locations or ()) if above else []
    return PathFinder.find_spec(name.rpartition(".")[2], folders) if folders else None


def _imports(source: str, package: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield module
            yield from (f"{module}.{alias.name}" for alias in node.names)


def _only_needed(source: str, wanted: set[str]) -> str:
    """Drop the case's decorators, then each definition that the body does not lead to."""
    lines = source.splitlines()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, _DEFINITIONS):
            for decorator in filter(_is_for_pytest, node.decorator_list):
                for number in range(decorator.lineno - 1, decorator.end_lineno or 0):
                    lines[number] = "\0"
    lines = [line for line in lines if line != "\0"]
    statements = ast.parse("\n".join(lines)).body
    # A statement that binds nothing, such as a call or an `if`, is there for its effect.
    kept = [s for s in statements if not _binds(s)]
    while True:
        used = wanted | {n.id for s in kept for n in ast.walk(s) if isinstance(n, ast.Name)}
        if not (more := [s for s in statements if s not in kept and _binds(s) & used]):
            break
        kept += more
    text, end = "", 0
    for statement in sorted(kept, key=lambda s: s.lineno):
        decorators = getattr(statement, "decorator_list", [])
        start = max(end, min(node.lineno for node in [statement, *decorators]) - 1)
        gap = "\n\n" if isinstance(statement, _DEFINITIONS) else "\n" * (start > end)
        end = statement.end_lineno or start
        text += (gap if text else "") + "".join(f"{line}\n" for line in lines[start:end])
    return _without_us(text)


def _is_for_pytest(decorator: ast.expr) -> bool:
    name = ast.unparse(decorator.func if isinstance(decorator, ast.Call) else decorator)
    return name in ("case", "gpurepro.case") or name.startswith(("pytest.", "mark."))


def _binds(statement: ast.stmt) -> set[str]:
    if isinstance(statement, _DEFINITIONS):
        return {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        names = {(alias.asname or alias.name).split(".")[0] for alias in statement.names}
        return set() if "*" in names or getattr(statement, "module", "") == "__future__" else names
    targets = getattr(statement, "targets", None) or [getattr(statement, "target", None)]
    plain = isinstance(statement, ast.Assign | ast.AnnAssign)
    return {t.id for t in targets if isinstance(t, ast.Name)} if plain else set()


def _without_us(source: str) -> str:
    """`Rank` and `Cell` appear only in annotations. Line numbers stay as they were."""
    lines = source.splitlines()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import) and any(a.name == "gpurepro" for a in node.names):
            raise BadInput("the body uses gpurepro itself, so it cannot run without it")
        if isinstance(node, ast.ImportFrom) and node.module == "gpurepro":
            helpers = [ast.unparse(a) for a in node.names if a.name in ("call", "delay")]
            others = [a.asname or a.name for a in node.names if a.name not in ("call", "delay")]
            parts = [f"from {_HELPERS} import {', '.join(helpers)}"] * bool(helpers)
            parts += [f"{' = '.join(others)} = object"] * bool(others)
            first, last = node.lineno - 1, node.end_lineno or node.lineno
            lines[first:last] = [" " * node.col_offset + "; ".join(parts)] + [""] * (
                last - first - 1
            )
    return "".join(f"{line}\n" for line in lines)
