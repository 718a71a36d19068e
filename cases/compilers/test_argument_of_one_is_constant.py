from triton.compiler.errors import CompilationError

from gpurepro import Raises, case
from repro.compilers import argument_of_one_is_constant


@case(
    source="https://github.com/triton-lang/triton/issues/2939",
    requires=["torch", "triton"],
    affected={"triton": "==3.6.*"},
    params={"stride": [2, 1]},
    faulty=lambda cell: (
        Raises(CompilationError, match="attribute 'to'") if cell.params["stride"] == 1 else None
    ),
)
def test_argument_of_one_is_constant(rank, fixed):
    argument_of_one_is_constant.run(fixed, rank.cell.params["stride"])
