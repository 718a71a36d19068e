from gpurepro import Raises, case
from repro.training import buffer_donated_twice


@case(
    source="https://github.com/liesel-devs/liesel/pull/272",
    requires=["jax"],
    faulty=Raises(Exception, match="donate the same buffer twice"),  # its class varies by release
)
def test_buffer_donated_twice(rank, fixed):
    buffer_donated_twice.run(fixed)
