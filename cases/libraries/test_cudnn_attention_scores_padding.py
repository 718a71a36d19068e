from gpurepro import WrongResult, case
from repro.libraries import cudnn_attention_scores_padding


@case(
    source="https://github.com/pytorch/pytorch/issues/196678",
    requires=["torch"],
    affected={"torch": "==2.11.*"},
    params={"length": [256, 192]},
    faulty=lambda cell: WrongResult(match="is NaN") if cell.params["length"] % 128 else None,
)
def test_cudnn_attention_scores_padding(rank, fixed):
    cudnn_attention_scores_padding.run(fixed, rank.cell.params["length"])
