from gpurepro import CudaError, case
from repro.devices import event_pool_shared_by_gpus


@case(
    source="https://github.com/NVIDIA/cuCascade/pull/189",
    gpus=[1, 2],
    faulty=lambda cell: CudaError("cudaErrorInvalidResourceHandle") if cell.gpus > 1 else None,
)
def test_event_pool_shared_by_gpus(rank, fixed):
    event_pool_shared_by_gpus.run(fixed, [0, rank.cell.gpus - 1, 0])
