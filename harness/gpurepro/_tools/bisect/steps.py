"""Making a step ready to run: its checkout, its environment, and the user's build."""

from dataclasses import dataclass
from pathlib import Path

from gpurepro._model.secrets import without
from gpurepro._results.writer import write_whole
from gpurepro._search.shrink import CannotRun
from gpurepro._tools.bisect.checkout import Checkout
from gpurepro._tools.bisect.environment import Environment
from gpurepro._tools.bisect.journal import Journal
from gpurepro._tools.bisect.processes import Launcher
from gpurepro._tools.bisect.releases import Releases


@dataclass
class Steps:
    environment: Environment
    checkout: Checkout | None  # None outside a repository, where releases run in place
    releases: Releases | None  # None where the steps are commits
    build: str | None
    journal: Journal
    launcher: Launcher
    head: str | None = None  # the commit that releases are tried with
    _ready: str | None = None

    @property
    def directory(self) -> Path:
        """The step's counterpart of the folder that the user is in."""
        return Path(self.environment.path_for(str(Path.cwd())))

    def variables(self) -> dict[str, str]:
        # A release runs in the user's folder, or has links to it, and must leave no bytecode there.
        quiet = {"PYTHONDONTWRITEBYTECODE": "1"} if self.releases else {}
        return self.environment.variables() | quiet

    def title(self, step: str) -> str:
        if self.releases:
            return f"{self.releases.name} {step}"
        assert self.checkout
        return self.checkout.repository.title(step)

    def prepare(self, step: str, log: Path) -> None:
        """Raises CannotRun. Every step has the same paths, which lets ccache work."""
        if step == self._ready:
            return
        self._ready = None
        if self.checkout:
            self.checkout.prepare(self.head or step)
            self.directory.mkdir(parents=True, exist_ok=True)
            for path in sorted(self.checkout.missing_submodules):
                self.journal.note(f"The submodule {path} was left empty: your clone lacks it.")
        self.environment.create()
        if self.releases:
            installed = self.releases.install(step)
            self.journal.packages[step] = {name: each.version for name, each in installed.items()}
            self.journal.note(*self.releases.notes)
            released = installed[self.releases.name].modules
            self.environment.complete(self.releases.pinned(installed), released)
        else:
            self.environment.complete({}, ())
        if self.build:
            words = ["/bin/sh", "-c", self.environment.text_for(self.build)]
            ended = self.launcher.run(words, self.directory, self.variables())
            write_whole(log, without((), ended.output))
            if ended.status:
                raise CannotRun(f"the build ended with status {ended.status}:\n{ended.last_words}")
        self._ready = step
