from gpurepro import CudaError, case
from repro.memory import bound_is_inclusive


@case(
    source="https://github.com/autowarefoundation/autoware/pull/113",
    guard=True,
    faulty=CudaError("cudaErrorIllegalAddress"),  # or the guard's report of a changed canary
)
def test_bound_is_inclusive(rank, fixed):
    bound_is_inclusive.run(fixed)
