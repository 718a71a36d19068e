"""From what the user asked for to the history, the subject and the means to prepare its steps."""

import hashlib
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gpurepro._model.options import Settings
from gpurepro._model.problems import BadInput
from gpurepro._search.bisect import History
from gpurepro._tools.bisect.checkout import Checkout
from gpurepro._tools.bisect.environment import Environment
from gpurepro._tools.bisect.installation import Installation, python_for
from gpurepro._tools.bisect.journal import Journal, open_journal
from gpurepro._tools.bisect.processes import Launcher
from gpurepro._tools.bisect.releases import Releases, ends_of
from gpurepro._tools.bisect.repository import GitFailed, Repository, ask
from gpurepro._tools.bisect.steps import Steps
from gpurepro._tools.bisect.subject import Command, Test, files_to_keep, select_test

_CODE = (".py", ".sh", ".toml", ".ini", ".cfg", ".yaml", ".yml", ".c", ".cpp", ".cu", ".h")
_CACHES = ("__pycache__", ".pytest_cache")


@dataclass(frozen=True)
class Request:
    good: str
    bad: str
    package: str | None
    sources: Sequence[str]  # options of uv that say where releases are
    command: Sequence[str] | None  # or else the next two select a test
    paths: Sequence[str]
    keyword: str | None
    options: Sequence[str]  # for each step's run, each in one word
    settings: Settings
    build: str | None
    keep: Sequence[Path]
    only: str | None  # all faults with this text in their name count as the one
    seconds: float | None
    say: Callable[[str], None]


class Setup(NamedTuple):
    history: History
    subject: Command | Test
    steps: Steps
    journal: Journal


def set_up(request: Request, folder: Path, work: Path) -> Setup:
    launcher = Launcher()
    if request.package:
        versions = ends_of(request.package, request.good, request.bad)
        ends = list(map(str, versions))
        repository, head = _repository_if_any(request)
    else:
        repository, head = _repository(), None
        ends = [repository.commit("--good", request.good), repository.commit("--bad", request.bad)]
        history = repository.history(*ends)

    subject: Command | Test
    if request.command is not None:
        subject = Command(request.command, request.options)
    else:
        subject = select_test(request.paths, request.keyword, request.options, work, launcher)

    checkout, notes, kept = None, list[str](), list[str]()
    if repository and head:
        checkout = _working_tree(request, repository, folder, work)
    elif repository:
        kept = [*_asked_for(request, repository), *files_to_keep(subject, repository, ends)]
        kept = list(dict.fromkeys(kept))
        data = list(filter(repository.is_ignored, _folders(repository, kept)))
        checkout = Checkout(repository, work, [path for path in kept if path not in data], data)
        notes += [f"Every step had {_some(kept)} from your working tree."] if kept else []
        if modified := [p for p in repository.modified() if not _is_within(p, kept)]:
            notes.append(f"No step had your uncommitted changes to {_some(modified)}.")

    users = Installation(python_for(request.command), launcher)
    journal = open_journal(
        folder,
        {
            "--good": ends[0],
            "--bad": ends[1],
            "--package": request.package or "not given",
            "the command or test": _digest([request.command or subject.targets, Path.cwd()]),
            "the options": _digest([request.options, request.build, request.only]),
            "the files from your working tree": _digest_files(work / "kept"),
            "the commit that is checked out": head or "",
            "the installed packages": _digest(
                sorted((name, each.version) for name, each in users.packages.items())
            ),
        },
    )
    journal.note(*notes)
    environment = Environment(users, checkout, work, launcher)
    releases = None
    if request.package:
        releases = Releases(request.package, request.sources, environment, work, launcher)
        history = releases.history(*versions)
    else:
        assert repository
        environment.withhold_copies(repository.modules(ends[1], Path.cwd()))
    launcher.allow(request.seconds)
    steps = Steps(environment, checkout, releases, request.build, journal, launcher, head)
    return Setup(history, subject, steps, journal)


def _repository() -> Repository:
    try:
        return Repository(Path.cwd())
    except GitFailed as failure:
        raise BadInput(f"{failure}\nFor the releases of a package, add --package NAME.") from None


def _repository_if_any(request: Request) -> tuple[Repository | None, str | None]:
    is_inside = any((each / ".git").exists() for each in (Path.cwd(), *Path.cwd().parents))
    if is_inside and (head := ask(Path.cwd(), "rev-parse", "--verify", "--quiet", "HEAD")):
        return Repository(Path.cwd()), head
    if request.build:
        raise BadInput("--build needs a git repository, so that it can build in a copy")
    return None, None


def _working_tree(request: Request, repository: Repository, folder: Path, work: Path) -> Checkout:
    """The project as it is now.

    Its untracked folders may hold data sets, so they are linked. A build would write through such
    links, and gets only those that the user asked for.
    """
    root = repository.root
    ours = [os.path.relpath(each.resolve(), root) for each in (folder, work)]
    ours = [path for path in ours if not root.is_relative_to((root / path).resolve())]

    def is_needed(path: str) -> bool:
        return not (_is_within(path, ours) or set(Path(path).parts).intersection(_CACHES))

    asked = _asked_for(request, repository)
    untracked = list(filter(is_needed, repository.untracked(ignored_too=not request.build)))
    folders = _folders(repository, untracked)
    linked = list(filter(repository.is_ignored, _folders(repository, asked)))
    linked += [] if request.build else folders
    files = [path for path in untracked if path not in folders]
    copied = [*filter(is_needed, repository.modified()), *files, *asked]
    return Checkout(repository, work, [path for path in copied if path not in linked], linked)


def _folders(repository: Repository, paths: Iterable[str]) -> list[str]:
    return [path for path in paths if (repository.root / path).is_dir()]


def _asked_for(request: Request, repository: Repository) -> list[str]:
    paths = []
    for path in request.keep:
        whole = Path(os.path.abspath(path))
        whole = whole.parent.resolve() / whole.name
        if not os.path.lexists(whole):
            raise BadInput(f"--keep {path}: there is no such file")
        if repository.root not in whole.parents or ".git" in whole.parts:
            raise BadInput(f"--keep takes a file or folder inside {repository.root}, not {path}")
        paths.append(str(whole.relative_to(repository.root)))
    return paths


def _is_within(path: str, folders: Iterable[str]) -> bool:
    return any(Path(path).is_relative_to(folder) for folder in folders)


def _some(paths: Sequence[str]) -> str:
    return ", ".join(paths[:3]) + (f" and {len(paths) - 3} more" if paths[3:] else "")


def _digest(value: object) -> str:
    """Not the value itself, which may hold a secret."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def _digest_files(root: Path) -> str:
    """Of the code alone, since a log of the bisection itself may be among the files."""
    code = sorted(file for file in root.rglob("*") if file.suffix in _CODE and file.is_file())
    return _digest([(file.name, hashlib.sha256(file.read_bytes()).digest()) for file in code])
