"""Where the bundled catalogue is. A wheel carries its code and its pages in this folder."""

from pathlib import Path

_HERE = Path(__file__).resolve().parent
INDEX = _HERE / "index.json"  # each case's signatures and kinds; a script generates it


def root() -> Path:
    """The folder that holds `cases/`, `repro/` and `docs/`, in a wheel or in a checkout."""
    return _HERE if (_HERE / "cases").is_dir() else _HERE.parents[2]


def is_bundled(rootdir: Path) -> bool:
    """Whether a session with this rootdir runs the catalogue from outside a project."""
    return rootdir.resolve() == root() and not Path.cwd().is_relative_to(root())
