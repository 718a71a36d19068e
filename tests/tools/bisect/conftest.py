import json
import os
import subprocess
import sysconfig
import textwrap
import venv
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

HARNESS = Path(__file__).parents[3] / "harness"
# The fault is drawn from a seeded sequence that goes on from trial to trial.
LIBRARY = """
import os
VERSION = {version}
def total():
    if not 0 < {rate} < 1:
        return 6 + {rate}
    import random
    with open(os.environ["DRAWS"], "a") as draws:
        print(file=draws, flush=True)
        return 6 + (random.Random(draws.tell()).random() < {rate})
"""


class User:
    """Has a git repository and a virtual environment, and checks that bisect changes neither."""

    def __init__(self, project):
        self.home, self.venv = project.path, project.path / "venv"
        self.repo, self.out = self.home / "my repo", self.home / "out"
        self.write, self.wheels = project.write, self.home / "wheels"
        self.python = self.venv / "bin/python"
        venv.create(self.venv, symlinks=True)
        self.site = next(self.venv.glob("lib/*/site-packages"))
        (self.site / "tools.pth").write_text(f"{HARNESS}\n{sysconfig.get_path('purelib')}\n")
        dropped = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "PIP_", "UV_", "GIT_")
        self.env = {k: v for k, v in project.env.items() if not k.startswith(dropped)} | {
            "PATH": f"{self.python.parent}{os.pathsep}{project.env['PATH']}",
            "XDG_CACHE_HOME": str(self.home / "cache"),
            "DRAWS": str(self.home / "draws"),
            "UV_OFFLINE": "1",
        }
        self.repo.mkdir()
        self.commits = []

    def git(self, *words, given=None, folder=None):
        words = ["git", "-C", folder or self.repo, *words]
        return subprocess.check_output(words, input=given, text=True, env=self.env).strip()

    def history(self, changes, folder=None):
        """A commit for each dict of files. A file may be a (mode, object) pair."""
        stream = ""
        for number, files in enumerate(changes):
            stream += "commit refs/heads/main\ncommitter A <a@example.com> 1700000000 +0000\n"
            stream += f"data <<END\nchange {number}\nEND\n"
            for path, text in files.items():
                if isinstance(text, tuple):
                    stream += f"M {' '.join(text)} {path}\n"
                else:
                    stream += f"M 755 inline {path}\ndata <<END\n{textwrap.dedent(text)}\nEND\n"
        self.git("init", "--quiet", "--initial-branch=main", folder=folder)
        self.git("fast-import", "--quiet", given=stream, folder=folder)
        self.git("reset", "--quiet", "--hard", folder=folder)
        self.commits = self.git("rev-list", "--reverse", "main", folder=folder).split()
        return self.commits

    def library(self, version, rate):
        return LIBRARY.format(version=version, rate=rate)

    def planted(self, commits, first, rate=1, **files):
        """`lib` goes wrong at commit `first`. Commit 0 is the good end, and has the `files`."""
        changes = [{"lib.py": self.library(n, rate * (n >= first))} for n in range(commits + 1)]
        self.history([changes[0] | files, *changes[1:]])

    def wheel(self, name, version, files, requires=()):
        about = f"{name}-{version}.dist-info"
        files = files | {
            f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
            + "".join(f"Requires-Dist: {each}\n" for each in requires),
            f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        }
        files[f"{about}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{about}/RECORD"])
        self.wheels.mkdir(exist_ok=True)
        path = self.wheels / f"{name}-{version}-py3-none-any.whl"
        with zipfile.ZipFile(path, "w") as wheel:
            for member, text in files.items():
                wheel.writestr(member, text)
        return path

    def install(self, wheel):
        zipfile.ZipFile(wheel).extractall(self.site)

    def start(self, *words):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(list(map(str, words)), cwd=self.repo, env=self.env, **pipes)

    def run(self, *words):
        with self.start(*words) as process:
            try:
                output = process.communicate(timeout=240)[0]
            finally:
                process.kill()
        print(output)
        return SimpleNamespace(status=process.returncode, output=output)

    def gpurepro(self, *words):
        return self.run(self.python, "-m", "gpurepro", *words)

    def words(self, *more):
        ends = [] if "--good" in more else ["--good", self.commits[0], "--bad", "main"]
        return [self.python, "-m", "gpurepro", "bisect", "--out", self.out, *ends, *more]

    def bisect(self, *more):
        before = self.belongings()
        ended = self.run(*self.words(*more))
        assert self.belongings() == before
        assert not list(self.home.glob("cache/gpurepro/bisect/*"))
        answer = self.out / "bisect.json"
        return SimpleNamespace(
            **vars(ended), **(json.loads(answer.read_text()) if answer.exists() else {})
        )

    def belongings(self):
        installed = (path for path in self.venv.rglob("*") if "__pycache__" not in path.parts)
        paths = [*self.repo.rglob("*"), *installed]
        return {path: path.is_dir() or path.lstat().st_mtime_ns for path in paths}


@pytest.fixture
def user(project):
    return User(project)
