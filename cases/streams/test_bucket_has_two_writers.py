from gpurepro import WrongResult, case
from repro.streams import bucket_has_two_writers


@case(
    source="https://github.com/deepspeedai/DeepSpeed/pull/8080",
    requires=["torch", "triton"],
    shake=True,
    faulty=WrongResult(match="the bucket was reduced half full"),
)
def test_bucket_has_two_writers(rank, fixed):
    bucket_has_two_writers.run(fixed)
