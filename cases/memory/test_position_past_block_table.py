from gpurepro import CudaError, case
from repro.memory import position_past_block_table


@case(
    source="https://github.com/vllm-project/vllm/pull/54296",
    requires=["torch", "triton"],
    guard=True,
    faulty=CudaError("cudaErrorIllegalAddress"),
)
def test_position_past_block_table(rank, fixed):
    position_past_block_table.run(fixed)
