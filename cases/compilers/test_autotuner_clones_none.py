from gpurepro import Raises, case
from repro.compilers import autotuner_clones_none


@case(
    source="https://github.com/fla-org/flash-linear-attention/pull/893",
    requires=["torch", "triton"],
    affected={"triton": "==3.6.*"},
    params={"cache": [True, False]},
    faulty=lambda cell: None if cell.params["cache"] else Raises(AttributeError, match="clone"),
)
def test_autotuner_clones_none(rank, fixed):
    autotuner_clones_none.run(fixed, rank.cell.params["cache"])
