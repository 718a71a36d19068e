from gpurepro import WrongResult, case
from repro.streams import argument_buffer_shared


@case(
    source="https://github.com/Genesis-Embodied-AI/quadrants/pull/649",
    shake=True,
    faulty=WrongResult(match="it had another's arguments"),
)
def test_argument_buffer_shared(rank, fixed):
    argument_buffer_shared.run(fixed)
