import importlib.util
import itertools
import json
import os
import shutil
import subprocess
import sys
import textwrap
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from hypothesis import settings
from made_runs import make_run

import gpurepro
from gpurepro._cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

HARNESS = Path(__file__).parents[1] / "harness"
PYTHONPATH = os.pathsep.join(filter(None, [str(HARNESS), os.getenv("PYTHONPATH")]))
PRELUDE = "from gpurepro import Crash, CudaError, Hang, Leak, Raises, WrongResult, case\n"
MOCKS = Path(__file__).parent / "mock_driver"
HIDE = """
import importlib.machinery as machinery, sys

class Hiding(machinery.PathFinder):
    @classmethod
    def find_spec(cls, name, *rest):
        return None if name in HIDDEN else super().find_spec(name, *rest)

    @classmethod
    def find_distributions(cls, *arguments, **keywords):
        found = super().find_distributions(*arguments, **keywords)
        return (each for each in found if not each._path.name.startswith(HIDDEN))

sys.meta_path[sys.meta_path.index(machinery.PathFinder)] = Hiding
"""
# A new network namespace has only a loopback interface, which starts switched off.
LOOPBACK_ONLY = """
import fcntl, os, socket, struct, sys
fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sH22x", b"lo", 1))  # SIOCSIFFLAGS, IFF_UP
os.execv(sys.argv[1], sys.argv[1:])
"""


def pytest_runtest_setup(item):
    if item.get_closest_marker("pytorch") and not importlib.util.find_spec("torch"):
        pytest.skip("needs PyTorch")


class Project:
    """A user's folder, in which commands run as real processes."""

    def __init__(self, path):
        self.path, self.wrapper = path, []
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTEST", "GITHUB"))}
        self.env = inherited | {
            "PYTHONPATH": PYTHONPATH,
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",  # the development tools' plugins are slow
            "PYTEST_PLUGINS": "pytest_timeout",
            "GPUREPRO_LOCKS": str(path / "locks"),
        }

    def write(self, name, text):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text))
        return path

    def cases(self, text, name="cases/test_it.py"):
        return self.write(name, PRELUDE + textwrap.dedent(text))

    def hiding(self, *packages):
        """The environment of a machine on which these are not installed."""
        self.write("hiding/sitecustomize.py", f"HIDDEN = {packages!r}\n{HIDE}")
        return {"PYTHONPATH": f"{self.path / 'hiding'}:{self.env['PYTHONPATH']}"}

    def start(self, *arguments, env=None, **options):
        command = [*self.wrapper, sys.executable, *map(str, arguments)]
        pipes = {
            "stdout": subprocess.PIPE,
            "stderr": subprocess.STDOUT,
            "stdin": subprocess.DEVNULL,
        }
        env = self.env | (env or {})
        return subprocess.Popen(command, cwd=self.path, env=env, text=True, **pipes | options)

    def python(self, *arguments, timeout=240, **options):
        process = self.start(*arguments, **options)
        try:
            output, errors = process.communicate(timeout=timeout)
        finally:
            process.kill()
        return subprocess.CompletedProcess(process.args, process.returncode, output, errors)

    def gpurepro(self, *arguments, **options):
        return self.python("-m", "gpurepro", *arguments, **options)

    def run(self, *arguments, out="out", **options):
        return self.gpurepro("run", "--out", out, *arguments, **options)

    def pytest(self, *arguments, out="out", **options):
        ours = ["-p", "gpurepro", *([f"--gpurepro-out={out}"] if out else [])]
        return self.python("-m", "pytest", *ours, *arguments, **options)

    def table(self, out="out"):
        return gpurepro.load(self.path / out)

    def cell(self, part, out="out"):
        """The one row whose id has this text."""
        (row,) = (row for row in self.table(out).itertuples() if part in row.id)
        return row

    def trials(self, part="", out="out"):
        lines = (self.path / out / "trials.jsonl").read_text().splitlines()
        return [record for record in map(json.loads, lines) if part in record["id"]]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def offline(project):
    """A project in a network of its own, since PyTorch's store listens on every interface."""
    project.wrapper = ["unshare", "--map-root-user", "--net", sys.executable, "-c", LOOPBACK_ONLY]
    if (tried := project.python("-c", "")).returncode:
        pytest.skip(f"needs a network namespace: {tried.stdout}")
    return project


@pytest.fixture(scope="module")
def shared_project(tmp_path_factory):
    """For a module whose tests read one run."""
    return Project(tmp_path_factory.mktemp("project"))


@pytest.fixture(scope="session")
def with_repro():
    """The environment for cases that import from `repro`."""
    return {"PYTHONPATH": f"{PYTHONPATH}{os.pathsep}{HARNESS.parent}"}


@pytest.fixture(scope="session")
def mock_driver(tmp_path_factory):
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    folder = tmp_path_factory.mktemp("driver")
    shutil.copytree(MOCKS, folder, dirs_exist_ok=True)
    flags = ["-shared", "-fPIC", "-Wl,-soname,libcuda.so.1", "-o", folder / "libcuda.so.1"]
    subprocess.run(["cc", MOCKS / "libcuda.c", *flags, "-ldl"], check=True)
    return folder


@pytest.fixture
def machine(project, mock_driver):
    """A project on a machine with four mock GPUs."""
    project.env.pop("CUDA_VISIBLE_DEVICES", None)
    project.env |= {"LD_LIBRARY_PATH": str(mock_driver), "MOCK_GPUS": "4"}
    for module in MOCKS.glob("*.py"):
        shutil.copy(module, project.path)
    return project


@pytest.fixture(scope="session")
def wait_until():
    def wait(condition, seconds=60):
        give_up = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < give_up, "it never happened"
            time.sleep(0.02)

    return wait


@pytest.fixture(scope="session")
def is_alive():
    def alive(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return alive


@pytest.fixture
def made(tmp_path):
    """Makes runs, each a day after the last."""
    days = itertools.count(1)

    def make(cells, **about):
        day = next(days)
        return make_run(tmp_path / f"night{day}", cells, day, **about)

    return make


@pytest.fixture
def command(capsys, monkeypatch):
    """The commands that start no trial need no process of their own."""
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["gpurepro", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        output, errors = capsys.readouterr()
        return SimpleNamespace(status=ended.value.code, output=output, errors=errors)

    return call


@pytest.fixture
def sanitizer(project):
    """Puts a stand-in for the tool on PATH, which prints the project's TOOL_SAYS."""
    script = (MOCKS / "compute_sanitizer.txt").read_text()
    project.write("bin/compute-sanitizer", f"#!{sys.executable} -S\n{script}").chmod(0o755)
    project.env["PATH"] = f"{project.path / 'bin'}{os.pathsep}{project.env['PATH']}"
