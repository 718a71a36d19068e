from gpurepro import WrongResult, case
from repro.libraries import product_overwrites_its_input


@case(
    source="https://github.com/pytorch/pytorch/issues/13892",
    requires=["torch"],
    faulty=WrongResult(match="its own output"),
    intermittent=True,  # it depends on the order in which cuBLAS's blocks run
)
def test_product_overwrites_its_input(rank, fixed):
    product_overwrites_its_input.run(fixed)
