"""A layer's weights that are evicted while its kernel has yet to read them.

Symptom: a model whose layers are loaded one at a time gives NaN or wrong output.

Mechanism: the weights are allocated on the loading stream and used on the compute stream. The host
drops them as soon as it has queued the layer, and the next layer's upload takes the same block.

Fix: wait for the compute stream before dropping the weights.

Kind: allocator reuse
Report: https://github.com/huggingface/diffusers/pull/14657
"""

import sys

import torch

STEPS, LAYERS, SIZE = 3, 4, 1024


def run(fixed: bool) -> None:
    compute, loader = torch.cuda.current_stream(), torch.cuda.Stream()
    offloaded = [torch.full((SIZE,), 10.0**layer).pin_memory() for layer in range(LAYERS)]

    def apply_layer(hidden: torch.Tensor, on_host: torch.Tensor) -> torch.Tensor:
        with torch.cuda.stream(loader):
            bias = on_host.to("cuda", non_blocking=True)  # race
        compute.wait_stream(loader)
        hidden = hidden + bias  # race
        hidden = hidden.relu()
        if fixed:
            compute.synchronize()
        return hidden

    for step in range(STEPS):
        hidden = torch.full((SIZE,), float(step), device="cuda")
        for on_host in offloaded:
            hidden = apply_layer(hidden, on_host)
        assert hidden.cpu().equal(sum(offloaded) + step), "a layer ran with another's weights"


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
