"""An offloaded key-value cache that is fetched back before it has reached the host.

Kind: race between streams.

Symptom: with `cache_implementation="offloaded"`, Transformers now and then generates from wrong
logits, with no error. A busy GPU is enough to bring it on. The linked report is an analogue, from
the first version of this cache.

Mechanism: each layer's cache goes to the host on the default stream, and comes back on a stream of
its own, which never waits for the default one. So it can copy a host buffer that is not written
yet, or into memory that attention is still reading.

Fix: the prefetching stream waits for the default stream, as it does from release 5.20.
"""

import itertools
from typing import Any

import torch

TOKENS, WIDTH = 128, 64
_seeds = itertools.count()  # a second run must not find its answers left in memory


def run(fixed: bool) -> None:
    from transformers import DynamicCache, LlamaConfig, LlamaForCausalLM

    class Cache(DynamicCache):  # type: ignore[misc]
        def prefetch(self, *arguments: Any) -> None:
            if fixed:
                self.prefetch_stream.wait_stream(torch.cuda.default_stream())
            super().prefetch(*arguments)

    torch.manual_seed(next(_seeds))
    sizes = {"vocab_size": TOKENS, "hidden_size": WIDTH, "intermediate_size": WIDTH}
    config = LlamaConfig(**sizes, num_hidden_layers=3, num_attention_heads=4, eos_token_id=None)
    model, prompt = LlamaForCausalLM(config).cuda(), torch.randint(TOKENS, (2, 8)).cuda()

    def logits(offloading: bool) -> torch.Tensor:
        cache = Cache(config=config, offloading=offloading)
        wanted = {"max_new_tokens": 4, "output_logits": True, "return_dict_in_generate": True}
        return torch.stack(model.generate(prompt, past_key_values=cache, **wanted).logits)

    assert logits(True).allclose(logits(False), 1e-3, 1e-4), "offloading changed the logits"
