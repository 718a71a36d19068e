"""Starts each interpreter of a step: it sees the user's packages, but the step's project.

An editable install, a PYTHONPATH or an absolute path in a script would make every step import the
user's checkout. All imports pass through here, so none of those needs to be known by name.
This may run in an older Python than gpurepro does.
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

MARK = "gpurepro bisect withheld"  # tells a refused import from a fault of the program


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


class Withheld:
    """A loader, so that merely asking for the module raises nothing."""

    def __init__(self, why: str) -> None:
        self._why = why

    def create_module(self, spec: ModuleSpec) -> NoReturn:
        raise ModuleNotFoundError(f"{MARK} {spec.name}: {self._why}", name=spec.name)

    def exec_module(self, module: object) -> None:
        pass


def _withheld(name: str, why: str) -> ModuleSpec:
    return ModuleSpec(name, Withheld(why))  # type: ignore[arg-type]


class StepFinder:
    def __init__(self, layout: dict[str, Any]) -> None:
        self._layout = layout

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> Any:
        layout = self._layout
        if name in layout["pinned"]:
            return self._pinned(name, layout["pinned"][name])
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        specs = (f.find_spec(name, path, target) for f in later if hasattr(f, "find_spec"))
        spec = next(filter(None, specs), None)
        if spec is None or name.partition(".")[0] in layout["pinned"]:
            return spec
        folders = spec.submodule_search_locations
        ours = folders and [moved(folder, layout) for folder in folders]
        if folders and ours != list(folders):
            spec.submodule_search_locations = ours
        if not (spec.has_location and spec.origin):
            return spec
        if name in layout["copies"] and any(is_under(spec.origin, s) for s in layout["sites"]):
            why = "it is installed as a copy; add --build 'python -m pip install --no-deps .'"
            return _withheld(name, why)
        origin = moved(spec.origin, layout)
        if origin == spec.origin:
            return spec
        if not os.path.exists(origin):
            why = "only your working tree has it; make it with --build, or take it with --keep"
            return _withheld(name, why)
        return spec_from_file_location(name, origin, submodule_search_locations=ours)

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


def start() -> None:
    here = os.path.dirname(__file__)
    with open(os.path.join(here, "gpurepro_step.json")) as file:
        layout = json.load(file)
    # Ahead of PYTHONPATH, so that versions are read from the packages that are imported.
    sys.path.insert(0, here)
    finder = StepFinder(layout)
    sys.meta_path.insert(0, finder)  # a .pth file may import the project
    for folder in layout["sites"]:
        site.addsitedir(folder)
    sys.path[:] = [moved(entry, layout) for entry in sys.path]
    sys.meta_path.remove(finder)
    sys.meta_path.insert(0, finder)  # ahead of those that the .pth files added

    # CUDA's loaders look for NVIDIA's wheels in these folders. `site` itself names a prefix.
    own = site.getsitepackages

    def with_the_users(*given: Any, **named: Any) -> list[str]:
        return own(*given, **named) + ([] if given or named else list(layout["sites"]))

    site.getsitepackages = with_the_users
