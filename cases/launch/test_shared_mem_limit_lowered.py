from gpurepro import CudaError, case
from repro.launch import shared_mem_limit_lowered

REFUSED = CudaError("cudaErrorInvalidValue", rank=0)


@case(
    source="https://github.com/NVIDIA/cuvs/pull/1771",
    threads=[1, 2],
    faulty=lambda cell: REFUSED if cell.threads > 1 else None,
)
def test_shared_mem_limit_lowered(rank, fixed):
    shared_mem_limit_lowered.run(rank, fixed)
