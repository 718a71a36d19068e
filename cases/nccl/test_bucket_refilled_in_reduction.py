from gpurepro import WrongResult, case
from repro import process_group
from repro.nccl import bucket_refilled_in_reduction


@case(
    source="https://github.com/deepspeedai/DeepSpeed/pull/5606",
    requires=["torch"],
    shake=True,
    faulty=WrongResult(match="a layer got another's gradient"),
)
def test_bucket_refilled_in_reduction(rank, fixed):
    process_group.join_in_case(rank)
    bucket_refilled_in_reduction.run(fixed)
