from gpurepro import WrongResult, case
from repro.streams import prefetch_not_awaited


@case(
    source="https://github.com/ROCm/pytorch/issues/3194",
    requires=["torch"],
    shake=True,
    faulty=WrongResult(match="the step did not see its batch"),
)
def test_prefetch_not_awaited(rank, fixed):
    prefetch_not_awaited.run(fixed)
