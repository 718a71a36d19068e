from gpurepro import WrongResult, case
from repro.memory import truncated_rows_unwritten


@case(
    source="https://github.com/pytorch/FBGEMM/pull/5754",
    requires=["torch"],
    guard=True,
    faulty=WrongResult(match="a truncated row has a gradient"),
)
def test_truncated_rows_unwritten(rank, fixed):
    truncated_rows_unwritten.run(fixed)
