from gpurepro import WrongResult, case
from repro.streams import download_read_early


@case(
    source="https://github.com/pytorch/pytorch/issues/86264",
    requires=["torch"],
    shake=True,
    faulty=WrongResult(match="the loss was read before it arrived"),
)
def test_download_read_early(rank, fixed):
    download_read_early.run(fixed)
