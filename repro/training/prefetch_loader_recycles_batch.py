"""A library's prefetching loader that overwrites a batch which the model has yet to read.

Kind: race between streams.

Symptom: when the GPU falls behind the host, a step trains on a later batch, with no error. timm
mended its loader in 1.0.30. PyTorch Geometric's has the same mistake, and no report of its own.

Mechanism: the loader allocates each batch on its own stream, and the model reads it on another.
Once Python drops the batch, the allocator gives its memory to the loader's next upload, which does
not wait for the model's stream.

Fix: tell the allocator, with `record_stream`, that the model's stream uses the batch too.
"""

from collections.abc import Iterable
from typing import Any

import torch

BATCHES, IMAGE = 8, (3, 16, 16)


def numbered_batches(**options: Any) -> Any:
    labels = torch.arange(1.0, BATCHES + 1)
    images = labels.view(-1, 1, 1, 1).repeat(1, *IMAGE)
    return torch.utils.data.DataLoader(torch.utils.data.TensorDataset(images, labels), **options)


def train(on_gpu: Iterable[Any], fixed: bool = False) -> None:
    """As in a training loop, nothing waits for the GPU until the last batch has been used."""
    means = []
    for images, _ in on_gpu:
        if fixed:
            images.record_stream(torch.cuda.current_stream())
        means.append(images.mean())
    seen = torch.stack(means).round().tolist()
    assert seen == list(range(1, BATCHES + 1)), "a step saw another batch"


def with_timm(fixed: bool) -> None:
    from timm.data.loader import PrefetchLoader

    unchanged = {"mean": (0,) * 3, "std": (1 / 255,) * 3}
    train(PrefetchLoader(numbered_batches(pin_memory=True), **unchanged), fixed)


def with_geometric(fixed: bool) -> None:
    from torch_geometric.loader import PrefetchLoader

    train(PrefetchLoader(numbered_batches(), "cuda"), fixed)
