from gpurepro import WrongResult, case
from repro.training import cache_fetched_before_offload


@case(
    source="https://github.com/huggingface/transformers/pull/31325",
    requires=["torch", "transformers"],
    affected={"transformers": "==5.17.*"},
    shake=True,
    faulty=WrongResult(match="offloading changed the logits"),
)
def test_cache_fetched_before_offload(rank, fixed):
    cache_fetched_before_offload.run(fixed)
