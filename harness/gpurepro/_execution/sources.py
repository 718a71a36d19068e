"""The project's files that cases depend on, found without running them.

A body may import a module that collection never loads, so imports are read from the text. A
package counts as a whole, which covers relative imports and the kernels that lie beside the code.
"""

import contextlib
import hashlib
import importlib.util
import os
import re
import secrets
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

OUTSIDE = "(outside)"  # the folder in which modules from outside the project are listed
_CODE = {".py", ".cu", ".cuh", ".c", ".cc", ".cpp", ".h", ".hpp", ".ptx", ".so", ".ini", ".toml"}
_HASHED = 4 << 20  # a larger library is known by its size and time
_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+(\w+)[\w.]*[ \t]+import\b|import[ \t]+([^\n#;]+))"
    r"|(?:import_module|importorskip|__import__)\(\s*f?[\"'](\w+)",
    re.MULTILINE,
)
_FILE_NAME = re.compile(r"[\"'](\w[\w./-]{0,200}\.\w{1,8})[\"']")


class Sources:
    def __init__(self, root: Path, starts: Iterable[Path], modules: Iterable[str] = ()) -> None:
        """`starts` are the cases' files and the configuration; `modules` are preloaded ones."""
        self.root = root
        self.files: dict[str, Path] = {}  # code and data, by a name that is the same everywhere
        self.import_roots: list[str] = []
        self._seen: set[Path | str] = {"gpurepro", "__main__", *sys.stdlib_module_names}
        self._unread: list[tuple[Path, Path]] = []
        for path in starts:
            self._add_start(path)
        for name in modules:
            self._add_module(name.partition(".")[0])
        while self._unread:
            self._follow(*self._unread.pop())

    def digests(self) -> dict[str, str]:
        """Of the code alone: a case may well write to a data file."""
        code = {name: path for name, path in self.files.items() if path.suffix in _CODE}
        digests = {name: _digest(code[name]) for name in sorted(code)}
        if not any(name.endswith(".py") for name in code):
            # Even the cases' own files are missing, so no other run may pass for the same code.
            digests["(unknown sources)"] = secrets.token_hex(8)
        return digests

    def _add_start(self, path: Path) -> None:
        inside = path.is_relative_to(self.root)
        base = self.root if inside else path.parent
        self._add_file(path, base)
        if path.suffix != ".py":
            return
        if path.parent != base:
            self._add_folder(path.parent, base)
        for folder in path.parents:
            if folder.is_relative_to(base):
                self._add_file(folder / "conftest.py", base)
                self._add_file(folder / "__init__.py", base)

    def _add_module(self, name: str) -> None:
        if name in self._seen:
            return
        self._seen.add(name)
        try:
            spec = importlib.util.find_spec(name)  # a top-level name, so nothing is imported
        except (ImportError, ValueError, AttributeError):
            return
        if spec is None:
            return
        places = spec.submodule_search_locations or ([spec.origin] if spec.origin else [])
        for place in (Path(os.path.abspath(each)) for each in places):
            if self._is_installed(place) or not place.exists():
                continue
            inside = place.parent.is_relative_to(self.root)
            base = self.root if inside else place.parent
            home = str(place.parent.relative_to(base)) if inside else OUTSIDE
            self.import_roots += [home] * (home not in self.import_roots)
            (self._add_folder if place.is_dir() else self._add_file)(place, base)

    def _is_installed(self, path: Path) -> bool:
        """The bundled catalogue is installed, and yet it is the project."""
        homes = [*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib")]
        parts = path.relative_to(self.root).parts if path.is_relative_to(self.root) else path.parts
        return bool({"site-packages", "dist-packages"} & set(parts)) or any(
            path.is_relative_to(home) and not self.root.is_relative_to(home) for home in homes
        )

    def _add_folder(self, folder: Path, base: Path) -> None:
        if folder not in self._seen:
            self._seen.add(folder)
            for path in _walk(folder):
                self._add_file(path, base)

    def _add_file(self, path: Path, base: Path) -> None:
        if path in self._seen or not os.path.isfile(path):
            return
        self._seen.add(path)
        name = str(path.relative_to(base))
        self.files[name if base == self.root else f"{OUTSIDE}/{name}"] = path
        if path.suffix == ".py":
            self._unread.append((path, base))

    def _follow(self, path: Path, base: Path) -> None:
        try:
            text = path.read_text("utf-8", "replace")
        except OSError:
            return
        for first, several, called in _IMPORT.findall(text):
            for name in re.findall(r"(?:^|,)\s*(\w+)", first or several or called):
                self._add_module(name)
        for name in set(_FILE_NAME.findall(text)):
            for folder in (path.parent, base):
                if ".." not in name:
                    self._add_file(folder / name, base)


def _walk(top: Path) -> Iterator[Path]:
    for folder, folders, files in os.walk(top):
        if "pyvenv.cfg" in files or "trials.jsonl" in files:  # an environment, or a run
            folders.clear()
            continue
        folders[:] = [name for name in folders if name[0] != "." and name != "__pycache__"]
        yield from (Path(folder, name) for name in files if name[0] != ".")


def _digest(path: Path) -> str:
    content = b"unreadable"
    with contextlib.suppress(OSError):
        about = path.stat()
        large = about.st_size > _HASHED and path.suffix == ".so"
        content = f"{about.st_size} {about.st_mtime_ns}".encode() if large else path.read_bytes()
    return hashlib.sha256(content).hexdigest()[:16]
