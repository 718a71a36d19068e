from gpurepro import WrongResult, case
from repro.kernels import scatter_repeats_an_index


@case(
    source="https://github.com/jax-ml/jax/issues/11655",
    requires=["jax"],
    faulty=WrongResult(match="an earlier update won"),
    intermittent=True,  # the order is undefined, so it may be the one that is wanted
)
def test_scatter_repeats_an_index(rank, fixed):
    scatter_repeats_an_index.run(fixed)
