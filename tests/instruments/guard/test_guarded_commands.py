import importlib.util
import sys
from typing import get_args

import pytest

from gpurepro._instruments.guard import coverage
from gpurepro._instruments.native.record import UnguardedReason

PROGRAM = """
    import os, sys
    from cupy import Stream, empty, gpu, pool

    scene = os.environ["SCENE"]
    a = empty(4)
    if scene in ("unnoticed", "aborts", "ignored"):
        gpu().launch("fill", a, 5, 1)
    if scene == "aborts" and gpu().status("cuCtxSynchronize"):
        os.abort()
    if scene == "ignored" and gpu().status("cuCtxSynchronize"):
        print("CUDA_ERROR_ILLEGAL_ADDRESS, as was intended")
    if scene == "wild":
        gpu().launch("copy", a, 8, 1)
    if scene == "managed":
        gpu().get("cuMemAllocManaged", 8, 1)
    if scene == "captures":
        (stream := Stream()).begin_capture()
        empty(4)
    if scene == "captures_unseen":
        gpu().begin_capture(gpu().stream())
        if not pool.is_on:
            sys.exit("CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED")
    print("the pool is", "on" if pool.is_on else "off")
"""


@pytest.fixture
def sweep(project, equip):
    equip(project).write("program.py", PROGRAM)

    def sweep(scenes, *options, **env):
        command = ["--", sys.executable, "program.py"]
        arguments = ["sweep", "--out=out", "--trials=1", f"--env=SCENE={scenes}", *options]
        return project.gpurepro(*arguments, *command, env=env)

    return sweep


@pytest.mark.slow
def test_a_fault_counts_whatever_the_program_makes_of_it(project, sweep):
    done = sweep("unnoticed,aborts,wild", "--guard")
    assert done.returncode == 1
    assert set(project.table().signature) == {"cuda_error:cuda:cudaErrorIllegalAddress"}
    assert "note: The allocation: 16 bytes, made at program.py:6. It was probably" in done.stdout
    wild = project.cell("wild").notes
    assert wild.startswith("The kernel was given: 16 bytes, made at program.py:6.")
    assert "also shows with nothing guarded" in wild


@pytest.mark.slow
def test_an_ignored_status_stays_ignored(project, sweep):
    assert sweep("ignored", "--guard", "--ignore=cudaErrorIllegalAddress").returncode == 0


def test_a_capture_that_no_hook_can_stop_is_neither_a_fault_nor_a_pass(project, sweep):
    done = sweep("captures_unseen", "--guard")
    assert (done.returncode, set(project.table().verdict)) == (3, {"inconclusive"}), done.stdout
    assert "cudaErrorStreamCaptureUnsupported" in project.cell("unseen").reason


def test_what_went_unguarded_is_counted(sweep):
    done = sweep("managed", "--guard")
    counts = "Guarded 1 of 2 allocations. Unguarded: 1 managed."
    assert (done.returncode, counts in done.stdout) == (0, True), done.stdout
    assert tuple(coverage.UNGUARDED) == get_args(UnguardedReason)


def test_a_cpp_kernel_is_named_as_its_source_names_it(project, equip):
    program = "from mock_gpu import *; g = Gpu(); g.launch('_ZN3ops4fillEPiii', g.alloc(16), 5, 1)"
    equip(project).gpurepro("sweep", "--out=out", "--guard", "--", sys.executable, "-c", program)
    assert project.cell("").kernel == "ops::fill"


def test_a_program_that_the_library_cannot_see_is_no_pass(project, equip):
    done = equip(project).gpurepro("sweep", "--out=out", "--guard", "--", "true")
    assert (done.returncode, project.cell("").verdict) == (3, "inconclusive")


@pytest.mark.usefixtures("sanitizer")
@pytest.mark.parametrize(("tool", "pool"), [("memcheck", "off"), ("racecheck", "on")])
def test_memcheck_turns_pools_off_except_for_a_capture(project, sweep, tool, pool):
    done = sweep("plain,captures", "--sanitizer", tool)
    assert done.returncode == 0, done.stdout
    logs = [project.trials(f"SCENE.{scene}")[0]["logs"][0] for scene in ("plain", "captures")]
    said = [(project.path / "out" / log).read_text().split()[5] for log in logs]
    assert said == [pool, "on"]
    assert ("graph capture needs them" in done.stdout) == (tool == "memcheck")


@pytest.mark.usefixtures("sanitizer")
def test_an_abort_after_a_sticky_error_keeps_the_errors_signature(project):
    project.cases("""
        import os

        @case(gpus=[0], known=CudaError(710))
        def test_it(rank):
            print("  what():  CUDA error: device-side assert triggered")
            print("frame: libtorch.so\\n" * 500, flush=True)
            os.abort()
    """)
    project.run("--sanitizer=memcheck")
    assert project.cell("").verdict == "reproduced"


@pytest.mark.skipif(not importlib.util.find_spec("torch"), reason="needs PyTorch")
def test_each_method_that_needs_pytorchs_pool_exists():
    import operator

    import torch

    from gpurepro._frameworks.pytorch import PYTORCH

    assert all(callable(operator.attrgetter(path)(torch)) for path in PYTORCH.needs_pool)
