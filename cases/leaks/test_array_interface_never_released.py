from gpurepro import WrongResult, case
from repro.leaks import array_interface_never_released


@case(
    source="https://github.com/pytorch/pytorch/issues/194877",
    requires=["torch"],
    affected={"torch": "==2.11.*"},
    faulty=WrongResult(match="references were kept"),
)
def test_array_interface_never_released(rank, fixed):
    array_interface_never_released.run(fixed)
