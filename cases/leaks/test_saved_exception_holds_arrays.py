from gpurepro import WrongResult, case
from repro.leaks import saved_exception_holds_arrays


@case(
    source="https://github.com/NVIDIA/cudf/issues/9232",
    faulty=WrongResult(match=f"still holds {saved_exception_holds_arrays.BYTES} bytes"),
)
def test_saved_exception_holds_arrays(rank, fixed):
    saved_exception_holds_arrays.run(fixed)
