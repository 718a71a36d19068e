"""torchvision's operators and their gradients beside the CPU's, for `gpurepro run --guard`."""

from collections.abc import Callable
from typing import Any

import pytest

from gpurepro import Rank, case

torch = pytest.importorskip("torch")
ops = pytest.importorskip("torchvision.ops")

SIDES = (4, 10, 34)


class Inputs:
    """The same random inputs on either device."""

    def __init__(self, device: str, side: int) -> None:
        self.device, self.side = device, side
        self.leaves: list[Any] = []
        self._random = torch.Generator().manual_seed(0)

    def reals(self, *shape: int) -> Any:
        return torch.rand(shape, generator=self._random, dtype=torch.float64).to(self.device)

    def leaf(self, *shape: int) -> Any:
        self.leaves.append(self.reals(*shape).requires_grad_())
        return self.leaves[-1]

    def images(self, channels: int = 8) -> Any:
        return self.leaf(2, channels, self.side, self.side)

    def boxes(self, count: int = 6) -> Any:
        """Some reach over each edge of the image."""
        corners = (1.5 * self.reals(count, 2) - 0.5) * self.side
        return torch.cat([corners, corners + 1 + self.side * self.reals(count, 2)], 1)

    def regions(self) -> list[Any]:
        return [self.boxes(), self.boxes()]


def deform(x: Inputs) -> Any:
    offsets = 6 * x.images(18) - 3
    return ops.deform_conv2d(x.images(), offsets, x.leaf(4, 8, 3, 3), padding=1, mask=x.images(9))


OPERATORS: dict[str, Callable[[Inputs], Any]] = {
    "nms": lambda x: ops.nms(x.boxes(4 * x.side), x.reals(4 * x.side), 0.4),
    "roi_align": lambda x: ops.roi_align(x.images(), x.regions(), 3, aligned=True),
    "roi_pool": lambda x: ops.roi_pool(x.images(), x.regions(), 3),
    "ps_roi_align": lambda x: ops.ps_roi_align(x.images(), x.regions(), 2),
    "ps_roi_pool": lambda x: ops.ps_roi_pool(x.images(), x.regions(), 2),
    "deform_conv2d": deform,
}


def with_gradients(name: str, inputs: Inputs) -> list[Any]:
    result = OPERATORS[name](inputs)
    gradients = torch.autograd.grad(result.square().sum(), inputs.leaves) if inputs.leaves else []
    return [each.detach().cpu() for each in (result, *gradients)]


@case(params={"name": list(OPERATORS)})
def test_torchvision(rank: Rank, name: str) -> None:
    for side in SIDES:
        found, expected = (with_gradients(name, Inputs(device, side)) for device in ("cuda", "cpu"))
        torch.testing.assert_close(found, expected)
