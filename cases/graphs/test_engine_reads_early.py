from gpurepro import WrongResult, case
from repro.graphs import engine_reads_early


@case(
    source="https://github.com/Stability-AI/stable-audio-3/pull/80",
    shake=True,
    faulty=WrongResult(match="the engine read an old input"),
)
def test_engine_reads_early(rank, fixed):
    engine_reads_early.run(fixed)
