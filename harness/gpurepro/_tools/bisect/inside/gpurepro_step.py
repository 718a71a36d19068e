"""Starts each interpreter of a step: it sees the user's packages, but the step's project.

An editable install, a PYTHONPATH or an absolute path in a script would make every step import the
user's checkout. All imports pass through here, so none of those needs to be known by name. What
cannot be led to the step's own files is refused. This may run in Python 3.8.
"""

from __future__ import annotations

import json
import os
import site
import sys
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn, Sequence  # noqa: UP035

MARK = "gpurepro bisect withheld"  # tells a refusal from a fault of the program
LAYOUT, REFUSALS = "layout.json", "refusals.txt"  # beside this file
_HERE = os.path.dirname(__file__)


def is_under(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def moved(path: str, layout: dict[str, Any]) -> str:
    """Where the step has what the user's checkout has at `path`; any other path stays."""
    if not layout["checkout"] or is_under(os.path.abspath(path), layout["work"]):
        return path
    # The last part may be a link that the repository tracks, and then it is the step's own too.
    folder, name = os.path.split(os.path.abspath(path))
    for real in (os.path.join(os.path.realpath(folder), name), os.path.realpath(path)):
        if any(is_under(real, each) for each in layout["exempt"]):
            break
        if is_under(real, layout["checkout"]):
            return str(layout["tree"] + real[len(layout["checkout"]) :])
    return path


def _refuse(name: str, why: str) -> NoReturn:
    """The program may catch the error, so bisect also hears of it through a file."""
    with open(os.path.join(_HERE, REFUSALS), "ab") as file:
        file.write(os.fsencode(f"{name}: {why}\n"))
    raise ModuleNotFoundError(f"{MARK} {name}: {why}", name=name)


class Withheld:
    """A loader, so that merely asking for the module raises nothing."""

    def __init__(self, why: str) -> None:
        self._why = why

    def create_module(self, spec: ModuleSpec) -> NoReturn:
        _refuse(spec.name, self._why)

    def exec_module(self, module: object) -> None:
        pass


def _withheld(name: str, why: str) -> ModuleSpec:
    return ModuleSpec(name, Withheld(why))  # type: ignore[arg-type]


class StepFinder:
    def __init__(self, layout: dict[str, Any], is_steps_python: bool) -> None:
        self._layout, self._is_steps_python = layout, is_steps_python
        self._pins = layout["pinned"] if is_steps_python else {}

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> Any:
        layout = self._layout
        if name in layout["released"] and not self._is_steps_python:
            why = f"{sys.executable} lacks this step's release; start the `python` that is on PATH"
            return _withheld(name, why)
        if name in self._pins:
            return self._pinned(name, self._pins[name])
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        specs = (f.find_spec(name, path, target) for f in later if hasattr(f, "find_spec"))
        spec = next(filter(None, specs), None)
        if spec is None or name.partition(".")[0] in self._pins:
            return spec
        folders = spec.submodule_search_locations
        ours = folders and [moved(folder, layout) for folder in folders]
        if folders and ours != list(folders):
            spec.submodule_search_locations = ours
        if not (spec.has_location and spec.origin):
            return spec
        origin = moved(spec.origin, layout)
        if self._is_copy(name, origin):
            why = f"{origin} is no part of the step; add --build 'pip install --no-deps .'"
            return _withheld(name, why)
        if origin == spec.origin:
            return spec
        if not os.path.exists(origin):
            why = "only your working tree has it; make it with --build, or take it with --keep"
            return _withheld(name, why)
        return spec_from_file_location(name, origin, submodule_search_locations=ours)

    def _is_copy(self, name: str, origin: str) -> bool:
        """Of one of the project's modules. An unrelated package of that name has other files."""
        files = self._layout["own"].get(name)
        if files is None or is_under(os.path.abspath(origin), self._layout["work"]):
            return False
        shared = sum(os.path.exists(os.path.join(os.path.dirname(origin), f)) for f in files)
        return not files or 2 * shared > len(files)

    def _pinned(self, name: str, folders: list[str]) -> ModuleSpec:
        """From the first folder alone. Others add to a package that several projects share."""
        specs = (PathFinder.find_spec(name, [folder]) for folder in folders)
        spec = next(filter(None, specs), None)
        if spec is None:
            return _withheld(name, "this release has no such module")
        if spec.submodule_search_locations is not None:
            parts = [os.path.join(folder, name) for folder in folders]
            spec.submodule_search_locations = list(filter(os.path.isdir, parts))
        return spec


def _watch_loading(layout: dict[str, Any]) -> None:
    """For the code that is loaded by its path, and so passes no finder."""

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("exec", "ctypes.dlopen", "import"):
            return
        path = arguments[1] if event == "import" else arguments[0]
        path = getattr(path, "co_filename", path)
        path = os.fsdecode(path) if isinstance(path, (bytes, os.PathLike)) else path
        if not (isinstance(path, str) and path.startswith("/")):
            return
        ours = moved(path, layout)  # which is a link to the same file, if that was kept
        if ours != path and os.path.realpath(ours) != os.path.realpath(path):
            _refuse(path, "it is in your working tree; name it by a relative path")

    sys.addaudithook(audit)


def start() -> None:
    """The step's own Python comes here through a .pth file, and any other by sitecustomize."""
    if any(isinstance(each, StepFinder) for each in sys.meta_path):
        return
    with open(os.path.join(_HERE, LAYOUT)) as file:
        layout = json.load(file)
    is_steps_python = os.path.realpath(sys.prefix) == layout["prefix"]
    if not is_steps_python and "gpurepro._execution" in str(getattr(sys, "orig_argv", "")):
        return  # the fork server of a sweep, which only starts the command
    finder = StepFinder(layout, is_steps_python)
    sys.meta_path.insert(0, finder)  # a .pth file may import the project
    if is_steps_python:
        _lay_over(layout["site"], layout["sites"])
    sys.path[:] = [moved(entry, layout) for entry in sys.path]
    sys.meta_path.remove(finder)
    sys.meta_path.insert(0, finder)  # ahead of those that the .pth files added
    if layout["checkout"] and not layout["released"]:
        _watch_loading(layout)


def _lay_over(ours: str, users: list[str]) -> None:
    # Ahead of PYTHONPATH, so that versions are read from the packages that are imported.
    sys.path.insert(0, ours)
    for folder in users:
        site.addsitedir(folder)

    # CUDA's loaders look for NVIDIA's wheels in these folders. `site` itself names a prefix.
    own = site.getsitepackages

    def with_the_users(*given: Any, **named: Any) -> list[str]:
        return own(*given, **named) + ([] if given or named else users)

    site.getsitepackages = with_the_users
