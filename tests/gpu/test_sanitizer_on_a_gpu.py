"""Each tool of the real compute-sanitizer, on a bug that shows no symptom without it."""

import pytest

from gpurepro._instruments import sanitizer

CASES = '''
import cupy as cp

KERNELS = cp.RawModule(code=r"""
extern "C" __global__ void memcheck(int* data, int fixed) { data[threadIdx.x + !fixed] = 1; }
extern "C" __global__ void initcheck(int* data, int fixed) {
    if (fixed) data[threadIdx.x] = 0;
    ((volatile int*)data)[threadIdx.x] += 1;
}
extern "C" __global__ void racecheck(int* data, int fixed) {
    __shared__ volatile int slots[64];
    slots[threadIdx.x] = 1;
    if (fixed) __syncthreads();
    data[threadIdx.x] = slots[63 - threadIdx.x];
}
extern "C" __global__ void synccheck(int* data, int fixed) {
    if (threadIdx.x < 17) __syncwarp(fixed ? 0x1ffff : 0xffff);
}""")

@case(params={"kernel": [TOOL]}, faulty=WrongResult())
def test_silent(rank, fixed):
    cp.cuda.set_allocator(None)
    KERNELS.get_function(TOOL)((1,), (64,), (cp.empty(64, cp.int32), cp.int32(fixed)))
'''


@pytest.mark.skipif(not sanitizer.find(), reason="needs compute-sanitizer")
@pytest.mark.parametrize("tool", ["memcheck", "racecheck", "initcheck", "synccheck"])
def test_the_tool_names_the_faulty_kernel_and_passes_its_fix(project, tool):
    project.cases(CASES.replace("TOOL", repr(tool)))
    done = project.run("--sanitizer", tool)
    assert list(project.table().outcome) == ["sanitizer", "ok"], done.stdout
    assert f" in {tool}" in project.trials("faulty")[0]["fault"]["message"]


@pytest.mark.skipif(not sanitizer.find(), reason="needs compute-sanitizer")
def test_a_worker_that_fails_or_is_killed_is_no_report(project):
    """A report satisfies any expected fault, so the tool must not count these as one."""
    project.cases("""
        import os, time

        @case(params={"end": ["raise", "crash", "hang"]}, timeout=2)
        def test_ends(rank):
            assert rank.cell.params["end"] != "raise"
            if rank.cell.params["end"] == "crash":
                os.kill(os.getpid(), 11)
            time.sleep(60)
    """)
    done = project.run("--sanitizer", "memcheck")
    table = project.table()
    assert list(table.signature) == ["wrong_result:AssertionError", "crash:SIGSEGV", "hang"], (
        done.stdout
    )
