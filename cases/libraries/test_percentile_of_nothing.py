from gpurepro import CudaError, case
from repro.libraries import percentile_of_nothing


@case(
    source="https://github.com/cupy/cupy/issues/9110",
    affected={"cupy": "==14.2.*"},
    params={"size": [1, 0]},
    faulty=lambda cell: None if cell.params["size"] else CudaError("cudaErrorIllegalAddress"),
)
def test_percentile_of_nothing(rank, fixed):
    percentile_of_nothing.run(fixed, rank.cell.params["size"])
