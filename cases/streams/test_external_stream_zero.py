from gpurepro import WrongResult, case
from repro.streams import external_stream_zero


@case(
    source="https://github.com/pytorch/pytorch/issues/182960",
    fix="https://github.com/pytorch/pytorch/pull/183258",
    requires=["torch"],
    affected={"torch": "<2.13"},
    shake=True,
    faulty=WrongResult(match="ahead of stream 0"),
)
def test_external_stream_zero(rank, fixed):
    external_stream_zero.run(fixed)
