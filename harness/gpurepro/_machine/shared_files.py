"""Lock and marker files that the runs of several users share, in a folder such as /tmp."""

import contextlib
import fcntl
import os
import tempfile
from io import FileIO
from pathlib import Path


def open_shared(path: Path) -> FileIO:
    """Opens the file for reading and writing, after making it for all users if it is missing.

    In a sticky folder, another user's file cannot be removed or replaced, and under
    fs.protected_regular it cannot be opened with O_CREAT either.
    """
    if not os.path.lexists(path):
        # Linked into place, so that nobody finds it before it has its mode.
        with tempfile.NamedTemporaryFile(dir=path.parent) as new:
            os.fchmod(new.fileno(), 0o666)
            with contextlib.suppress(FileExistsError):
                os.link(new.name, path)
    return FileIO(os.open(path, os.O_RDWR | os.O_NOFOLLOW), "r+")


class Lock:
    def __init__(self, file: FileIO) -> None:
        self._file = file

    def release(self) -> None:
        with self._file:
            fcntl.flock(self._file, fcntl.LOCK_UN)  # a forked child may have the file open too


def try_lock(path: Path) -> Lock | None:
    """None if someone holds it."""
    file = open_shared(path)
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        return None
    return Lock(file)
