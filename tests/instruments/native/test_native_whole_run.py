"""The mock answers all that gpurepro itself asks of a driver."""

import shutil
from pathlib import Path

from gpurepro._instruments.native import Hold, Plan, preload, read_records, write_plan

CASES = """
    from mock_gpu import Gpu

    @case(faulty=WrongResult())
    def test_missing_wait(rank, fixed):
        gpu = Gpu()
        a, b, producer, consumer = gpu.alloc(4), gpu.alloc(4), gpu.stream(), gpu.stream()
        gpu.launch("fill", a, 1, 7, stream=producer)
        if fixed:
            gpu.wait(consumer, on=producer)
        gpu.launch("copy", b, a, 1, stream=consumer)
        assert gpu.read(b) == [7]
"""


def test_a_case_runs_on_the_mock_under_the_library(project, on_mock, library):
    here = Path(__file__).parent
    for module in [here / "mock_gpu.py", *(here.parents[1] / "mock_driver").glob("cupy*.py")]:
        shutil.copy(module, project.path)
    project.env.pop("CUDA_VISIBLE_DEVICES", None)
    project.env |= {"LD_LIBRARY_PATH": on_mock["LD_LIBRARY_PATH"], **preload(library, {})}
    project.env |= write_plan(Plan((Hold(0, 0.5),)), project.path / "native")
    project.cases(CASES)
    done = project.run("--trials", "1")
    assert done.returncode == 0, done.stdout
    assert len(project.table()) == 2
    held = [d.operation.kernel for r in read_records(project.path / "native") for d in r.delays]
    assert held.count("fill") == 2
