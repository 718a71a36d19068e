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
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from uv import find_uv_bin

import gpurepro
from gpurepro._model.problems import MachineProblem
from gpurepro._tools.bisect.checkout import Checkout, remove
from gpurepro._tools.bisect.inside.gpurepro_step import LAYOUT, REFUSALS, is_under, moved
from gpurepro._tools.bisect.installation import Installation
from gpurepro._tools.bisect.processes import Launcher
from gpurepro._tools.bisect.repository import GIT_PLACES

# Each would send an installer or bytecode to a place that the user or another step has too.
_DROPPED = {
    *("UV_PROJECT_ENVIRONMENT", "UV_PYTHON", "UV_SYSTEM_PYTHON", "UV_VENV_SEED"),
    *("PIP_TARGET", "PIP_PREFIX", "PIP_USER", "PIP_PYTHON", "PYTHONPYCACHEPREFIX"),
    *("GITHUB_STEP_SUMMARY", "GPUREPRO_COMMIT", *GIT_PLACES),
}
# These stay as they are where they lead into the checkout, as they do in some CI jobs.
_NOT_MOVED = re.compile(r"(HF_|TORCH_)?HOME|TMPDIR|(XDG|GPUREPRO)_\w+|\w*CACHE\w*")
# These find compiled code by a key that leaves out some of its sources, such as headers.
_CACHES = ("TORCH_EXTENSIONS_DIR", "TORCHINDUCTOR_CACHE_DIR", "TRITON_CACHE_DIR", "CUPY_CACHE_DIR")


def inherited() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in _DROPPED}


class Environment:
    def __init__(
        self, users: Installation, checkout: Checkout | None, work: Path, launcher: Launcher
    ) -> None:
        self.users, self._work, self._launcher = users, work, launcher
        self.root = work / "env"
        self.python = self.root / "bin" / "python"
        self._startup = self.root / "startup"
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
            "prefix": str(self.root),
            "own": {},
            "pinned": {},
        }
        if theirs and os.path.realpath(package) in self._layout["exempt"]:
            self._layout["pinned"]["gpurepro"] = [os.path.dirname(package)]

    @property
    def site(self) -> Path:
        return next(self.root.glob("lib/*/site-packages"))

    def withhold_copies(self, own: Mapping[str, Sequence[str]]) -> None:
        """An installed copy of the project would be the same at every commit.

        `own` has the files of each of the project's modules, by which a copy is known.
        """
        self._layout["own"] = dict(own)
        for package in self.users.packages.values():
            place, is_editable = package.source or ("", True)
            if not is_editable and os.path.isdir(place) and self.path_for(place) != place:
                self._layout["own"] |= {module: [] for module in package.modules - {"gpurepro"}}

    def create(self) -> None:
        """Empty, for uv to install into. `complete` then lays it over the user's."""
        remove(self.root)
        words = ["venv", "--no-project", "--python", str(self.users.python), str(self.root)]
        ended = self._launcher.run([find_uv_bin(), *words], self._work, inherited())
        if ended.status:
            raise MachineProblem(f"uv could not make an environment:\n{ended.last_words}")

    def complete(self, pinned: Mapping[str, Sequence[str]], released: Collection[str]) -> None:
        """`pinned` has the folders from which a module is to come, whatever else is on the path.

        The `released` modules are those of the package that is bisected.
        """
        self._startup.mkdir()
        for module in Path(__file__).with_name("inside").glob("[!_]*.py"):
            shutil.copy(module, self._startup)
        layout = self._layout | {"site": str(self.site), "released": sorted(released)}
        layout["pinned"] = self._layout["pinned"] | dict(pinned)
        (self._startup / LAYOUT).write_text(json.dumps(layout))
        # The last in order, so that what a build installs comes before the user's packages.
        start = f"{self._startup}\nimport gpurepro_step; gpurepro_step.start()\n"
        (self.site / "~gpurepro_step.pth").write_text(start)
        for name, script in self.users.scripts.items():
            if not os.path.lexists(ours := self.root / "bin" / name):
                words = shlex.join([str(self.python), self.path_for(str(script))])
                ours.write_bytes(os.fsencode(f'#!/bin/sh\nexec {words} "$@"\n'))
                ours.chmod(0o755)

    def refusals(self) -> list[str]:
        """The code that this step asked for and did not get, each with the reason."""
        path = self._startup / REFUSALS
        return path.read_text(errors="replace").splitlines() if path.exists() else []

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
        variables = {
            name: value if _NOT_MOVED.fullmatch(name) else self.text_for(value)
            for name, value in inherited().items()
        }
        entries = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
        paths = [str(self._startup), *(self.path_for(os.path.abspath(each)) for each in entries)]
        return variables | {
            "PATH": os.pathsep.join([str(self.root / "bin"), variables.get("PATH", os.defpath)]),
            "PYTHONPATH": os.pathsep.join(paths),
            "VIRTUAL_ENV": str(self.root),
            **{name: str(self.root / "caches" / name.lower()) for name in _CACHES},
        }


def _is_named_python(path: str) -> bool:
    return os.path.basename(path).startswith("python")
