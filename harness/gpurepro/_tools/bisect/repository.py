"""Reading the user's git repository. Nothing here writes to it."""

import os
import subprocess
import sys
from functools import cached_property
from pathlib import Path

from gpurepro._model.problems import BadInput, MachineProblem, Problem
from gpurepro._search.bisect import History

MAX_COMMITS = 20_000
_SOURCE_FOLDERS = ("", "src", "python", "lib")
_NEVER_COPIES = {*sys.stdlib_module_names, "gpurepro", "test"}
# A hook or `git rebase --exec` sets these, and they would aim a step's git at the user's index.
GIT_PLACES = {
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"),
    *("GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_SHALLOW_FILE"),
}


class GitFailed(Problem):
    """The message is git's own."""


def git(directory: Path, *words: str, given: str = "") -> str:
    environment = {name: value for name, value in os.environ.items() if name not in GIT_PLACES}
    try:
        ended = subprocess.run(
            ["git", "--no-optional-locks", "-c", "core.hooksPath=/dev/null", *words],
            cwd=directory,
            env=environment | {"GIT_TERMINAL_PROMPT": "0"},
            input=os.fsencode(given),
            capture_output=True,
            start_new_session=True,  # else Ctrl-C would look like a commit that is damaged
        )
    except FileNotFoundError:
        raise MachineProblem("bisect needs git, which is not on PATH") from None
    if ended.returncode:
        raise GitFailed(f"git {words[0]}: {ended.stderr.decode(errors='replace').strip()}")
    return os.fsdecode(ended.stdout)


def ask(directory: Path, *words: str) -> str | None:
    """For the questions that git answers with a failure when the answer is no."""
    try:
        return git(directory, *words).removesuffix("\n")
    except GitFailed:
        return None


def store_of(directory: Path) -> Path:
    """The folder with the objects, which a linked worktree shares with its main one."""
    return directory / git(directory, "rev-parse", "--git-common-dir").removesuffix("\n")


class Repository:
    def __init__(self, directory: Path) -> None:
        self.root = Path(git(directory, "rev-parse", "--show-toplevel").removesuffix("\n"))
        self.store = store_of(self.root)

    @cached_property
    def _shallow(self) -> set[str]:
        path = self.store / "shallow"
        return set(path.read_text().split()) if path.exists() else set()

    def commit(self, option: str, name: str) -> str:
        words = "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}"
        if found := ask(self.root, *words):
            return found
        hint = "; for the releases of a package, add --package NAME" * name[:1].isdigit()
        hint = "; this clone is shallow, so try `git fetch --unshallow`" if self._shallow else hint
        raise BadInput(f"{option} {name} is not a commit of {self.root}{hint}")

    def history(self, good: str, bad: str) -> History:
        """Where `good` is on another branch, the points at which they parted must be good too."""
        lines = git(
            self.root, "rev-list", "--topo-order", "--reverse", "--parents", bad, f"^{good}"
        )
        parents = {step: rest for step, *rest in map(str.split, lines.splitlines())}
        if cut := self._shallow & parents.keys():
            raise BadInput(
                f"this clone is shallow, and lacks the commits before {min(cut)[:10]}; "
                "run `git fetch --unshallow`"
            )
        if good == bad:
            raise BadInput("--good and --bad are the same commit")
        if not parents:
            raise BadInput("--bad comes before --good; bisect finds where a fault began")
        if len(parents) > MAX_COMMITS:
            raise BadInput(f"{len(parents):,} commits are over the limit of {MAX_COMMITS:,}")
        if not (bases := ask(self.root, "merge-base", "--all", good, bad)):
            raise BadInput("--good and --bad have no history in common")
        return History(parents, list(dict.fromkeys([good, *bases.split()])))

    def title(self, commit: str) -> str:
        words = "log", "-1", "--no-show-signature", "--format=%s", commit, "--"
        return f"{commit[:10]} {git(self.root, *words).strip()}"

    def text_at(self, commit: str, path: str) -> str | None:
        return ask(self.root, "cat-file", "blob", f"{commit}:{path}")

    def is_ignored(self, path: str) -> bool:
        return ask(self.root, "check-ignore", "--quiet", "--", path) is not None

    def modified(self) -> list[str]:
        """Tracked files that differ from HEAD, or are gone. `git diff` would refresh the index."""
        entries = self._listed("status", "--porcelain", "--no-renames", "--untracked-files=no")
        return [entry[3:] for entry in entries]

    def untracked(self, *, ignored_too: bool) -> list[str]:
        """A folder with no tracked file stands for all that is in it."""
        rest = ["--exclude-standard"] * (not ignored_too)
        return self._listed("ls-files", "--others", "--directory", *rest)

    def modules(self, commit: str, directory: Path) -> dict[str, list[str]]:
        """The top-level Python modules of the projects from the root down to `directory`.

        Each comes with the names of its files.
        """
        tracked = set(self._listed("ls-tree", "-r", "--name-only", commit))
        inner = directory.relative_to(self.root)
        homes = {place / each for place in (inner, *inner.parents) for each in _SOURCE_FOLDERS}
        homes = {home for home in homes if str(home / "__init__.py") not in tracked}
        found: dict[str, list[str]] = {}
        for path in (Path(each) for each in sorted(tracked) if each.endswith(".py")):
            if path.parent.parent in homes and str(path.with_name("__init__.py")) in tracked:
                found.setdefault(path.parent.name, []).append(path.name)
            elif path.parent in homes and path.parent.name == "src":
                found.setdefault(path.stem, []).append(path.name)
        return {name: files for name, files in found.items() if name not in _NEVER_COPIES}

    def _listed(self, *words: str) -> list[str]:
        paths = git(self.root, words[0], "-z", *words[1:]).split("\0")
        return [path.rstrip("/") for path in paths if path]
