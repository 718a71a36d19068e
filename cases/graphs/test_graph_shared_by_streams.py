from gpurepro import WrongResult, case
from repro.graphs import graph_shared_by_streams


@case(
    source="https://github.com/sgl-project/sglang-omni/pull/1369",
    requires=["torch"],
    shake=True,
    faulty=WrongResult(match="the reply is for another request"),
)
def test_graph_shared_by_streams(rank, fixed):
    graph_shared_by_streams.run(fixed)
