from gpurepro import WrongResult, case
from repro.streams import per_thread_stream_handoff


@case(
    source="https://github.com/NVIDIA/cuml/pull/8086",
    shake=True,
    faulty=WrongResult(match="the predictions were not ready"),
)
def test_per_thread_stream_handoff(rank, fixed):
    per_thread_stream_handoff.run(fixed)
