import runpy
import shutil
from pathlib import Path

import pytest

MOCK_GPU = Path(__file__).parents[1] / "native/mock_gpu.py"
# Each has an ordinary race, which its first use hides or does not, and no delay of its own.
PROGRAMS = """
    import ctypes
    from mock_gpu import Gpu

    def missing_wait(fixed=False, loads_lazily=False, gpu=None):
        gpu = gpu or Gpu()
        a, b, c = gpu.alloc(4), gpu.alloc(4), gpu.alloc(4)
        consumer, producer = gpu.stream(), gpu.stream()
        gpu.launch("nothing", stream=consumer)
        for _ in range(3):
            gpu.launch("fill", c, 1, 1, stream=producer)
            gpu.sync()
        gpu.launch("nothing", stream=producer)
        gpu.launch("nothing", stream=producer)
        gpu.launch("fill", a, 1, 7, stream=producer)  # too late
        gpu.launch("nothing", stream=producer)
        if loads_lazily:
            gpu.load()
        if fixed:
            gpu.wait(consumer, on=producer)
        gpu.launch("copy", b, a, 1, stream=consumer)  # too early
        return gpu.read(b)[0]
"""


@pytest.fixture(scope="session")
def equip(tmp_path_factory):
    """Moves a project to a machine with one mock GPU, whose streams run side by side."""
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    driver = runpy.run_path(str(MOCK_GPU))["build_mock"](tmp_path_factory.mktemp("driver"))
    cache = {"XDG_CACHE_HOME": str(tmp_path_factory.mktemp("cache"))}
    installed = (
        tmp_path_factory.mktemp("python") / "site-packages"
    )  # so that no line of it is named
    installed.mkdir()
    shutil.copy(MOCK_GPU, installed)

    def equip(project):
        for module in (MOCK_GPU.parents[2] / "mock_driver").glob("cupy*.py"):
            shutil.copy(module, project.path)
        project.env = {k: v for k, v in project.env.items() if not k.startswith("CUDA_")}
        project.env |= driver | cache | {"PYTHONPATH": f"{project.env['PYTHONPATH']}:{installed}"}
        project.write("racy.py", PROGRAMS)
        return project

    return equip
