from gpurepro import WrongResult, case
from repro.streams import stream_cached_at_load


@case(
    source="https://github.com/pytorch/pytorch/pull/178547",
    requires=["torch", "triton"],
    shake=True,
    faulty=WrongResult(match="the kernel ran out of turn"),
)
def test_stream_cached_at_load(rank, fixed):
    stream_cached_at_load.run(fixed)
