"""Cases that pytest would pass over in silence.

One that the project's own code or settings turned off gets a `skipped` row. One that pytest
overlooked is a collection error. What the command line leaves out is neither.
"""

import os
from collections.abc import Iterator
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from gpurepro._model.declared import DECLARED, Declared
from gpurepro._plugin import cases_of
from gpurepro._plugin.case_text import CaseReader, Written, may_hold_cases, read
from gpurepro._plugin.collection import Collection, has_cases, sources_under
from gpurepro._plugin.skipped_cases import SkippedCase

# pytest's own `norecursedirs`. Projects copy it into their settings with no thought of cases.
_AVOIDED = (".*", "_darcs", "build", "CVS", "dist", "venv", "{arch}")


def account_for_cases(collection: Collection) -> None:
    config, audit = collection.config, _Audit(collection)
    audit.run()
    for path, mistakes in audit.mistakes.items():
        report = pytest.CollectReport(audit.id_of(path), "failed", "\n".join(mistakes), [])
        config.hook.pytest_collectreport(report=report)
    if audit.skipped or has_cases(config):
        cases_of(config).selection.add_skipped(audit.skipped)


class _Audit:
    def __init__(self, collection: Collection) -> None:
        self._notes, self._config = collection, collection.config
        self._root, self._here = self._config.rootpath, self._config.invocation_params.dir
        self._reader = CaseReader(self._root)
        cases = cases_of(self._config) if has_cases(self._config) else None
        self._collected = cases.collected if cases else set()
        self._classes = cases.base_classes if cases else set()
        self.mistakes: dict[Path, list[str]] = {}
        self.skipped: list[SkippedCase] = []

    def run(self) -> None:
        notes = self._notes
        reasons = dict(notes.skipped)
        reasons |= {path: why for path in notes.ignored if (why := self._why_turned_off(path))}
        below = (f for path in (*notes.skipped, *notes.ignored) for f in self._files_under(path))
        for file in dict.fromkeys([*notes.modules, *notes.offered, *below]):
            if not (may_hold_cases(file) or os.path.realpath(file) in DECLARED):
                continue
            places = (file, *file.parents)
            if notes.failed.intersection(places) or not self._is_asked_for(file):
                continue
            if reason := next((reasons[path] for path in places if path in reasons), None):
                if self._is_test_file(file) or file in notes.modules:
                    self._skip(file, self._runnable_cases(file), reason)
            elif file in notes.modules:
                self._check_module(file)
            else:
                self._check_other_file(file)

    def id_of(self, file: Path) -> str:
        if module := self._notes.modules.get(file):
            return module.nodeid
        return os.path.relpath(file, self._root)

    def _files_under(self, path: Path) -> Iterator[Path]:
        if not self._is_excluded(path):
            yield from (file for file in sources_under(path, self._root) if file.suffix == ".py")

    # What the user chose

    @cached_property
    def _whole_paths(self) -> set[Path]:
        """The arguments that ask for all that they hold, and so not for `file::test`."""
        paths = {self._absolute(each) for each in self._config.args if "::" not in each}
        return paths | set(self._notes.modules) if self._config.option.pyargs else paths

    def _is_asked_for(self, file: Path) -> bool:
        places = (file, *file.parents)
        excluded = file not in self._notes.modules and any(map(self._is_excluded, places))
        return bool(self._whole_paths.intersection(places)) and not excluded

    def _is_excluded(self, path: Path) -> bool:
        option = self._config.option
        return path not in self._whole_paths and (
            path in map(self._absolute, option.ignore or ())
            or any(fnmatch(str(path), str(self._absolute(g))) for g in option.ignore_glob or ())
        )

    def _absolute(self, argument: str) -> Path:
        return Path(os.path.abspath(self._here / argument))

    def _why_turned_off(self, ignored: Path) -> str | None:
        if ignored.is_dir() and any(fnmatch(ignored.name, pattern) for pattern in _AVOIDED):
            return None
        return f"collect_ignore, norecursedirs or a hook hides {self.id_of(ignored)} from pytest"

    def _is_test_file(self, file: Path) -> bool:
        return any(map(file.match, self._config.getini("python_files")))

    # What became of each case

    def _runnable_cases(self, file: Path) -> list[Written]:
        """The methods of a base class are listed under its heirs."""
        cases = self._reader.cases(file)
        bases = any(not case.is_def for case in cases)
        return [c for c in cases if not (bases and "::" in c.name and c.name[:4] != "Test")]

    def _skip(self, file: Path, cases: list[Written], reason: str) -> None:
        self.skipped += [SkippedCase(file, self.id_of(file), case, reason) for case in cases]

    def _check_module(self, file: Path) -> None:
        if self._config.getoption("lf", False):  # it leaves whole modules uncollected
            return
        collector, declared = self._notes.modules[file], DECLARED.get(os.path.realpath(file), [])
        for lost in self._uncollected(declared):
            owners = _owners(collector.obj, lost)
            if self._is_inherited(lost, owners):
                continue
            if not all(getattr(each, "__test__", True) for each in owners):
                self._skip(file, [Written(lost.name.replace(".", "::"))], "__test__ is False")
            elif len(owners) < 3 or not self._is_used_elsewhere(file):  # as a base class
                self._complain(file, lost.name, _why_lost(lost, owners, collector))
        reached = {each.name.replace(".", "::") for each in declared}
        lines = {each.line for each in declared}
        unreached = [
            case
            for case in self._reader.cases(file)
            if case.is_def and case.name not in reached and not lines.intersection(case.lines)
        ]
        self._skip(file, unreached, "importing its module did not reach its definition")

    def _check_other_file(self, file: Path) -> None:
        if declared := DECLARED.get(os.path.realpath(file)):  # a test module may pass them on
            bases = {kind.__qualname__ for kind in self._classes}
            lost = self._uncollected(declared)
            names = [each.name for each in lost if each.name.rpartition(".")[0] not in bases]
        else:
            names = [case.name for case in self._reader.cases(file)]
        if not names or self._is_used_elsewhere(file) or self._is_copy(file):
            return
        if folder := next((path for path in file.parents if path in self._notes.ignored), None):
            why = f"pytest does not enter a folder named {folder.name}; rename it"
        else:
            patterns = " or ".join(self._config.getini("python_files"))
            why = f"pytest collects only files named {patterns}; move the case into one"
        for name in names:
            self._complain(file, name, f"{why}, or leave it out with --ignore in addopts")

    def _uncollected(self, declared: list[Declared]) -> list[Declared]:
        return [each for each in declared if each.origin not in self._collected]

    def _is_inherited(self, lost: Declared, owners: list[Any]) -> bool:
        """A collected class may override a case of its base on purpose."""
        is_base = isinstance(owners[-2], type) and owners[-2] in self._classes
        return is_base and _origin(owners[-1]) == lost.origin

    def _is_used_elsewhere(self, file: Path) -> bool:
        """A test module that was left out or skipped may be the one that runs its cases."""
        users = (each for each in self._unloaded_test_files if each != file)
        return any(file in self._reader.imports(other) for other in users)

    @cached_property
    def _unloaded_test_files(self) -> list[Path]:
        loaded = self._notes.modules.keys() - self._notes.skipped.keys()
        files = (file for file in sources_under(self._root, self._root) if file.suffix == ".py")
        return [file for file in files if self._is_test_file(file) and file not in loaded]

    def _is_copy(self, file: Path) -> bool:
        """As in an unpacked source distribution."""
        alike = (other for other in self._notes.modules if other.name == file.name)
        return read(file) in map(read, alike)

    def _complain(self, file: Path, name: str, why: str) -> None:
        what = f"the case {name}" if name else "the cases"
        # With the file's name, or xdist would show only one of the errors that read alike.
        message = f"{what} in {self.id_of(file)} would never run: {why}"
        self.mistakes.setdefault(file, []).append(message)


def _owners(module: Any, case: Declared) -> list[Any]:
    """The module, the classes around the case, and what now has the case's name."""
    found = [module]
    for name in case.name.split("."):
        found.append(getattr(found[-1], name, None))
    return found


def _origin(function: Any) -> object:
    return getattr(getattr(function, "__gpurepro_case__", None), "origin", None)


def _why_lost(case: Declared, owners: list[Any], collector: pytest.Module) -> str:
    name = case.name.rpartition(".")[2]
    if "<locals>" in case.name:
        return f"bind what line {case.line} makes to a name of its own that starts with test_"
    if _origin(owners[-1]) != case.origin:
        return (
            "its name is used again, @case is applied to it twice, or a decorator above @case "
            "lacks functools.wraps"
        )
    if not collector.istestfunction(owners[-1], name):
        return f"name it test_{name}"
    if len(owners) > 2:
        return "its classes must be named Test*, have no __init__, and be no unittest.TestCase"
    return "a plugin or a conftest.py kept pytest from collecting it"
