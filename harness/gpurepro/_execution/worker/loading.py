"""Finding a case's function again, in a process that has not seen it."""

import contextlib
import importlib.util
import pickle
import sys
import warnings
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from gpurepro._execution.job import Body, Job
from gpurepro._execution.worker import asserts
from gpurepro._execution.worker.fixture_changes import FixtureChanges
from gpurepro._execution.worker.own_fixtures import OwnFixtures, Recipe
from gpurepro._execution.worker.rank import Rank
from gpurepro._model.cell import Cell


def load(job: Job) -> tuple[Callable[[Rank], object], Cell]:
    coverage = _start_coverage(job.body.coverage) if job.body.coverage else None
    function: Any = _module(job.body.module, Path(job.body.path), job.body)
    for name in job.body.name.split("."):
        owner = function() if isinstance(function, type) else function
        function = getattr(owner, name)
    params, arguments = values_of(job.body)
    if job.cell.variant != "plain":
        arguments["fixed"] = job.cell.variant == "fixed"
    if job.body.warning_filters:
        _apply(job.body.warning_filters)
    own = OwnFixtures(job, {n: v for n, v in arguments.items() if isinstance(v, Recipe)})
    carried = job.body.setup and FixtureChanges(pickle.loads(job.body.setup), owner, arguments)

    def body(rank: Rank) -> object:
        with contextlib.ExitStack() as around:
            if coverage:  # now, since a rank that fails is killed
                around.callback(coverage.save)
            if carried:
                around.enter_context(carried.around_body())
            made = around.enter_context(own.around_body(rank.index))
            return function(rank=rank, **arguments | made)

    return body, replace(job.cell, params=params)


def _start_coverage(arguments: dict[str, Any]) -> Any:
    from gpurepro._execution.measuring import ChildCoverage  # late, as few runs need it

    return ChildCoverage(arguments)


def code_of(body: Body) -> CodeType:
    return asserts.compiled(body.path, body.name.rpartition(".")[2])


def values_of(body: Body) -> tuple[dict[str, Any], dict[str, Any]]:
    """The cell's params, and the body's fixture values."""
    params = {name: pickle.loads(value) for name, value in body.params.items()}
    return params, pickle.loads(body.arguments)


def _module(name: str, path: Path, body: Body | None = None) -> ModuleType:
    """Load by path, under pytest's name and inside its packages, so that relative imports work."""
    if getattr(sys.modules.get(name), "__file__", None) == str(path):
        return sys.modules[name]
    if package := name.rpartition(".")[0]:
        try:
            importlib.import_module(package)
        except ImportError:  # --import-mode=importlib puts nothing on the path
            folder = path.parent.parent if path.name == "__init__.py" else path.parent
            _module(package, folder / "__init__.py")
    if path.name == "__init__.py" and not path.exists():
        module = sys.modules[name] = ModuleType(name)
        module.__path__ = [str(path.parent)]
        return module
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError(f"cannot import {path}")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if body:
        exec(code_of(body), vars(module))
    else:
        spec.loader.exec_module(module)
    return module


def _apply(filters: tuple[bytes, ...]) -> None:
    """Give the body pytest's warning filters, so that one marked as an error fails it."""
    warnings.resetwarnings()
    for action, message, category, module, line in map(pickle.loads, reversed(filters)):
        patterns = [getattr(each, "pattern", each) or "" for each in (message, module)]
        warnings.filterwarnings(action, patterns[0], category, patterns[1], line)
