from gpurepro import Crash, CudaError, case
from repro.teardown import cached_kernel_after_reset

DEAD_HANDLE = CudaError("CUDA_ERROR_INVALID_HANDLE") | Crash("SIGSEGV")  # undefined; both occur


@case(
    source="https://github.com/NVIDIA/numba-cuda/issues/644",
    params={"context": ["kept", "reset"]},
    faulty=lambda cell: DEAD_HANDLE if cell.params["context"] == "reset" else None,
    intermittent=True,  # nothing obliges a dead handle to fail
)
def test_cached_kernel_after_reset(rank, fixed):
    cached_kernel_after_reset.run(fixed, rank.cell.params["context"] == "reset")
