"""The user's Python installation, which a step sees but never changes."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import metadata
from pathlib import Path
from urllib.parse import unquote, urlparse

from packaging.requirements import InvalidRequirement, Requirement

from gpurepro._machine.environment import direct_url, distributions
from gpurepro._model.problems import MachineProblem
from gpurepro._tools.bisect.processes import Launcher

_PYTHON = re.compile(r"python[\d.]*t?")
_SURVEY = """
import json, site, sys
known = [*site.getsitepackages(), site.getusersitepackages()]
sites = [entry for entry in sys.path if entry in known]
print("\\n" + json.dumps([sys.executable, sys.prefix, sys.base_prefix, sites, sys.path]))
"""
# Careless wheels install these, and they must not hide the project's own.
_NOT_MODULES = {"tests", "test", "docs", "examples", "benchmarks", "bin", "__pycache__"}


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    distribution: metadata.Distribution

    @cached_property
    def modules(self) -> set[str]:
        read = self.distribution.read_text
        tops = {re.split("[/,]", line)[0] for line in (read("RECORD") or "").splitlines()}
        tops = {top.partition(".")[0] if top.endswith((".py", ".so")) else top for top in tops}
        tops |= set((read("top_level.txt") or "").split())
        return {top for top in tops if top.isidentifier()} - _NOT_MODULES

    @cached_property
    def source(self) -> tuple[str, bool] | None:
        """The path or URL that it came from, and if it is editable. None if an index has it."""
        if (text := direct_url(self.distribution)) is None:
            return None
        origin = json.loads(text)
        url = urlparse(origin["url"])
        place = unquote(url.path) if url.scheme == "file" else origin["url"]
        return place, bool(origin.get("dir_info", {}).get("editable"))

    def requirements(self, python: str) -> Iterable[Requirement]:
        """Without those of its extras."""
        version = {"python_version": python, "python_full_version": f"{python}.99", "extra": ""}
        for text in self.distribution.requires or ():
            try:
                requirement = Requirement(text)
            except InvalidRequirement:
                continue
            if not requirement.marker or requirement.marker.evaluate(version):
                yield requirement


def packages_in(folders: Iterable[str | Path]) -> dict[str, Package]:
    found = distributions(list(map(str, folders)))
    return {name: Package(name, *rest) for name, rest in found.items()}


class Installation:
    def __init__(self, python: str, launcher: Launcher) -> None:
        ended = launcher.run([python, "-c", _SURVEY], Path("/"))
        if ended.status:
            raise MachineProblem(f"{python} does not start:\n{ended.last_words}")
        executable, *prefixes, sites, path = json.loads(ended.output.strip().splitlines()[-1])
        self.python = Path(executable)
        self.prefixes: list[str] = prefixes
        self.sites: list[str] = sites
        extra = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
        self.packages = packages_in([*map(os.path.abspath, extra), *filter(None, path)])

    def is_python(self, program: str | Path) -> bool:
        path = Path(program).absolute()
        is_beside = path.parent.resolve() == self.python.parent.resolve()
        return is_beside and path.resolve() == self.python.resolve()

    @cached_property
    def scripts(self) -> dict[str, Path]:
        """Programs such as pytest and torchrun, which name this interpreter in their first line."""
        found: dict[str, Path] = {}
        for folder in [self.python.parent, *map(Path, os.get_exec_path())]:
            for path in folder.absolute().glob("*") if os.access(folder, os.R_OK) else ():
                if (python := _interpreter_of(path)) and self.is_python(python):
                    found.setdefault(path.name, path)
        return found


def python_for(command: Sequence[str] | None) -> str:
    """The interpreter that a command would use. A test uses ours."""
    if command is None:
        return sys.executable
    program = shutil.which(command[0])
    if program and _PYTHON.fullmatch(os.path.basename(program)):
        return os.path.abspath(program)
    named = _interpreter_of(Path(program)) if program else None
    on_path = shutil.which("python") or shutil.which("python3")
    return os.path.abspath(named or on_path or sys.executable)


def _interpreter_of(script: Path) -> str | None:
    """Installers put a long path, or one with a space, in a second line that a shell runs."""
    if not (os.access(script, os.R_OK | os.X_OK) and script.is_file()):
        return None
    with open(script, "rb") as file:
        head = os.fsdecode(file.read(1024))
    found = re.match(r"""#!/bin/sh\n'''exec' (["']?)(/.+?)\1 "\$0"|#! *()(/\S+)""", head)
    python = found and (found[2] or found[4])
    return python if python and _PYTHON.fullmatch(os.path.basename(python)) else None
