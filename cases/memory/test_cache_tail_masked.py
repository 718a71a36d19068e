from gpurepro import WrongResult, case
from repro.memory import cache_tail_masked


@case(
    source="https://github.com/deepbeepmeep/Wan2GP/pull/1628",
    requires=["torch"],
    guard=True,
    faulty=WrongResult(match="not close"),
)
def test_cache_tail_masked(rank, fixed):
    cache_tail_masked.run(fixed)
