from gpurepro import CudaError, case
from repro.memory import padding_state_gathered


@case(
    source="https://github.com/flashinfer-ai/flashinfer/pull/2810",
    requires=["torch", "triton"],
    guard=True,
    faulty=CudaError("cudaErrorIllegalAddress"),
)
def test_padding_state_gathered(rank, fixed):
    padding_state_gathered.run(fixed)
