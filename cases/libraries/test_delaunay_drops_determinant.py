from gpurepro import Raises, case
from repro.libraries import delaunay_drops_determinant


@case(
    source="https://github.com/cupy/cupy/issues/9218",
    affected={"cupy": "==14.2.*"},
    faulty=Raises(ValueError, match="The input is degenerate"),
)
def test_delaunay_drops_determinant(rank, fixed):
    delaunay_drops_determinant.run(fixed)
