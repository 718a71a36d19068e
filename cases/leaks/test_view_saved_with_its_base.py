from gpurepro import Leak, case
from repro.leaks import view_saved_with_its_base


@case(
    source="https://github.com/pytorch/pytorch/issues/94990",
    requires=["torch"],
    affected={"torch": ">=2.11,<2.14"},
    faulty=Leak(),
)
def test_view_saved_with_its_base(rank, fixed):
    view_saved_with_its_base.run(fixed)
