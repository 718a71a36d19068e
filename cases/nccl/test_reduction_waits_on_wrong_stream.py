from gpurepro import WrongResult, case
from repro import process_group
from repro.nccl import reduction_waits_on_wrong_stream


@case(
    source="https://github.com/deepspeedai/DeepSpeed/pull/7898",
    requires=["torch"],
    gpus=[2],
    processes=[2],
    shared=True,
    shake=True,
    faulty=WrongResult(match="a stale gradient was reduced"),
)
def test_reduction_waits_on_wrong_stream(rank, fixed):
    process_group.join_in_case(rank)
    reduction_waits_on_wrong_stream.run(fixed)
