import runpy
import shutil
from pathlib import Path

import pytest

MOCK_GPU = Path(__file__).parents[1] / "native/mock_gpu.py"
# A framework on the mock driver, with a pool that hides bugs as CuPy's does.
CUPY = """
    import functools
    from types import SimpleNamespace
    import mock_gpu

    gpu = functools.cache(mock_gpu.Gpu)
    pool = SimpleNamespace(is_on=True, next=None)

    def empty(words):
        if not pool.is_on:
            return gpu().alloc(4 * words)
        pool.next = (pool.next or gpu().alloc(1 << 16)) + 512
        return pool.next

    def free(address):
        if not pool.is_on:
            gpu().free(address)

    class Stream:
        def begin_capture(self):
            self.handle = gpu().stream()
            gpu().begin_capture(self.handle)

    get_default_memory_pool = lambda: SimpleNamespace(used_bytes=int)
    cuda = SimpleNamespace(
        Device=lambda ordinal: SimpleNamespace(use=gpu),
        runtime=SimpleNamespace(free=int),
        set_allocator=lambda allocator: setattr(pool, "is_on", False),
        stream=SimpleNamespace(_BaseStream=Stream),
    )
"""


@pytest.fixture(scope="session")
def equip(tmp_path_factory):
    """Moves a project to a machine with one mock GPU, and a framework for it."""
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    driver = runpy.run_path(str(MOCK_GPU))["build_mock"](tmp_path_factory.mktemp("driver"))
    cache = {"XDG_CACHE_HOME": str(tmp_path_factory.mktemp("cache"))}

    def equip(project):
        packages = project.write("lib/site-packages/cupy.py", CUPY).parent
        (packages / "cupyx.py").touch()
        shutil.copy(MOCK_GPU, packages)
        project.env = {k: v for k, v in project.env.items() if not k.startswith("CUDA_")}
        project.env |= driver | cache | {"PYTHONPATH": f"{packages}:{project.env['PYTHONPATH']}"}
        return project

    return equip
