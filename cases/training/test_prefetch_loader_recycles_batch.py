from gpurepro import WrongResult, case
from repro.training import prefetch_loader_recycles_batch

TIMMS_FIX = "https://github.com/huggingface/pytorch-image-models/pull/2784"
ANOTHER_BATCH = WrongResult(match="a step saw another batch")


@case(
    source=TIMMS_FIX,
    requires=["torch", "timm"],
    affected={"timm": "==1.0.29"},
    shake=True,
    faulty=ANOTHER_BATCH,
)
def test_timm_loader_recycles_batch(rank, fixed):
    prefetch_loader_recycles_batch.with_timm(fixed)


@case(
    source=TIMMS_FIX,
    requires=["torch", "torch_geometric"],
    affected={"torch-geometric": "==2.8.0.*"},
    shake=True,
    faulty=ANOTHER_BATCH,
)
def test_geometric_loader_recycles_batch(rank, fixed):
    prefetch_loader_recycles_batch.with_geometric(fixed)
