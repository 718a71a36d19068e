import os
import re
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

NATIVE = Path(__file__).parents[2] / "instruments" / "native"
sys.path.insert(0, str(NATIVE))

from mock_gpu import build_mock  # noqa: E402

# A stand-in for a framework, on the mock driver, whose kernels really fault and really block.
FRAMEWORK = """
import ctypes, functools, os
from mock_gpu import Gpu

def note(name, text=""):
    with open(name, "a") as file:
        file.write(f"{text}\\n")

note("imports", os.getpid())
gpu = functools.cache(Gpu)

def work():
    memory = gpu().alloc(4)
    gpu().launch("fill", memory, 1, 7)
    assert gpu().read(memory) == [7]
    gpu().free(memory)

def silent():
    gpu().launch("fill", 16, 1, 7)

def loud():
    silent()
    gpu().sync()

def crash():
    ctypes.string_at(0)

def stuck():
    gpu().launch("sleep", 600 * 10**9)
"""


@pytest.fixture(scope="session")
def running_driver(tmp_path_factory):
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    folder = tmp_path_factory.mktemp("driver")
    return build_mock(folder) | {"XDG_CACHE_HOME": str(folder / "cache")}


class Suite:
    """A project of ordinary tests, on a machine with one mock GPU."""

    def __init__(self, project, driver):
        self.project, self.path, self.write = project, project.path, project.write
        project.env.pop("CUDA_VISIBLE_DEVICES", None)
        project.env |= driver
        # Plugins that are installed only on the PYTHONPATH.
        project.env["PYTHONPATH"] += os.pathsep + os.environ.get("PYTHONPATH", "")
        shutil.copy(NATIVE / "mock_gpu.py", project.path)
        project.write("framework.py", FRAMEWORK)
        project.write("pytest.ini", "[pytest]\n")

    def tests(self, text, name="test_it.py"):
        path = self.write(name, text)
        path.write_text("import os, time, pytest\nfrom framework import *\n" + path.read_text())

    def run(self, *arguments, protect=True, **options):
        """The result also has `outcomes` and `texts` by test name, from pytest's JUnit file."""
        shutil.rmtree(self.path / options.get("out", "out"), ignore_errors=True)
        (self.path / "junit.xml").unlink(missing_ok=True)
        flags = ["--junitxml=junit.xml", *["--gpurepro-protect"] * protect]
        done = self.project.pytest(*flags, *arguments, **options)
        done.outcomes, done.texts = {}, {}
        found = self.path / "junit.xml"
        for case in ElementTree.parse(found).iter("testcase") if found.exists() else ():
            if name := case.get("name"):
                bad = [each for each in case if each.tag in ("failure", "error", "skipped")]
                assert name not in done.outcomes, f"{name} is reported twice\n{done.stdout}"
                done.outcomes[name] = "+".join(each.tag for each in bad) or "passed"
                done.texts[name] = "\n".join(each.text or "" for each in bad)
        done.summary = re.sub(r"^=* ?| in [\d.]+s.*", "", done.stdout.strip().split("\n")[-1])
        return done

    def lines(self, name):
        return (self.path / name).read_text().splitlines()

    def verdicts(self, out="out"):
        from gpurepro._results.run import Run

        return {r.plan.id.rpartition("::")[2]: r.verdict for r in Run(self.path / out).results()}


@pytest.fixture
def suite(project, running_driver):
    return Suite(project, running_driver)


@pytest.fixture(scope="module")
def shared_suite(shared_project, running_driver):
    return Suite(shared_project, running_driver)
