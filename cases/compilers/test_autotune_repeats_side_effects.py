from gpurepro import WrongResult, case
from repro.compilers import autotune_repeats_side_effects


@case(
    source="https://github.com/triton-lang/triton/issues/4217",
    requires=["torch", "triton"],
    params={"configs": [1, 2]},  # with one there is nothing to time
    faulty=lambda cell: WrongResult(match="timing runs") if cell.params["configs"] > 1 else None,
)
def test_autotune_repeats_side_effects(rank, fixed):
    autotune_repeats_side_effects.run(fixed, [64, 128][: rank.cell.params["configs"]])
