from gpurepro import Raises, case
from repro.compilers import autotuner_shared_by_threads


@case(
    source="https://github.com/triton-lang/triton/issues/11494",
    requires=["torch", "triton"],
    affected={"triton": "==3.6.*"},
    faulty=Raises(TypeError, match="not a mapping"),
)
def test_autotuner_shared_by_threads(rank, fixed):
    autotuner_shared_by_threads.run(fixed)
