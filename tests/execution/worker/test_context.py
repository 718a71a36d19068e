"""`context=False`, on a real GPU where there is one, and otherwise on the emulator."""

import pytest

CASES = """
import multiprocessing, threading
import cupy as cp
import numpy as np
from cuda.bindings import driver

from repro.binaries.missing_binary import build
from repro.support import call

WRITE = cp.RawKernel('extern "C" __global__ void write(int* p) { *p = 1; }', "write")

def started():
    return driver.cuCtxGetCurrent()[0] != driver.CUresult.CUDA_ERROR_NOT_INITIALIZED

def add():
    assert cp.ones(4).sum() == 4

@case(context=False, threads=[2], trials=3)
def test_untouched(rank):
    assert rank.device == 0 and not started()

@case
def test_by_default(rank):
    assert started()

@case(context=False)
def test_forks_first(rank):
    child = multiprocessing.get_context("fork").Process(target=add)
    child.start()
    child.join()
    assert child.exitcode == 0

@case(context=False)
def test_idle_thread(rank):
    threading.Timer(0.3, lambda: None).start()

@case(context=False)
def test_unsynchronised(rank):
    WRITE((1,), (1,), (0,))

@case(context=False)
def test_late_thread(rank):
    threading.Timer(0.3, lambda: WRITE((1,), (1,), (0,))).start()

@case(context=False, params={"pointer": ["null", "valid"]})
def test_own_context(rank):
    call(driver.cuInit, 0)
    image = build(f"sm_{cp.cuda.Device(rank.device).compute_capability}", relocatable=False)
    cp.cuda.driver.ctxCreate(rank.device)
    kernel = call(driver.cuModuleGetFunction, call(driver.cuModuleLoadData, image), b"answer")
    valid = rank.cell.params["pointer"] == "valid"
    pointer = np.array([int(call(driver.cuMemAlloc, 4)) if valid else 0], np.uint64)
    arguments = np.array([pointer.ctypes.data], np.uint64)
    call(driver.cuLaunchKernel, kernel, 1, 1, 1, 1, 1, 1, 0, 0, arguments.ctypes.data, 0)
"""


@pytest.fixture(scope="module")
def ran(shared_project, with_repro):
    shared_project.cases(CASES)
    finished = shared_project.run("--emulate", env=with_repro)
    assert finished.returncode == 1, finished.stdout
    return shared_project


@pytest.mark.parametrize("name", ["untouched", "by_default", "forks_first", "idle_thread", "valid"])
def test_cuda_is_the_bodys_to_start_or_to_leave_alone(ran, name):
    assert ran.cell(name).verdict == "pass", ran.cell(name).reason


@pytest.mark.parametrize("name", ["unsynchronised", "late_thread", "null"])
def test_a_fault_that_the_body_never_reported_is_still_found(ran, name):
    assert (ran.cell(name).verdict, ran.cell(name).code) == ("fail", 700)
