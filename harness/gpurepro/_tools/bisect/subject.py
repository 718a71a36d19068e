"""What runs at each step: a command, the cells of a case, or an ordinary test."""

import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gpurepro._model.problems import BadInput
from gpurepro._tools.bisect.environment import Environment
from gpurepro._tools.bisect.processes import Launcher
from gpurepro._tools.bisect.repository import Repository

# A command may need other packages than gpurepro can run with, so its sweep keeps our path.
_OURSELVES = """
import json, sys
sys.path[:] = json.loads(sys.argv.pop(1))
from gpurepro._cli import main
main()
"""


@dataclass(frozen=True)
class Command:
    argv: Sequence[str]
    options: Sequence[str]  # for sweep
    targets = ("",)

    def words(self, target: str, options: Sequence[str], environment: Environment) -> list[str]:
        given = [*map(environment.text_for, self.options), *options]
        sweep = ["sweep", "--journal-only", *given, "--", *map(environment.word_for, self.argv)]
        if any(word.startswith("--preload=") for word in self.options):
            # The command is then a fork of the sweep's Python, so that must be the step's.
            return [str(environment.python), "-P", "-m", "gpurepro", *sweep]
        path = json.dumps([os.path.abspath(entry) for entry in sys.path])
        return [sys.executable, "-I", "-c", _OURSELVES, path, *sweep]

    def variables(self) -> dict[str, str]:
        if "pytest" not in [os.path.basename(word) for word in self.argv[:3]]:
            return {}
        plugins = filter(None, [os.environ.get("PYTEST_PLUGINS"), "gpurepro_step_pytest"])
        return {"PYTEST_PLUGINS": ",".join(plugins)}

    def files(self) -> Iterator[tuple[Path, str]]:
        """The scripts and settings that it names, each with a pattern that it must hold."""
        for word in self.argv:
            path, _, test = word.rpartition("=" if word[:1] == "-" else "\0")[2].partition("::")
            if os.path.isfile(path) and os.access(path, os.R_OK):
                with open(path, "rb") as file:
                    if b"\0" not in file.read(4096):  # else it may be a stale build
                        yield Path(path), _function_in(test)


@dataclass(frozen=True)
class Test:
    targets: Sequence[str]  # as arguments for pytest, with the likeliest to fail first
    is_case: bool
    options: Sequence[str]  # for run

    def words(self, target: str, options: Sequence[str], environment: Environment) -> list[str]:
        path, _, name = target.partition("::")
        address, python = f"{environment.word_for(path)}::{name}", str(environment.python)
        given = [*self.options, *options]
        if self.is_case:
            return [python, "-m", "gpurepro", "run", address, "--shard=1/1", *given]
        # A process for each trial, as a fault of first use shows only once in a process.
        ours = ["-p", "gpurepro", *_for_pytest(["--protect", "--isolate", *given])]
        return [python, "-m", "pytest", *ours, *_cache(environment.root), address]

    def variables(self) -> dict[str, str]:
        return {}

    def files(self) -> Iterator[tuple[Path, str]]:
        path, _, name = self.targets[0].partition("::")
        yield Path(path), _function_in(name)
        for folder in Path(path).absolute().parents:
            for each in (folder / "conftest.py", folder / "__init__.py"):
                if each.is_file():
                    yield each, ""


def select_test(
    paths: Sequence[str],
    keyword: str | None,
    options: Sequence[str],
    work: Path,
    launcher: Launcher,
) -> Test:
    """pytest collects in the user's tree, and writes nothing there."""
    for path in (each.partition("::")[0] for each in paths):
        if not os.path.exists(path):
            raise BadInput(f"there is no {path}")
    listing, found = work / "selected.json", list[dict[str, Any]]()
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "GPUREPRO_LISTING": str(listing)}
    words = [sys.executable, "-m", "pytest", "--collect-only", "-q", "-p", "gpurepro"]
    words += ["--gpurepro-protect"]  # which an option in PYTEST_ADDOPTS may need
    words += ["-p", "gpurepro._tools.bisect.listing", *_cache(work), *_for_pytest(options)]
    words += [] if keyword is None else ["-k", keyword]
    given = [f"./{path}" if path.startswith(("-", "@")) else path for path in paths]
    for places in [given] if paths else [[], *[["cases"]] * os.path.isdir("cases")]:
        ended = launcher.run([*words, *places], Path.cwd(), environment)
        if found := json.loads(listing.read_text()) if listing.exists() else []:
            break
    if not found:
        raise BadInput(f"no test or case was selected; pytest said:\n{ended.last_words}")
    # An exact name means that test, though -k also matches longer names.
    named = set((keyword or "").split())
    found = [e for e in found if named & {e["name"], e["name"].removeprefix("test_")}] or found
    functions = list(dict.fromkeys(each["address"].partition("[")[0] for each in found))
    if functions[1:]:
        some = ", ".join(functions[:4]) + ", ..." * bool(functions[4:])
        raise BadInput(f"{len(functions)} tests are selected ({some}); name one")
    # A cell that expects its fault would show that, and hide the one that broke.
    found = [each for each in found if not each["expects_fault"]] or found
    found.sort(key=lambda each: each["order"])
    return Test([each["address"] for each in found], found[0]["is_case"], options)


def files_to_keep(
    subject: Command | Test, repository: Repository, ends: Sequence[str]
) -> list[str]:
    """Those of its files that an end lacks, such as a test that was written after the fault."""
    lacking = []
    for file, pattern in subject.files():
        whole = file.absolute().parent.resolve() / file.name
        if not whole.is_relative_to(repository.root):
            continue
        path = str(whole.relative_to(repository.root))
        texts = (repository.text_at(end, path) for end in ends)
        is_lacking = any(text is None or not re.search(pattern, text) for text in texts)
        if is_lacking and not repository.is_ignored(path):
            lacking.append(path)
        elif isinstance(subject, Test) and not lacking:
            break  # each commit has its own test, and so its own conftest.py too
    return lacking


def _function_in(name: str) -> str:
    function = name.partition("[")[0].rpartition("::")[2]
    return rf"\b{re.escape(function)}\b" if function else ""


def _for_pytest(options: Sequence[str]) -> list[str]:
    return [f"--gpurepro-{word.removeprefix('--')}" for word in options]


def _cache(folder: Path) -> list[str]:
    return ["-o", f"cache_dir={folder / 'pytest_cache'}"]
