"""A trial's files, which the driver names by process id, and asking for dumps at a deadline."""

import contextlib
import os
import time
from pathlib import Path

from gpurepro._execution.exit_codes import is_exiting

PATIENCE = 15.0  # seconds for all of a trial's dumps
_SETTLED = 2.0  # a process that lives on has finished its dump once the file rests this long


def variables(folder: Path) -> dict[str, str]:
    """There is no skip_abort: with it, a driver may drop the error and let the program go on."""
    skipped = "nonrelocated_elf_images global_memory shared_memory local_memory constbank_memory"
    return {
        "CUDA_ENABLE_COREDUMP_ON_EXCEPTION": "1",
        "CUDA_ENABLE_USER_TRIGGERED_COREDUMP": "1",
        "CUDA_COREDUMP_GENERATION_FLAGS": ",".join(f"skip_{each}" for each in skipped.split()),
        "CUDA_ENABLE_LIGHTWEIGHT_COREDUMP": "1",  # the same, for drivers that predate the flags
        "CUDA_COREDUMP_FILE": f"{folder}/%p.dump",
        "CUDA_COREDUMP_PIPE": f"{folder}/%p.pipe",
    }


def dumps(folder: Path) -> list[Path]:
    """The oldest first."""
    found = [path for path in folder.glob("*.dump") if path.is_file()]
    return sorted(found, key=lambda path: path.stat().st_mtime_ns)


def asked_for(folder: Path) -> list[Path]:
    """The dumps that were asked for at the deadline, whether they came or not."""
    return [path.with_suffix(".dump") for path in folder.glob("*.asked")]


def ask_for_dumps(folder: Path) -> None:
    """Of every process that has started CUDA, and all at once, since each then aborts."""
    awaited = []
    for pipe in folder.glob("*.pipe"):
        # A pipe with no reader is that of a process which has ended, and it refuses to open.
        with contextlib.suppress(OSError), open(pipe, "wb", 0, opener=_without_waiting) as file:
            awaited.append(pipe.with_suffix(".dump"))
            if not awaited[-1].exists():  # otherwise it has met an exception
                pipe.with_suffix(".asked").touch()
                file.write(bytes(1 << 16))
    give_up = time.monotonic() + PATIENCE
    while any(map(_is_pending, awaited)) and time.monotonic() < give_up:
        time.sleep(0.02)


def _without_waiting(path: str, _: int) -> int:
    return os.open(path, os.O_WRONLY | os.O_NONBLOCK)


def _is_pending(dump: Path) -> bool:
    with contextlib.suppress(OSError):
        if (status := dump.stat()).st_size and time.time() > status.st_mtime + _SETTLED:
            return False
    pid = dump.stem
    return pid.isdecimal() and os.path.exists(f"/proc/{pid}") and not is_exiting(int(pid))
