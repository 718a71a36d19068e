"""--gpurepro-protect on suites of a real framework. The stuck kernels end by themselves."""

import importlib.util
from xml.etree import ElementTree

import pytest

STUCK_SECONDS, LIMIT = 25, 10
FRAMEWORKS = {
    "torch": f"""
        import sys
        import torch

        def work():
            assert torch.ones(4, device="cuda").sum().item() == 4
            assert "cupy" not in sys.modules

        def silent():
            torch.ones(4, device="cuda")[torch.tensor([9], device="cuda")]

        def wait():
            torch.cuda.synchronize()

        def stuck():
            torch.cuda._sleep({STUCK_SECONDS} * 2 * 10**9)  # cycles, at about 2 GHz

        def allocate():
            return torch.empty(8 << 20, dtype=torch.uint8, device="cuda")
    """,
    "cupy": f"""
        import cupy

        WRITE = cupy.RawKernel('extern "C" __global__ void write(int* p) {{ *p = 1; }}', "write")
        SPIN = cupy.RawKernel(r'''
            __device__ unsigned long long now() {{
                unsigned long long time;
                asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
                return time;
            }}
            extern "C" __global__ void spin() {{
                for (auto start = now(); now() - start < {STUCK_SECONDS}000000000ull;) {{}}
            }}''', "spin")

        def work():
            assert cupy.ones(4).sum() == 4

        def silent():
            WRITE((1,), (1,), (0,))

        def wait():
            cupy.cuda.Device().synchronize()

        def stuck():
            SPIN((1,), (1,), ())

        def allocate():
            return cupy.empty(8 << 20, cupy.uint8)
    """,
}
STATUSES = {"torch": "cudaErrorAssert (710)", "cupy": "cudaErrorIllegalAddress (700)"}
SUITE = f"""
    import ctypes
    import pytest
    from framework import *

    NUMBERS = list(range(200))
    NUMBERS[160] = pytest.param(160, marks=pytest.mark.timeout({LIMIT}))

    @pytest.mark.parametrize("n", NUMBERS)
    def test_it(n):
        work()
        if n in (40, 80):
            silent()
        if n == 120:
            ctypes.string_at(0)
        if n == 160:
            stuck()
        if n in (40, 160):
            wait()
"""


@pytest.fixture(params=FRAMEWORKS)
def framework(request, project):
    if not importlib.util.find_spec(request.param):
        pytest.skip(f"needs {request.param}")
    project.write("framework.py", FRAMEWORKS[request.param])
    return request.param


def failures(project, *arguments):
    """Their texts by name, and all that pytest printed."""
    done = project.pytest("--gpurepro-protect", "--junitxml=junit.xml", *arguments)
    cases = ElementTree.parse(project.path / "junit.xml").iter("testcase")
    return {case.get("name"): case[0].text for case in cases if len(case)}, done.stdout


def test_exactly_the_four_bad_tests_of_two_hundred_fail(project, framework):
    project.write("test_it.py", SUITE)
    failed, output = failures(project)
    assert list(failed) == [f"test_it[{n}]" for n in (40, 80, 120, 160)], output
    assert "4 failed, 196 passed" in output
    loud, silent, crash, stuck = failed.values()
    assert STATUSES[framework] in loud and STATUSES[framework] in silent
    assert "SIGSEGV" in crash and f"limit of {LIMIT} s" in stuck and "in wait" in stuck
    assert set(project.table().device) == {"hardware"}


def test_a_marked_test_may_poison_and_a_leak_is_found(project, framework):
    project.write(
        "test_it.py",
        """
        import pytest
        from framework import *

        KEPT = []

        @pytest.mark.gpurepro_poisons
        def test_expects_it():
            with pytest.raises(RuntimeError):
                silent()
                wait()

        def test_first_use(): work()
        def test_frees(): allocate()
        def test_leaks(): KEPT.append(allocate())
        """,
    )
    failed, output = failures(project, "--gpurepro-leak-check")
    assert list(failed) == ["test_leaks"] and "1 failed, 3 passed" in output, output


def test_a_graph_capture_that_a_fixture_holds_open_survives(project):
    if not importlib.util.find_spec("torch"):
        pytest.skip("needs torch")
    project.write(
        "test_it.py",
        """
        import pytest, torch

        @pytest.fixture
        def capturing():
            values, graph = torch.zeros(4, device="cuda"), torch.cuda.CUDAGraph()
            with torch.cuda.graph(graph):
                yield values
            graph.replay()
            assert values.sum().item() == 4

        def test_it(capturing): capturing.add_(1)
        """,
    )
    failed, output = failures(project)
    assert not failed and "1 passed" in output, output
