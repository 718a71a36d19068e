from gpurepro import Hang, case
from repro import process_group
from repro.nccl import uneven_batches


@case(
    source="https://github.com/pytorch/pytorch/issues/38174",
    requires=["torch"],
    gpus=[2],
    processes=[2],
    shared=True,
    faulty=Hang(match="in train"),
)
def test_uneven_batches(rank, fixed):
    process_group.join_in_case(rank)
    uneven_batches.run(rank, fixed)
