from gpurepro import WrongResult, case
from repro.libraries import cufft_c2r_destroys_input


@case(
    source="https://github.com/pytorch/pytorch/issues/34551",
    fix="https://github.com/pytorch/pytorch/pull/35219",
    params={"output": ["complex", "real"]},
    faulty=lambda cell: (
        WrongResult(match="changed its input") if cell.params["output"] == "real" else None
    ),
    intermittent=True,  # cuFFT may overwrite the input, and on some cards it does not
)
def test_cufft_c2r_destroys_input(rank, fixed):
    cufft_c2r_destroys_input.run(fixed, rank.cell.params["output"] == "real")
