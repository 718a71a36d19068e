from gpurepro import WrongResult, case
from repro.libraries import rrelu_noise_lost


@case(
    source="https://github.com/pytorch/pytorch/pull/196088",
    requires=["torch"],
    affected={"torch": "==2.11.*"},
    faulty=WrongResult(match="noise was not written"),
)
def test_rrelu_noise_lost(rank, fixed):
    rrelu_noise_lost.run(fixed)
