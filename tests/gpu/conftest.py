import pytest

from gpurepro._machine.gpus import discover


@pytest.fixture(scope="session", autouse=True)
def real_gpu():
    machine = discover()
    if not machine.gpus and not machine.problem:
        pytest.skip("needs a real GPU")
