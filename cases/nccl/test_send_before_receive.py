from gpurepro import Hang, case
from repro import process_group
from repro.nccl import send_before_receive


@case(
    source="https://github.com/NVIDIA/nccl/issues/479",
    requires=["torch"],
    gpus=[2],
    processes=[2],
    shared=True,
    faulty=Hang(match="peer, SIZE"),
)
def test_send_before_receive(rank, fixed):
    process_group.join_in_case(rank)
    send_before_receive.run(rank, fixed)
