from gpurepro import WrongResult, case
from repro import process_group
from repro.nccl import strides_differ_between_ranks


@case(
    source="https://github.com/pytorch/pytorch/issues/62283",
    requires=["torch"],
    affected={"torch": "==2.11.*"},
    gpus=[2],
    processes=[2],
    shared=True,
    faulty=WrongResult(match="arrived transposed"),
)
def test_strides_differ_between_ranks(rank, fixed):
    process_group.join_in_case(rank)
    strides_differ_between_ranks.run(fixed)
