from gpurepro import Leak, case
from repro.leaks import cublas_workspace_per_stream


@case(
    source="https://github.com/pytorch/pytorch/issues/99196",
    requires=["torch"],
    affected={"torch": "==2.11.*"},
    faulty=Leak(),
)
def test_cublas_workspace_per_stream(rank, fixed):
    cublas_workspace_per_stream.run(fixed)
