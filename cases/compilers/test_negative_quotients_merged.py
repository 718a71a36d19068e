from gpurepro import WrongResult, case
from repro.compilers import negative_quotients_merged


@case(
    source="https://github.com/triton-lang/triton/issues/7749",
    requires=["torch", "triton"],
    affected={"triton": "==3.6.*"},
    params={"start": [0, -64]},
    faulty=lambda cell: WrongResult(match="their neighbour's") if cell.params["start"] else None,
)
def test_negative_quotients_merged(rank, fixed):
    negative_quotients_merged.run(fixed, rank.cell.params["start"])
