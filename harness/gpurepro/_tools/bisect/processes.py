"""Running git, uv, builds and trials within the budget, and leaving no process behind."""

import contextlib
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

from gpurepro._execution.schedule.supervisor_client import kill_tree
from gpurepro._execution.supervisor.reaping import die_with_parent
from gpurepro._model.secrets import without
from gpurepro._reports.text import uncoloured
from gpurepro._search.shrink import OutOfTime

_LOOK = 0.02  # seconds between looks at a process
_GRACE = 60.0  # for an interrupted run to tear its fixtures down and write its reports

Words = Sequence[str | Path]


class Ended(NamedTuple):
    status: int
    output: str

    @property
    def last_words(self) -> str:
        return without((), uncoloured("\n".join(self.output.strip().splitlines()[-12:])))[-1500:]


class Launcher:
    _deadline: float | None = None

    def allow(self, seconds: float | None) -> None:
        """After this long, what is running is ended, and OutOfTime is raised."""
        self._deadline = None if seconds is None else time.monotonic() + seconds

    def run(
        self,
        words: Words,
        directory: Path,
        environment: Mapping[str, str] | None = None,
        stop_when: Callable[[], bool] | None = None,
    ) -> Ended:
        """With `stop_when`, the program is one that ends in good order on SIGTERM."""
        self._check_time()
        with tempfile.TemporaryFile() as output:
            process = subprocess.Popen(
                words,
                cwd=directory,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,  # Ctrl-C then reaches it once, through us
                preexec_fn=die_with_parent,
            )
            try:
                while not _has_ended(process) and not (stop_when and stop_when()):
                    self._check_time()
                    time.sleep(_LOOK)
            finally:
                _end(process, _GRACE if stop_when else 0)
            output.seek(0)
            return Ended(process.returncode, output.read().decode(errors="replace"))

    def _check_time(self) -> None:
        if self._deadline is not None and time.monotonic() >= self._deadline:
            raise OutOfTime


def _has_ended(process: "subprocess.Popen[bytes]") -> bool:
    """Without reaping it, so that its id still names its group when that is killed."""
    return os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None


def _end(process: "subprocess.Popen[bytes]", grace: float) -> None:
    try:
        os.kill(process.pid, signal.SIGTERM if grace else 0)
        give_up = time.monotonic() + grace
        while not _has_ended(process) and time.monotonic() < give_up:
            time.sleep(_LOOK)
    finally:
        if not _has_ended(process):
            kill_tree(psutil.Process(process.pid))
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
