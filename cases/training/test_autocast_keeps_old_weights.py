from gpurepro import WrongResult, case
from repro.training import autocast_keeps_old_weights


@case(
    source="https://github.com/X-GenGroup/Flow-Factory/pull/186",
    requires=["torch"],
    faulty=WrongResult(match="did not follow the weights"),
)
def test_autocast_keeps_old_weights(rank, fixed):
    autocast_keeps_old_weights.run(fixed)
