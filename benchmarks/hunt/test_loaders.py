"""Loaders that upload batches without waiting, for `gpurepro run --shake`.

As in a training loop, nothing waits for the GPU until the last batch has been used.
"""

from collections.abc import Iterable
from typing import Any

import torch

from gpurepro import Rank, case

BATCHES, IMAGE = 8, (3, 16, 16)


def batches(**options: Any) -> Any:
    """Every number in a batch is the batch's own number."""
    labels = torch.arange(1.0, BATCHES + 1)
    images = labels.view(-1, 1, 1, 1).repeat(1, *IMAGE)
    return torch.utils.data.DataLoader(torch.utils.data.TensorDataset(images, labels), **options)


def check(on_gpu: Iterable[Any]) -> None:
    means = torch.stack([images.mean() for images, _ in on_gpu])
    assert means.round().tolist() == list(range(1, BATCHES + 1))


@case(params={"workers": [0, 2]})
def test_pinned_data_loader(rank: Rank, workers: int) -> None:
    loader = batches(pin_memory=True, num_workers=workers)
    check([each.to("cuda", non_blocking=True) for each in batch] for batch in loader)


@case(requires=["timm"])
def test_timm_prefetch_loader(rank: Rank) -> None:
    from timm.data.loader import PrefetchLoader

    check(PrefetchLoader(batches(pin_memory=True), mean=(0,) * 3, std=(1 / 255,) * 3))


@case(requires=["torch_geometric"])
def test_geometric_prefetch_loader(rank: Rank) -> None:
    from torch_geometric.loader import PrefetchLoader

    check(PrefetchLoader(batches(), "cuda"))


@case(requires=["accelerate"])
def test_accelerate_data_loader(rank: Rank) -> None:
    from accelerate.data_loader import prepare_data_loader

    loader, gpu = batches(pin_memory=True), torch.device("cuda")
    check(prepare_data_loader(loader, gpu, put_on_device=True, non_blocking=True))


@case(requires=["lightning"])
def test_lightning_data_loader(rank: Rank) -> None:
    from lightning.fabric import Fabric

    check(Fabric(accelerator="cuda", devices=1).setup_dataloaders(batches(pin_memory=True)))
