from gpurepro import WrongResult, case
from repro.compilers import dot_rounds_to_tf32


@case(
    source="https://github.com/triton-lang/triton/issues/1800",
    requires=["torch", "triton"],
    env={"TRITON_F32_DEFAULT": [None]},
    faulty=WrongResult(match="changed the matrix"),
)
def test_dot_rounds_to_tf32(rank, fixed):
    dot_rounds_to_tf32.run(fixed)
