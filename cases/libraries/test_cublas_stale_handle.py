from gpurepro import Crash, CudaError, case
from repro.libraries import cublas_stale_handle

# Undefined, and all three occur: the workspace is unmapped; or it is mapped again, and only the
# handle's event is refused; or the call touches host memory that went with the context.
DEAD_HANDLE = CudaError("CUBLAS_STATUS_MAPPING_ERROR") | CudaError("CUBLAS_STATUS_INTERNAL_ERROR")
DEAD_HANDLE |= Crash("SIGSEGV")
# cuBLAS's usual status for a kernel that faults, which another release may give for the first.
DEAD_HANDLE |= CudaError("CUBLAS_STATUS_EXECUTION_FAILED")


def stale(cell):
    if cell.params["contexts"] > 1 and cell.params["operation"] in ("dot", "nrm2", "asum"):
        return DEAD_HANDLE
    return None


@case(
    source="https://github.com/fff-rs/juice/issues/71",
    fix="https://github.com/fff-rs/juice/commit/80a4b6e1",
    params={"operation": ["dot", "nrm2", "asum", "scal", "gemm"], "contexts": [1, 2]},
    context=False,
    faulty=stale,
    intermittent=True,  # nothing obliges a dead handle to fail
)
def test_cublas_stale_handle(rank, fixed):
    cublas_stale_handle.run(fixed, rank.device, **rank.cell.params)
