from gpurepro import WrongResult, case
from repro.kernels import strides_ignored


@case(
    source="https://github.com/pytorch/torchtitan/pull/3771",
    requires=["torch", "triton"],
    params={"experts": [2, 1]},
    faulty=lambda cell: WrongResult(match="read the gaps") if cell.params["experts"] == 1 else None,
)
def test_strides_ignored(rank, fixed):
    strides_ignored.run(fixed, rank.cell.params["experts"])
