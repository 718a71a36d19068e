"""Offloading to host memory, beside the same work without it, for `gpurepro run --shake`."""

import itertools
from typing import Any

import torch

from gpurepro import Rank, case

STEPS, WIDTH = 4, 64
_seeds = itertools.count()  # a body's second run must not find its answers left in memory


def models() -> tuple[Any, Any]:
    """Two with the same weights."""
    seed, twins = next(_seeds), []
    for _ in range(2):
        torch.manual_seed(seed)
        twins.append(torch.nn.Sequential(*(torch.nn.Linear(WIDTH, WIDTH) for _ in range(4))))
    return twins[0], twins[1]


def losses(model: Any, inputs: Any) -> Any:
    optimiser, found = torch.optim.SGD(model.parameters(), lr=0.1), []
    for batch in inputs:
        optimiser.zero_grad()
        found.append(model(batch).square().sum(1).mean())
        found[-1].backward()
        optimiser.step()
    return torch.stack(found).detach()


def new_inputs() -> Any:
    return torch.randn(STEPS, 8, WIDTH, device="cuda")


@case
def test_activations_saved_on_cpu(rank: Rank) -> None:
    (plain, offloaded), inputs = models(), new_inputs()
    with torch.autograd.graph.save_on_cpu(pin_memory=True):
        found = losses(offloaded.cuda(), inputs)
    torch.testing.assert_close(found, losses(plain.cuda(), inputs))


@case
def test_fsdp_cpu_offload(rank: Rank) -> None:
    from torch.distributed.fsdp import CPUOffloadPolicy, fully_shard

    from repro import process_group

    process_group.join_in_case(rank)
    (plain, offloaded), inputs = models(), new_inputs()
    for module in [*offloaded, offloaded]:
        fully_shard(module, offload_policy=CPUOffloadPolicy())
    found = losses(offloaded, inputs)
    torch.testing.assert_close(found, losses(plain.cuda(), inputs), rtol=1e-3, atol=1e-4)


@case(requires=["accelerate"])
def test_accelerate_cpu_offload(rank: Rank) -> None:
    import accelerate

    (plain, offloaded), inputs = models(), new_inputs()
    accelerate.cpu_offload(offloaded, torch.device("cuda", 0))
    with torch.no_grad():
        found = [offloaded(batch) for batch in inputs]
        torch.testing.assert_close(found, [plain.cuda()(batch) for batch in inputs])
