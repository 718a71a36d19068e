import itertools
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest
from mock_gpu import build_mock

from gpurepro._instruments import native

HERE = Path(__file__).parent
PRELUDE = """\
import ctypes, os, sys, threading, time
from mock_gpu import *
library = ctypes.CDLL(None)
"""


class Outcome(NamedTuple):
    status: int
    output: str
    records: list

    @property
    def record(self):
        """That of the only process, which succeeded."""
        assert self.status == 0, self.output
        (record,) = self.records
        return record


class Bench:
    """Runs programs on the mock driver, under the library."""

    def __init__(self, folder, environment):
        self.folder, self.environment = folder, dict(environment)
        self._numbers = itertools.count()

    def script(self, text):
        path = self.folder / f"program{next(self._numbers)}.py"
        path.write_text(PRELUDE + textwrap.dedent(text))
        return path

    def compile(self, source, *options):
        program = self.folder / Path(source).stem
        driver = Path(self.environment["LD_LIBRARY_PATH"], "libcuda.so.1")
        command = ["cc", "-g", "-pthread", f"-I{native.building.SOURCES}", source, driver]
        subprocess.run([*command, *options, "-o", program], check=True)
        return program

    def command(self, command, plan=None, **variables):
        folder = self.folder / f"trial{next(self._numbers)}"
        planned = native.write_plan(plan, folder) if plan else {}
        done = subprocess.run(
            command,
            env=self.environment | planned | variables,
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=200,
        )
        return Outcome(done.returncode, done.stdout.strip(), native.read_records(folder))

    def python(self, text, plan=None, *arguments, **variables):
        command = [sys.executable, "-S", self.script(text), *arguments]
        return self.command(command, plan, **variables)


@pytest.fixture(scope="session")
def on_mock(tmp_path_factory):
    """The environment of a machine with two mock GPUs, and a cache of its own."""
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    hidden = ("CUDA_", "MOCK_", "RANK", "SLURM_", "OMPI_", "PMI_")
    return {
        **{name: value for name, value in os.environ.items() if not name.startswith(hidden)},
        **build_mock(tmp_path_factory.mktemp("driver")),
        "MOCK_GPUS": "2",
        "XDG_CACHE_HOME": str(tmp_path_factory.mktemp("cache")),
        "PYTHONPATH": str(HERE),
    }


@pytest.fixture(scope="session")
def library(on_mock):
    return native.build(on_mock, flags=["-Werror"])


@pytest.fixture
def bench(tmp_path, on_mock, library):
    return Bench(tmp_path, on_mock | native.preload(library, on_mock))
