"""A step's own virtual environment, which lies over the user's.

What a step installs goes into it, and the user's packages show through where it has none. An
installer sees those as outside its environment, and leaves them alone.
"""

import json
import os
import re
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from uv import find_uv_bin

import gpurepro
from gpurepro._model.problems import MachineProblem
from gpurepro._tools.bisect.checkout import Checkout, remove
from gpurepro._tools.bisect.inside import gpurepro_step, gpurepro_step_pytest
from gpurepro._tools.bisect.inside.gpurepro_step import is_under, moved
from gpurepro._tools.bisect.installation import Installation
from gpurepro._tools.bisect.processes import Launcher
from gpurepro._tools.bisect.repository import GIT_PLACES

# Each would send an installer or bytecode to a place that the user or another step has too.
_DROPPED = {
    *("UV_PROJECT_ENVIRONMENT", "UV_PYTHON", "UV_SYSTEM_PYTHON", "UV_VENV_SEED"),
    *("PIP_TARGET", "PIP_PREFIX", "PIP_USER", "PIP_PYTHON", "PYTHONPYCACHEPREFIX"),
    *("GITHUB_STEP_SUMMARY", "GPUREPRO_COMMIT", *GIT_PLACES),
}


def inherited() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in _DROPPED}


class Environment:
    def __init__(
        self, users: Installation, checkout: Checkout | None, work: Path, launcher: Launcher
    ) -> None:
        self.users, self._work, self._launcher = users, work, launcher
        self.root = work / "env"
        self.python = self.root / "bin" / "python"
        theirs = str(checkout.repository.root) if checkout else None
        package = os.path.dirname(gpurepro.__file__)
        # An environment inside the checkout, such as .venv, is no part of the project.
        places = [*users.prefixes, *users.sites, str(users.python.parent), sys.prefix, package]
        places = [os.path.realpath(place) for place in places]
        self._layout: dict[str, Any] = {
            "work": str(work),
            "checkout": theirs,
            "tree": checkout and str(checkout.root),
            "exempt": [p for p in places if theirs and p != theirs and is_under(p, theirs)],
            "sites": users.sites,
            "copies": [],
            "pinned": {},
        }
        if theirs and os.path.realpath(package) in self._layout["exempt"]:
            self._layout["pinned"]["gpurepro"] = [os.path.dirname(package)]

    @property
    def site(self) -> Path:
        return next(self.root.glob("lib/*/site-packages"))

    def withhold_copies(self) -> None:
        """A project that was installed with `pip install .` would be the same at every commit."""
        for package in self.users.packages.values():
            place, is_editable = package.source or ("", True)
            if not is_editable and os.path.isdir(place) and self.path_for(place) != place:
                self._layout["copies"] += sorted(package.modules - {"gpurepro"})

    def create(self) -> None:
        """Empty, for uv to install into. `complete` then lays it over the user's."""
        remove(self.root)
        words = ["venv", "--no-project", "--python", str(self.users.python), str(self.root)]
        ended = self._launcher.run([find_uv_bin(), *words], self._work, inherited())
        if ended.status:
            raise MachineProblem(f"uv could not make an environment:\n{ended.last_words}")

    def complete(self, pinned: Mapping[str, Sequence[str]]) -> None:
        """`pinned` has the folders from which a module is to come, whatever else is on the path."""
        site = self.site
        for module in (gpurepro_step, gpurepro_step_pytest):
            shutil.copy(str(module.__file__), site)
        layout = self._layout | {"pinned": self._layout["pinned"] | dict(pinned)}
        (site / "gpurepro_step.json").write_text(json.dumps(layout))
        # The last in order, so that what a build installs comes before the user's packages.
        (site / "~gpurepro_step.pth").write_text("import gpurepro_step_start\n")
        (site / "gpurepro_step_start.py").write_text(
            "import gpurepro_step\ngpurepro_step.start()\n"
        )
        for name, script in self.users.scripts.items():
            if not os.path.lexists(ours := self.root / "bin" / name):
                words = shlex.join([str(self.python), self.path_for(str(script))])
                ours.write_bytes(os.fsencode(f'#!/bin/sh\nexec {words} "$@"\n'))
                ours.chmod(0o755)

    def path_for(self, path: str) -> str:
        return moved(path, self._layout)

    def word_for(self, word: str) -> str:
        """A word of a command, with its paths leading to the step's files and interpreter."""
        if "/" in word and os.path.isfile(word):
            script = self.users.scripts.get(os.path.basename(word))
            if self.users.is_python(word):
                return str(self.python)
            if script and script.samefile(word):
                return str(self.root / "bin" / script.name)
        if "/" in word and not os.path.isabs(word) and os.path.exists(word):
            whole = os.path.abspath(word)
            return word if self.path_for(whole) != whole else whole
        return self.text_for(word)

    def text_for(self, text: str) -> str:
        """The same for each absolute path in a list of them, an option or a shell's command."""
        if (theirs := self._layout["checkout"]) and " " in theirs:
            known = rf"{re.escape(theirs)}(?![^/\s:;,'\"])[^\s:;,'\"]*|"
        else:
            known = ""
        return re.sub(rf"(?<![\w./~}})-])(?:{known}/[^\s:;,'\"]+)", self._replace, text)

    def _replace(self, found: re.Match[str]) -> str:
        path = found[0]
        if _is_named_python(path) and self.users.is_python(path):
            return str(self.python)
        for site in self.users.sites:  # as LD_LIBRARY_PATH names NVIDIA's wheels
            if path.startswith(f"{site}/") and os.path.exists(f"{self.site}{path[len(site) :]}"):
                return f"{self.site}{path[len(site) :]}"
        return self.path_for(path)

    def variables(self) -> dict[str, str]:
        variables = {name: self.text_for(value) for name, value in inherited().items()}
        if entries := list(filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))):
            paths = (self.path_for(os.path.abspath(entry)) for entry in entries)
            variables["PYTHONPATH"] = os.pathsep.join(paths)
        if not self._layout["checkout"]:  # the step runs in the user's folder
            variables["PYTHONDONTWRITEBYTECODE"] = "1"
        return variables | {
            "PATH": os.pathsep.join([str(self.root / "bin"), variables.get("PATH", os.defpath)]),
            "VIRTUAL_ENV": str(self.root),
            # PyTorch finds a compiled extension by its name alone.
            "TORCH_EXTENSIONS_DIR": str(self.root / "torch_extensions"),
        }


def _is_named_python(path: str) -> bool:
    return os.path.basename(path).startswith("python")
