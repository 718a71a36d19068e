"""Collecting cases whose packages are not installed, so that they can be skipped or emulated.

A case's module is imported here only to read its matrix, so stand-ins will do. Its body runs in a
worker, which imports the module again with the real packages or the emulator's.
"""

import re
import sys
import traceback
from importlib.util import find_spec

import pytest

from gpurepro._frameworks import framework_of
from gpurepro._frameworks.stand_ins import package_of, stand_ins
from gpurepro._model.problems import Problem
from gpurepro._plugin.case_text import CaseReader, read

_REQUIRES = re.compile(rb"requires\s*=\s*[\[(]([^\])]*)")
# These are the module's own mistakes. Any other exception may be a stand-in's fault.
_MISTAKES = (ImportError, NameError, SyntaxError, Problem)


def _is_absent(package: str) -> bool:
    return package not in sys.modules and find_spec(package) is None


def collect_again(module: pytest.Module, report: pytest.CollectReport) -> pytest.CollectReport:
    """Only a module that cannot do without gets stand-ins: others may fall back to NumPy."""
    # CuPy is tried whatever went wrong, since the emulator can run a module that skips without it.
    absent = {"cupy"} if _is_absent("cupy") else set()
    tried: set[str] = set()
    used: list[str] = []
    while not report.passed:
        absent |= _missed(module, _error_of(report))
        if absent == tried or not (tried or _is_ours(module)):
            break
        _forget_half_imported(_error_of(report))
        with stand_ins(absent) as finder:
            report = module.ihook.pytest_make_collect_report(collector=module)
        tried, used = set(absent), list(finder.used)
    others = [name for name in used if name != "cupy"]
    if others and report.failed and not isinstance(_error_of(report), _MISTAKES):
        why = f"Skipped: needs {others[0]}, which is not installed"
        return pytest.CollectReport(module.nodeid, "skipped", (str(module.path), 1, why), [])
    if used:
        from gpurepro._subjects.items import ABSENT

        module.config.stash.setdefault(ABSENT, {})[module.path] = used
    return report


def _error_of(report: pytest.CollectReport) -> BaseException | None:
    call = getattr(report, "call", None)
    error: BaseException | None = call.excinfo.value if call and call.excinfo else None
    is_wrapped = isinstance(error, pytest.Collector.CollectError)
    return error.__cause__ or error if error and is_wrapped else error


def _missed(module: pytest.Module, error: BaseException | None) -> set[str]:
    """The package that the import lacked, if it is a GPU framework or a case requires it."""
    if not isinstance(error, ModuleNotFoundError) or not error.name:
        return set()
    package = package_of(error.name)
    listed = re.findall(rb"[\w-]+", b" ".join(_REQUIRES.findall(read(module.path))))
    is_named = package.encode() in (name.replace(b"-", b"_") for name in listed)
    return {package} if (is_named or framework_of(package)) and _is_absent(package) else set()


def _is_ours(module: pytest.Module) -> bool:
    if b"from gpurepro import" in read(module.path):
        return True
    return bool(CaseReader(module.config.rootpath).cases(module.path))


def _forget_half_imported(error: BaseException | None) -> None:
    """--import-mode=importlib keeps a module whose import failed, and would not run it again."""
    while error:
        for frame, _ in traceback.walk_tb(error.__traceback__):
            if frame.f_code.co_name == "<module>":
                sys.modules.pop(frame.f_globals.get("__name__", ""), None)
        error = error.__context__
