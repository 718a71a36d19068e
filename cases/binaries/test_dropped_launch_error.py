from gpurepro import WrongResult, case
from repro.binaries import dropped_launch_error


@case(
    source="https://github.com/NVIDIA-Genomics-Research/GenomeWorks/pull/622",
    affected={"cupy": "==14.2.*"},
    env={"CUDA_FORCE_PTX_JIT": ["0", "1"], "CUPY_ACCELERATORS": [None]},
    faulty=lambda cell: (
        WrongResult(match="the sum is") if cell.env["CUDA_FORCE_PTX_JIT"] == "1" else None
    ),
    intermittent=True,  # another build of CuPy, such as conda's, may have PTX for this card
)
def test_dropped_launch_error(rank, fixed):
    dropped_launch_error.run(fixed)
