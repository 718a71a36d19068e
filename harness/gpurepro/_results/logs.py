"""The logs and artifacts that a journal names. It may come from anywhere, so paths are checked."""

from pathlib import Path

from gpurepro._results.writer import SUBFOLDERS


def find_log(folder: Path, name: str) -> Path | None:
    """None for a file that was not kept, or a name that leads out of the run's own."""
    try:
        path = (folder / name).resolve()
        is_inside = any(path.is_relative_to(folder.resolve() / each) for each in SUBFOLDERS)
        return path if is_inside and path.is_file() else None
    except (OSError, ValueError, RuntimeError):
        return None


def excerpt(folder: Path, name: str, size: int) -> str | None:
    """About `size` bytes of a log: its start, and more of its end, where the cause usually is."""
    path = find_log(folder, name)
    if path is None:
        return None
    try:
        with open(path, "rb") as log:
            length = path.stat().st_size
            data = log.read(size if length <= size else size // 4)
            if length > size:
                log.seek(length - size * 3 // 4)
                data += f"\n[... the rest is in {name}]\n".encode() + log.read(size)
    except OSError:
        return None
    return data.decode(errors="backslashreplace")
