from gpurepro import CudaError, case
from repro.memory import stencil_reads_before_start


@case(
    source="https://github.com/myurtoglu/cudaforengineers/issues/5",
    guard=True,
    faulty=CudaError("cudaErrorIllegalAddress"),
)
def test_stencil_reads_before_start(rank, fixed):
    stencil_reads_before_start.run(fixed)
