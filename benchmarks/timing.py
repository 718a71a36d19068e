"""What the speed benchmarks share: a scratch project, and timing whole commands in it."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]


class Bench:
    def __init__(self) -> None:
        self._temporary = tempfile.TemporaryDirectory()
        self.folder = Path(self._temporary.name)
        path = [str(ROOT / "harness"), *filter(None, [os.environ.get("PYTHONPATH")])]
        path = [os.path.abspath(entry) for entries in path for entry in entries.split(os.pathsep)]
        self.env = os.environ | {"PYTHONPATH": os.pathsep.join(path)}
        self._runs = 0

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text)

    def seconds(self, *command: object, **env: str) -> float:
        """A command that fails has no time worth reporting."""
        started = time.perf_counter()
        done = subprocess.run(
            list(map(str, command)), cwd=self.folder, env=self.env | env, capture_output=True
        )
        if done.returncode:
            sys.exit(f"{command} failed:\n{(done.stdout + done.stderr).decode()[-3000:]}")
        return time.perf_counter() - started

    @property
    def last_run(self) -> Path:
        return self.folder / f"run{self._runs}"

    def run_command(self, *arguments: object) -> list[str]:
        self._runs += 1
        return [
            sys.executable,
            "-m",
            "gpurepro",
            "run",
            "--out",
            str(self.last_run),
            *map(str, arguments),
        ]

    def run(self, *arguments: object) -> float:
        return self.seconds(*self.run_command(*arguments))

    def per_trial(
        self, case: str, few: int, many: int, *arguments: object
    ) -> tuple[float, float, float]:
        """The cost of an added trial, the rest of the command's time, and the whole of it."""
        short, long = (self.run(case, "--trials", count, *arguments) for count in (few, many))
        each = (long - short) / (many - few)
        return each, long - many * each, long


def show(measure: str, result: str, against: str = "") -> None:
    print(f"| {measure} | {result} | {against} |", flush=True)


def heading() -> None:
    print("| measure | result | against |\n|---|---|---|")
