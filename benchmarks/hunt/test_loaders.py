"""Loaders that upload batches without waiting, for `gpurepro run --shake`."""

import torch

from gpurepro import Rank, case
from repro.training.prefetch_loader_recycles_batch import numbered_batches, train


@case(params={"workers": [0, 2]})
def test_pinned_data_loader(rank: Rank, workers: int) -> None:
    loader = numbered_batches(pin_memory=True, num_workers=workers)
    train([each.to("cuda", non_blocking=True) for each in batch] for batch in loader)


@case(requires=["accelerate"])
def test_accelerate_data_loader(rank: Rank) -> None:
    from accelerate.data_loader import prepare_data_loader

    loader, gpu = numbered_batches(pin_memory=True), torch.device("cuda")
    train(prepare_data_loader(loader, gpu, put_on_device=True, non_blocking=True))


@case(requires=["lightning"])
def test_lightning_data_loader(rank: Rank) -> None:
    from lightning.fabric import Fabric

    train(
        Fabric(accelerator="cuda", devices=1).setup_dataloaders(numbered_batches(pin_memory=True))
    )
