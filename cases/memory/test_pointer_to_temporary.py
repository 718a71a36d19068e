from gpurepro import CudaError, case
from repro.memory import pointer_to_temporary


@case(
    source="https://github.com/pyg-team/pyg-lib/pull/290",
    requires=["torch", "triton"],
    guard=True,
    faulty=CudaError("cudaErrorIllegalAddress"),
)
def test_pointer_to_temporary(rank, fixed):
    pointer_to_temporary.run(fixed)
