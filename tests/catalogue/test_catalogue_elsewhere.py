"""The catalogue on emulated machines that are healthy, but unlike the reference."""

import textwrap

import pytest

# Preloaded, to change the emulator's answers before any trial starts.
PRELUDE = """
import sys
from gpurepro._emulator.cuda.machine import ATTRIBUTES
from gpurepro._emulator.stand_ins import cublas
"""


@pytest.fixture
def run_on(project):
    def run(change, cells):
        project.write("other_machine.py", PRELUDE + textwrap.dedent(change))
        project.env["PYTHONPATH"] += f":{project.path}"
        result = project.run("--device=emulated", "--preload=other_machine", "-k", cells)
        assert result.returncode == 0, result.stdout
        return project.table()

    return run


@pytest.mark.slow
@pytest.mark.parametrize(
    "change", ["cublas._VERSION = 120901", "ATTRIBUTES['ComputeCapabilityMajor'] = 8"]
)
def test_a_dead_cublas_handle_need_not_work_on_other_releases_or_cards(run_on, change):
    table = run_on(change, "cublas_stale_handle and (gemm or scal)")
    dead = (table.variant == "faulty") & table.id.str.contains("contexts.2")
    assert list(table.verdict[dead]) == ["skipped"] * 2
    assert list(table.verdict[~dead]) == ["pass"] * 6


@pytest.mark.slow
def test_a_cufft_that_leaves_its_input_alone_is_no_finding(run_on):
    cufft = """
        from types import SimpleNamespace
        import numpy as np
        from gpurepro._emulator.stand_ins.missing import StandIn, publish

        def get_fft_plan(a, shape, value_type):
            inverse = {"C2R": np.fft.irfft2, "C2C": np.fft.ifft2}[value_type]
            def fft(a, out, direction):
                out.set(inverse(a.get(), shape, norm="forward").astype(out.dtype, "C"))
            return SimpleNamespace(fft=fft)

        publish(StandIn("cupy.cuda.cufft", {"CUFFT_INVERSE": 1}))
        publish(StandIn("cupyx.scipy", {}))
        publish(StandIn("cupyx.scipy.fftpack", {"get_fft_plan": get_fft_plan}))
    """
    table = run_on(cufft, "cufft_c2r_destroys_input")
    assert list(table.verdict) == ["pass", "pass", "inconclusive", "inconclusive"]


@pytest.mark.slow
def test_cases_that_start_a_second_process_skip_in_exclusive_mode(run_on):
    cells = "fork_after_init or free_after_runtime_unload or nccl_duplicate_gpu"
    table = run_on("ATTRIBUTES['ComputeMode'] = 3", cells)
    alone = (table.case == "nccl_duplicate_gpu") & (table.processes == 1)
    assert list(table.verdict[alone]) == ["pass", "pass"]
    assert table.reason[~alone].str.contains("exclusive-process").all()


@pytest.mark.slow
def test_cases_that_call_nccl_skip_without_it(run_on):
    cells = (
        "(collective_mismatch and g02) or (nccl_duplicate_gpu and p01) or (zero_blocks and keys.1)"
    )
    table = run_on("from cupy.cuda import nccl; nccl.available = False", cells)
    assert list(table.reason.fillna("").str.contains("NCCL is not")) == [False] * 2 + [True] * 4


@pytest.mark.slow
def test_ptx_is_not_promised_to_load_on_a_driver_older_than_nvrtc(run_on):
    older = "from cuda.bindings import driver; driver.cuDriverGetVersion = lambda: (0, 11080)"
    table = run_on(older, "missing_binary and image.ptx and load and JIT.0")
    assert list(table.verdict) == ["skipped", "pass"]
    assert "newer than the driver" in table.reason[0]
