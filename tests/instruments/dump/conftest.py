import shutil
import sys
from pathlib import Path

import pytest
from built_dumps import CALL, GATHER, LOAD, SOURCE, STORE, build, cubin

NATIVE = Path(__file__).parents[1] / "native"
sys.path.insert(0, str(NATIVE))

from mock_gpu import build_mock  # noqa: E402

SCENES = """
import functools, os, time
from mock_gpu import DriverError, Gpu

gpu = functools.cache(Gpu)

def runs(name):
    '''How often this has been called, in any process.'''
    with open(f"{name}.runs", "a") as file:
        file.write("x")
        return file.tell()

def trap(status=700):
    gpu().launch("trap", status)
    gpu().sync()

def survive():
    try:
        trap()
    except DriverError:
        pass

def stuck():
    flag = gpu().alloc(4)
    gpu().launch("fill", flag, 1, 0)
    gpu().launch("wait_for_flag", flag)
    gpu().sync()
"""


@pytest.fixture(scope="session")
def dumping_driver(tmp_path_factory):
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    folder = tmp_path_factory.mktemp("driver")
    (folder / "kernels.cu").write_text(SOURCE)
    code = cubin(str(folder / "kernels.cu"))
    dumps = {
        700: build(code, GATHER, STORE, 14),
        716: build(code, GATHER, LOAD, 6),
        710: build(code, "check", CALL, 12),
        715: build(code, GATHER, STORE, 14),  # as if our table of statuses were wrong
        717: build(code, GATHER, STORE, 7)[:5000],
        718: build(code, GATHER, STORE, 8, memory=64),
        719: build(code, GATHER, STORE, 35),
        "stuck": build(code, "spin"),
        "idle": build(code),
    }  # 714 has none, as on a full disk
    for name, data in dumps.items():
        (folder / f"{name}.dump").write_bytes(data)
    return build_mock(folder) | {"MOCK_DUMPS": str(folder), "XDG_CACHE_HOME": str(folder / "cache")}


@pytest.fixture
def dumping(project, dumping_driver):
    """A project on a machine with one mock GPU, whose driver writes built dumps."""
    project.env.pop("CUDA_VISIBLE_DEVICES", None)
    project.env |= dumping_driver
    project.env["PYTHONPATH"] += f":{project.path}"
    shutil.copy(NATIVE / "mock_gpu.py", project.path)
    project.write("scenes.py", SCENES)
    project.write("pytest.ini", "[pytest]\n")
    return project
