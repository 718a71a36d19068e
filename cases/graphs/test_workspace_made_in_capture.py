from gpurepro import WrongResult, case
from repro.graphs import workspace_made_in_capture


@case(
    source="https://github.com/ROCm/aiter/pull/5393",
    requires=["torch"],
    faulty=WrongResult(match="overwrote the counters"),
)
def test_workspace_made_in_capture(rank, fixed):
    workspace_made_in_capture.run(fixed)
