"""What only a real driver can confirm."""

import importlib.util

import pytest

CASES = """
import threading

import cupy as cp
import pytest

from repro.support import delay

WRITE = cp.RawKernel('extern "C" __global__ void write(int* p) { *p = 1; }', "write")
KEPT = []

@case(exclusive=True)
def test_unsynchronised(rank):
    WRITE((1,), (1,), (0,))

@case
def test_launched_by_a_late_thread(rank):
    threading.Timer(0.3, lambda: WRITE((1,), (1,), (0,))).start()

@case
def test_swallowed(rank):
    WRITE((1,), (1,), (0,))
    with pytest.raises(cp.cuda.runtime.CUDARuntimeError):
        cp.cuda.Device().synchronize()

@case
def test_out_of_memory(rank):
    cp.empty(1 << 50, cp.uint8)

@case(timeout=1)
def test_blocked_in_the_driver(rank):
    delay(cp.cuda.Stream.null, 5000)
    cp.cuda.Device().synchronize()

@case(gpus=[64])
def test_too_many_gpus(rank):
    pass

@case(leak_check={"threshold": 4096}, params={"keep": [True, False]})
def test_small_leak(rank):
    block = cp.empty(8192, cp.uint8)
    if rank.cell.params["keep"]:
        KEPT.append(block)

@case(threads=[2], processes=[2])
def test_healthy(rank):
    assert cp.cuda.Device().id == rank.device
    assert cp.ones(4).sum() == 4

@case(gpus=[0])
def test_host_only(rank):
    assert not cp.cuda.is_available()

@case(params={"how": ["index", "memory"]})
def test_torch(rank):
    torch = pytest.importorskip("torch")
    if rank.cell.params["how"] == "memory":
        torch.empty(1 << 50, dtype=torch.uint8, device="cuda")
    torch.ones(4, device="cuda")[torch.tensor([9], device="cuda")].cpu()
"""


@pytest.fixture(scope="module")
def ran(shared_project, with_repro):
    shared_project.cases(CASES)
    finished = shared_project.run("--device", "cuda", env=with_repro)
    assert finished.returncode == 1, finished.stdout
    return shared_project


@pytest.mark.parametrize("name", ["unsynchronised", "late_thread", "swallowed"])
def test_a_fault_that_the_body_never_reported_is_found(ran, name):
    cell = ran.cell(name)
    assert (cell.verdict, cell.outcome, cell.code) == ("fail", "cuda_error", 700)
    assert cell.device == "hardware"


def test_a_trial_that_had_the_gpu_alone_gets_its_xid(ran):
    assert ran.trials("unsynchronised")[0]["xids"] == [31]


def test_cupy_out_of_memory_is_status_2(ran):
    assert ran.cell("out_of_memory").code == 2


def test_a_call_blocked_in_the_driver_is_a_hang_with_its_line(ran):
    fault = ran.trials("blocked")[0]["fault"]
    assert (fault["outcome"], fault["source"]) == ("hang", "cp.cuda.Device().synchronize()")


def test_too_few_gpus_is_a_skip(ran):
    assert "needs 64 GPUs" in ran.cell("too_many").reason


def test_a_leak_inside_the_pool_is_seen(ran):
    assert "8,192 bytes per repeat" in ran.cell("keep.True").reason
    assert ran.cell("keep.False").verdict == "pass"


@pytest.mark.parametrize("name", ["healthy", "host_only"])
def test_neighbours_of_faults_pass(ran, name):
    assert ran.cell(name).verdict == "pass"


@pytest.mark.skipif(not importlib.util.find_spec("torch"), reason="needs PyTorch")
def test_pytorch_errors_get_their_codes(ran):
    assert (ran.cell("how.index").code, ran.cell("how.memory").code) == (710, 2)


def test_cases_run_after_another_test_has_used_cuda(project):
    project.cases("""
        import cupy as cp

        def test_ordinary():
            assert cp.ones(2).sum() == 2

        @case
        def test_isolated(rank):
            assert cp.ones(3).sum() == 3
    """)
    assert project.pytest().returncode == 0
    assert project.cell("isolated").verdict == "pass"


def test_a_fault_reaches_no_trial_that_started_early_and_keeps_its_xid(project):
    project.cases("""
        import os, time
        import cupy as cp
        from gpurepro._execution.worker.import_effects import driver_is_started

        EARLY = driver_is_started()
        WRITE = cp.RawKernel('extern "C" __global__ void write(int* p) { *p = 1; }', "write")

        @case(trials=8)
        def test_alternates(rank):
            number = len(os.listdir("done"))
            os.mkdir(f"done/{number}")
            assert EARLY == (number > 0)
            assert cp.ones(4).sum() == 4
            if number % 2:
                time.sleep(0.6)  # the next trials then have their contexts
                WRITE((1,), (1,), (0,))
    """)
    (project.path / "done").mkdir()
    project.run("--jobs", "1", "--device", "cuda")
    trials = sorted(project.trials(), key=lambda trial: trial["trial"])
    seen = [(trial.get("fault", {}).get("code"), trial.get("xids")) for trial in trials]
    assert seen == [(None, None), (700, [31])] * 4


def test_a_neighbours_fault_neither_ends_nor_prolongs_a_delay(project, with_repro):
    project.cases("""
        import subprocess, sys
        import cupy as cp
        from repro.support import delay

        FAULT = '''import cupy as cp
        cp.RawKernel('extern "C" __global__ void k(int* p) { *p = 1; }', "k")((1,), (1,), (0,))
        cp.cuda.Device().synchronize()'''

        @case
        def test_it(rank):
            stream = cp.cuda.Stream(non_blocking=True)
            delay(stream, 1)  # loads the kernel
            delay(stream, 6000)
            rank.deadline(6.5)
            neighbour = subprocess.run([sys.executable, "-c", FAULT], capture_output=True)
            assert b"cudaErrorIllegalAddress" in neighbour.stderr
            assert not stream.done
            stream.synchronize()
    """)
    finished = project.run("--device", "cuda", env=with_repro)
    assert finished.returncode == 0, finished.stdout


def test_an_export_leaves_starting_cuda_to_a_body_that_asks_for_that(project):
    project.cases("""
        from cuda.bindings import driver

        @case(context=False)
        def test_it(rank):
            assert rank.device == 0
            assert driver.cuCtxGetCurrent()[0] == driver.CUresult.CUDA_ERROR_NOT_INITIALIZED
    """)
    assert "Observed: no fault in 1 trial" in project.gpurepro("export").stdout


def test_a_preloaded_module_that_starts_cuda_is_named(project):
    project.write("eager.py", "import cupy; cupy.cuda.runtime.getDeviceCount()")
    project.cases("@case\ndef test_it(rank): pass")
    assert project.run("--preload", "eager").returncode == 3
    assert "importing eager starts CUDA" in project.cell("test_it").reason
