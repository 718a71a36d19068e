"""Finding the cases in a file that pytest did not import, from its text."""

import ast
import contextlib
import os
import re
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_MAX_HOPS = 2  # helper modules between a case's file and gpurepro
_MAX_RELAY = 20_000  # bytes; a larger module is taken for a library, and its imports are not read
_IMPORT_LINE = re.compile(rb"^[ \t]*(?:from[ \t]+(\.*[\w.]*)[ \t]+)?import[ \t]+([\w., ]*)", re.M)
_BODY = re.compile(rb"def (test\w*\([^)]*\brank\b|\w+\((self, )?rank[,)])")
_MADE_OR_INHERITED = re.compile(rb"\n(?:test[\w, ]*[:=]|class Test\w*\(|[ \t]*globals\(\)\[)")


@dataclass(frozen=True)
class Written:
    """A case as its file spells it."""

    name: str  # as in its id, such as "TestSizes::test_each"; empty if the text does not tell
    labels: str = ""  # its decorators and its module's marks, which -k and -m may name
    lines: range = range(0)  # of its `def`; none for a factory's result or an inherited case

    @property
    def is_def(self) -> bool:
        return bool(self.lines)


def read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def may_hold_cases(path: Path) -> bool:
    """A quick look, which spares following the imports of most of a project's files."""
    text = read(path)
    return b"gpurepro" in text or bool(_BODY.search(text)) or bool(_MADE_OR_INHERITED.search(text))


class CaseReader:
    """Follows `case` through aliases, wrappers, factories and the project's helper modules."""

    def __init__(self, root: Path) -> None:
        self._root = root
        inside = (entry for entry in sys.path if Path(entry).is_relative_to(root))
        self._path = [entry for entry in inside if not entry.endswith("-packages")]
        self._imports: dict[Path, set[Path]] = {}
        self._search_paths: dict[str, list[str]] = {}
        self._listings: dict[str, set[str]] = {}
        self._leads: dict[tuple[Path, int], bool] = {}
        self._parsed: dict[Path, tuple[set[str], list[Written]]] = {}

    def cases(self, path: Path) -> list[Written]:
        return self._parse(path)[1] if may_hold_cases(path) else []

    def imports(self, path: Path) -> set[Path]:
        """The project's files that this one imports."""
        if path not in self._imports:
            self._imports[path] = self._read_imports(path)
        return self._imports[path]

    def _read_imports(self, path: Path) -> set[Path]:
        names = set()
        for origin, imported in _IMPORT_LINE.findall(read(path)):
            package = origin.decode()
            names.add(package)
            names.update(_join(package, name) for name in re.findall(r"[\w.]+", imported.decode()))
        return {file for name in names if name and (file := self._find(name, path))}

    def _find(self, module: str, importer: Path) -> Path | None:
        name = module.lstrip(".")
        top, folders = name.partition(".")[0], self._folders_above(importer)
        if level := len(module) - len(name):
            folders = list(map(str, importer.parents[level - 1 : level]))
        elif top in sys.stdlib_module_names or top == "gpurepro":
            return None
        for folder in folders:
            if not top or self._listing(folder) & {top, f"{top}.py"}:
                stem = os.path.join(folder, *name.split("."))
                if file := next(filter(os.path.isfile, (f"{stem}.py", f"{stem}/__init__.py")), ""):
                    return Path(file)
        return None

    def _folders_above(self, file: Path) -> list[str]:
        """Where its imports may be found, under any of pytest's import modes."""
        folder = os.path.dirname(file)
        if folder not in self._search_paths:
            above = [str(each) for each in file.parents[1:] if each.is_relative_to(self._root)]
            self._search_paths[folder] = [folder, *above, *self._path]
        return self._search_paths[folder]

    def _listing(self, folder: str) -> set[str]:
        if folder not in self._listings:
            self._listings[folder] = set()
            with contextlib.suppress(OSError):
                self._listings[folder].update(os.listdir(folder))
        return self._listings[folder]

    def _leads_to_us(self, path: Path, hops: int = _MAX_HOPS) -> bool:
        """Much cheaper than parsing, and rules most files out."""
        if (path, hops) not in self._leads:
            text = read(path)
            follow = hops == _MAX_HOPS or (hops > 0 and len(text) < _MAX_RELAY)
            self._leads[path, hops] = (
                b"gpurepro" in text
                or b"@case" in text
                or (follow and any(self._leads_to_us(f, hops - 1) for f in self.imports(path)))
            )
        return self._leads[path, hops]

    def _parse(self, path: Path) -> tuple[set[str], list[Written]]:
        """The file's names that make or hold cases, and its cases."""
        if path in self._parsed:
            return self._parsed[path]
        makers, cases = self._parsed[path] = set(), []  # stored first, as imports may be circular
        if not self._leads_to_us(path):
            return makers, cases
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(read(path))
        except (SyntaxError, ValueError, RecursionError):
            if re.search(rb"^\s*@(\w+\.)?case\b", read(path), re.M):
                cases.append(Written(""))
            return makers, cases
        for node in ast.walk(tree):
            if isinstance(node, ast.Import | ast.ImportFrom):
                makers.update(self._imported_makers(node, path))
        marks = [ast.unparse(s) for s in _statements(tree) if "pytestmark" in _assigned(s)]
        cases += _cases_in(tree, makers, "", " ".join(marks))
        return makers, cases

    def _imported_makers(self, node: ast.Import | ast.ImportFrom, path: Path) -> Iterator[str]:
        def makers_of(module: str) -> set[str]:
            if module == "gpurepro":
                return {"case"}
            file = self._find(module, path)
            return self._parse(file)[0] if file else set()

        package = "." * node.level + (node.module or "") if isinstance(node, ast.ImportFrom) else ""
        inside = makers_of(package) if package else set()
        for alias in node.names:
            bound = alias.asname or alias.name
            if alias.name == "*":
                yield from inside
            elif alias.name in inside:
                yield bound
            else:
                yield from (f"{bound}.{name}" for name in makers_of(_join(package, alias.name)))


def _cases_in(scope: ast.AST, makers: set[str], prefix: str, labels: str) -> Iterator[Written]:
    """Adds to `makers` each name that is defined in terms of one."""
    for node in _statements(scope):
        decorators = getattr(node, "decorator_list", [])
        own = " ".join([labels, *map(ast.unparse, decorators)])
        if isinstance(node, _FUNCTIONS):
            takes_rank = any(a.arg == "rank" for a in (*node.args.args, *node.args.kwonlyargs))
            # An installed package may pass `case` on, and its text is not read.
            named = {"case"} if takes_rank and node.name.startswith("test") else set()
            if any(_uses(each, makers | named) for each in decorators):
                yield Written(prefix + node.name, own, range(decorators[0].lineno, node.lineno + 1))
            elif not prefix and _uses(node, makers):
                makers.add(node.name)
        elif isinstance(node, ast.ClassDef):
            inside = list(_cases_in(node, makers, f"{prefix}{node.name}::", own))
            inherits = any(_uses(base, makers) for base in node.bases)
            if inside or inherits:
                makers.add(node.name)
            if inherits and node.name.startswith("Test"):
                inside.append(Written(prefix + node.name, own))
            yield from inside
        elif isinstance(node, ast.Assign | ast.AnnAssign) and _uses(node, makers):
            names = _assigned(node)
            tests = [name for name in names if name.startswith("test")]
            makers.update(set(names) - set(tests))
            yield from (Written(prefix + name, ast.unparse(node) + labels) for name in tests)
            if not names and "globals()" in ast.unparse(node):
                yield Written("")


def _statements(scope: ast.AST) -> Iterator[ast.AST]:
    """Those of one scope, including the ones under `if`, `try`, `with` and loops."""
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.stmt | ast.excepthandler | ast.match_case):
            yield node
            if not isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
                yield from _statements(node)


def _assigned(node: ast.AST) -> list[str]:
    targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
    flat = [each for target in targets for each in getattr(target, "elts", [target])]
    return [target.id for target in flat if isinstance(target, ast.Name)]


def _uses(node: ast.AST, names: set[str]) -> bool:
    dotted = (each for each in ast.walk(node) if isinstance(each, ast.Name | ast.Attribute))
    return bool(names) and any(ast.unparse(each) in names for each in dotted)


def _join(package: str, name: str) -> str:
    return f"{package}.{name}" if package.strip(".") else package + name
