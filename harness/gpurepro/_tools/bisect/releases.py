"""The releases of a package, and installing one with all that must move with it."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from packaging.version import InvalidVersion, Version
from uv import find_uv_bin

from gpurepro._machine.environment import normalised
from gpurepro._model.problems import BadInput, Problem
from gpurepro._search.bisect import History
from gpurepro._search.shrink import CannotRun
from gpurepro._tools.bisect.environment import Environment, inherited
from gpurepro._tools.bisect.installation import Package, packages_in
from gpurepro._tools.bisect.processes import Ended, Launcher

MAX_RELEASES = 1000
_DEEPEST = 10  # rounds of installing what is still missing
_NAME = re.compile(r"[A-Za-z0-9]([\w.-]*[A-Za-z0-9])?", re.ASCII)
_PIN = re.compile(r"^([\w.-]+)==(\S+)", re.MULTILINE)
# uv does not read pip's settings. Without them, a private name would be sought on PyPI.
_FROM_PIP = ("index-url", "extra-index-url", "find-links", "no-index")


def ends_of(package: str, good: str, bad: str) -> tuple[Version, Version]:
    if not _NAME.fullmatch(package):
        raise BadInput(f"--package takes the name that a package is installed by, not {package!r}")
    if normalised(package) == "gpurepro":
        raise BadInput("--package cannot be gpurepro itself")
    try:
        ends = Version(good), Version(bad)
    except InvalidVersion as error:
        raise BadInput(f"with --package, --good and --bad are versions: {error}") from None
    if ends[0] >= ends[1]:
        raise BadInput("--good must be an earlier release than --bad")
    return ends


class Releases:
    def __init__(
        self,
        package: str,
        sources: Sequence[str],
        environment: Environment,
        work: Path,
        launcher: Launcher,
    ) -> None:
        """`sources` are options of uv that say where packages are."""
        self.name, self._environment = normalised(package), environment
        self._work, self._launcher = work, launcher
        self._users = environment.users.packages
        # An index could have something else under the name of the wheels in a folder.
        self._sources = [*sources, *["--no-index"] * ("--index-url" not in sources)]
        self._sources = self._sources if sources else self._of_pip()
        self.notes: list[str] = []

    def history(self, good: Version, bad: Version) -> History:
        """uv lists nothing, so it is asked again and again for the newest that is left.

        That leaves out what is yanked, or not made for this Python and machine.
        """
        with_previews = good.is_prerelease or bad.is_prerelease
        previews = "--prerelease=allow" if with_previews else "--prerelease=disallow"
        steps = [bad]
        while len(steps) <= MAX_RELEASES:
            low, high = good.public, steps[-1].public
            wanted = f"{self.name}>={low},!={low},<={high},!={high}"
            ended = self._resolve([wanted], {}, "--no-deps", "--resolution=highest", previews)
            if ended.status and "No solution found" in ended.output:
                return History.linear([str(each) for each in reversed([*steps, good])])
            found = Version(self._pins(ended).get(self.name, "0"))
            if not good < found < steps[-1]:
                raise Problem(f"uv could not list the releases of {self.name}:\n{ended.last_words}")
            steps.append(found)
        raise BadInput(f"there are more releases between the two than the limit of {MAX_RELEASES}")

    def install(self, version: str) -> dict[str, Package]:
        """Gives all that was installed.

        All that it depends on comes along, since libraries find each other by relative paths.
        The user's versions are kept wherever this release allows them.
        """
        kept = {name: each.version for name, each in self._users.items() if name != self.name}
        wanted, dependants = f"{self.name}=={version}", self._dependants(version)
        ended = self._resolve([wanted, *dependants], kept)
        if ended.status and dependants:
            ended = self._resolve([wanted], kept)
            self.notes += [
                f"{name} does not accept every release of {self.name} that it ran with."
                for name in dependants
            ]
        # Where the sources lack something, such as what conda installed, the user's stands in.
        missing = [wanted] if ended.status else ["-r", str(self._work / "pins.txt")]
        for _ in range(_DEEPEST):
            ended = self._uv("install", "--no-deps", "--compile-bytecode", *missing)
            if ended.status:
                raise CannotRun(f"it could not be installed:\n{ended.last_words}")
            installed = packages_in([self._environment.site])
            if not (missing := list(self._unmet(installed))):
                break
        else:
            raise CannotRun(f"its requirements conflict: {', '.join(missing)}")
        got = installed[self.name].version if self.name in installed else "0"
        if Version(version) not in (Version(got), Version(Version(got).public)):
            raise CannotRun(f"uv's settings made it install {got} instead")
        return installed

    @property
    def _python(self) -> str:
        return self._environment.site.parent.name.removeprefix("python").removesuffix("t")

    def _is_local(self, name: str) -> bool:
        """An index may have something else under the name of what came from a folder or URL."""
        is_the_users = name in self._users and self._users[name].source is not None
        return name != self.name and (is_the_users or name == "gpurepro")

    def _dependants(self, version: str) -> list[str]:
        """Those that refuse this release, as torchvision does all of torch's but one."""
        return [
            package.name
            for package in self._users.values()
            if package.name != self.name and not self._is_local(package.name)
            for each in package.requirements(self._python)
            if normalised(each.name) == self.name and not each.specifier.contains(version, True)
        ]

    def _unmet(self, installed: Mapping[str, Package]) -> Iterator[str]:
        for package in installed.values():
            for each in package.requirements(self._python):
                name = normalised(each.name)
                present = installed.get(name) or self._users.get(name)
                if present and each.specifier.contains(present.version, True):
                    continue
                if present and self._is_local(name):
                    raise CannotRun(
                        f"{package.name} needs {each}, and your {name} {present.version} came "
                        "from no index, so it is not replaced"
                    )
                yield f"{name}{each.specifier}"

    def pinned(self, installed: Mapping[str, Package]) -> dict[str, list[str]]:
        """The folders that each module must come from."""
        site = self._environment.site
        replaced = [self._users[name] for name in installed if name in self._users]
        modules = {name for each in (*installed.values(), *replaced) for name in each.modules}
        pinned = {module: [str(site)] for module in modules}
        for package in self._users.values():  # `nvidia` and `google` have parts in many wheels
            for module in package.modules & modules if package.name not in installed else ():
                start = site / module / "__init__.py"
                if not start.exists() or start.stat().st_size == 0:
                    pinned[module].append(str(package.distribution.locate_file("")))
        return {module: list(dict.fromkeys(folders)) for module, folders in pinned.items()}

    def _resolve(self, wanted: Sequence[str], preferred: Mapping[str, str], *options: str) -> Ended:
        """uv prefers the versions that it finds in the file it is about to write."""
        files = {name: self._work / f"{name}.txt" for name in ("wanted", "pins", "local")}
        files["wanted"].write_text("\n".join(wanted))
        valid = {name: version for name, version in preferred.items() if _is_version(version)}
        files["pins"].write_text("".join(f"{k}=={v}\n" for k, v in valid.items()))
        local = filter(self._is_local, self._users)
        files["local"].write_text("".join(f"{name} ; sys_platform == 'none'\n" for name in local))
        words = str(files["wanted"]), "-o", str(files["pins"]), "--overrides", str(files["local"])
        return self._uv("compile", *words, "--no-header", "--no-annotate", *options)

    def _pins(self, ended: Ended) -> dict[str, str]:
        text = "" if ended.status else (self._work / "pins.txt").read_text()
        return {normalised(name): version for name, version in _PIN.findall(text)}

    def _uv(self, command: str, *words: str) -> Ended:
        """In the user's folder, whose uv.toml or pyproject.toml may name an index."""
        python = (
            self._environment.python if command == "install" else self._environment.users.python
        )
        ours = [find_uv_bin(), "pip", command, "--quiet", "--python", str(python), *self._sources]
        return self._launcher.run([*ours, *words], Path.cwd(), inherited())

    def _of_pip(self) -> list[str]:
        if "pip" not in self._users or inherited().keys() & {"UV_INDEX_URL", "UV_DEFAULT_INDEX"}:
            return []
        words = [str(self._environment.users.python), "-m", "pip", "config", "list"]
        listed = self._launcher.run(words, self._work).output
        options: list[str] = []
        for name in _FROM_PIP:
            values = dict(re.findall(rf"^(:env:|install|global)\.{name}=(.+)$", listed, re.M))
            value = values.get(":env:") or values.get("install") or values.get("global") or "''"
            for each in ast.literal_eval(value).split():
                if name == "no-index":
                    options += ["--no-index"] * (each.lower() in ("1", "true", "yes", "on"))
                elif not each.startswith("/") or Path(each).exists():  # pip only warns of those
                    options += [f"--{name}", each]
        # pip looks in every index. uv would stop at the first, and miss the releases that it lacks.
        if "--extra-index-url" in options and "UV_INDEX_STRATEGY" not in inherited():
            options.append("--index-strategy=unsafe-best-match")
        return options


def _is_version(text: str) -> bool:
    try:
        Version(text)
    except InvalidVersion:
        return False
    return True
