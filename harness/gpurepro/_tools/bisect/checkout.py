"""A step's own copy of the project.

It is a new repository that borrows the user's objects. `git worktree` would write into the user's
repository, and `git clone` of a shallow one would lose the commits that no branch reaches.
"""

import os
import shutil
import stat
from collections.abc import Iterable, Sequence
from pathlib import Path

from gpurepro._search.shrink import CannotRun
from gpurepro._tools.bisect.repository import GitFailed, Repository, ask, git, store_of

# What a partial clone or Git LFS needs in order to fetch a commit's files.
_SETTINGS = r"^(remote|lfs|filter)\."
_LARGE = 100 << 20  # such a file, a checkpoint perhaps, is linked
_NOT_COPIED = shutil.ignore_patterns(".git", "__pycache__")


class Checkout:
    def __init__(
        self, repository: Repository, work: Path, kept: Sequence[str], linked: Sequence[str] = ()
    ) -> None:
        """Each step gets the `kept` paths as they are now, and links to the `linked` ones."""
        self.repository, self._kept, self._linked = repository, kept, linked
        self.root = work / "tree" / repository.root.name
        self.missing_submodules: set[str] = set()
        self._snapshot = work / "kept"
        _copy(kept, repository.root, self._snapshot)

    def prepare(self, commit: str) -> None:
        """From nothing, so that no bytecode or build output outlives its step."""
        remove(self.root.parent)
        try:
            self._check_out(self.repository.store, self.repository.root, commit, self.root)
        except GitFailed as failure:
            raise CannotRun(f"it could not be checked out: {failure}") from None
        _copy(self._kept, self._snapshot, self.root)
        for path in self._linked:
            if not os.path.lexists(self.root / path):
                _make_room(self.root, path)
                (self.root / path).symlink_to(self.repository.root / path)

    def _check_out(self, store: Path, theirs: Path, commit: str, ours: Path) -> None:
        ours.mkdir(parents=True, exist_ok=True)
        form = "sha1" if len(commit) == 40 else "sha256"
        git(ours, "init", "--quiet", "--template=", f"--object-format={form}")
        (ours / ".git/objects/info/alternates").write_bytes(os.fsencode(store / "objects") + b"\n")
        if (store / "shallow").exists():
            shutil.copy(store / "shallow", ours / ".git")
        settings = ask(ours, "config", "-f", str(store / "config"), "-z", "--get-regexp", _SETTINGS)
        for setting in filter(None, (settings or "").split("\0")):
            git(ours, "config", "--add", *setting.split("\n", 1))
        for cached in (store / "lfs/objects").glob("*/*/*"):
            link = ours / ".git" / cached.relative_to(store)
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(cached)
        # A build may take its version from the tags.
        words = "for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"
        tags = git(ours, f"--git-dir={store}", "--work-tree=.", *words)
        (ours / ".git/packed-refs").write_bytes(os.fsencode(tags))
        git(ours, "checkout", "--quiet", "--force", "--detach", commit, "--")
        for path, pinned in _submodules(ours):
            if inner := _store_of_submodule(store, theirs, ours, path):
                if (
                    ask(ours, f"--git-dir={inner}", "--work-tree=.", "cat-file", "-e", pinned)
                    is None
                ):
                    raise CannotRun(
                        f"the submodule {path} lacks {pinned[:10]}; run git fetch in it"
                    )
                self._check_out(inner, theirs / path, pinned, ours / path)
            else:
                self.missing_submodules.add(str((ours / path).relative_to(self.root)))


def _submodules(tree: Path) -> list[tuple[str, str]]:
    entries = git(tree, "ls-files", "--stage", "-z").split("\0")
    return [(e.partition("\t")[2], e.split()[1]) for e in entries if e.startswith("160000 ")]


def _store_of_submodule(store: Path, theirs: Path, ours: Path, path: str) -> Path | None:
    """git keeps a submodule's objects by its name, also after it has been moved or removed."""
    paths = ask(ours, "config", "-f", ".gitmodules", "-z", "--get-regexp", r"^submodule\..*\.path$")
    for key, _, value in (entry.partition("\n") for entry in (paths or "").split("\0")):
        by_name = store / "modules" / key.removeprefix("submodule.").removesuffix(".path")
        if value == path and (by_name / "objects").is_dir():
            return by_name
    return store_of(theirs / path) if (theirs / path / ".git").exists() else None


def _copy(paths: Iterable[str], source: Path, target: Path) -> None:
    """A path that `source` lacks is removed from `target`."""
    for path in paths:
        _make_room(target, path)
        if (source / path).is_dir() and not (source / path).is_symlink():
            shutil.copytree(source / path, target / path, True, _NOT_COPIED, _copy_file)
        elif os.path.lexists(source / path):
            _copy_file(source / path, target / path)


def _copy_file(source: str | Path, target: str | Path) -> None:
    status = os.lstat(source)
    if status.st_size > _LARGE:
        os.symlink(source, target)
    elif stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode):
        shutil.copy2(source, target, follow_symlinks=False)


def _make_room(root: Path, path: str) -> None:
    """Never through a link, which could lead out of `root`."""
    for parent in reversed(Path(path).parents[:-1]):
        if (root / parent).is_symlink() or (root / parent).is_file():
            (root / parent).unlink()
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    remove(root / path)


def remove(path: Path) -> None:
    if path.is_symlink() or path.is_file():
        path.unlink()
    elif path.exists():
        shutil.rmtree(path, ignore_errors=True)
    if path.exists():  # some builds leave folders that are read-only
        path.chmod(stat.S_IRWXU)
        for folder, inner, _ in os.walk(path):
            for each in (Path(folder, name) for name in inner):
                if not each.is_symlink():
                    each.chmod(stat.S_IRWXU)
        shutil.rmtree(path)
