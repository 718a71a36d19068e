from gpurepro import WrongResult, case
from repro.streams import worker_loses_stream


@case(
    source="https://github.com/ROCm/pytorch/pull/1053",
    requires=["torch"],
    shake=True,
    faulty=WrongResult(match="the replica ran out of turn"),
)
def test_worker_loses_stream(rank, fixed):
    worker_loses_stream.run(fixed)
