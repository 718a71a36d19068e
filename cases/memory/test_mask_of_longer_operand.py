from gpurepro import CudaError, case
from repro.memory import mask_of_longer_operand


@case(
    source="https://github.com/triton-lang/triton/issues/10336",
    requires=["torch", "triton"],
    guard=True,
    faulty=CudaError("cudaErrorIllegalAddress"),
)
def test_mask_of_longer_operand(rank, fixed):
    mask_of_longer_operand.run(fixed)
