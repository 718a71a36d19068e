"""A small adapter for each GPU framework. A worker needs none of them, only the driver."""

import sys
from collections.abc import Iterator
from typing import Any

from gpurepro._frameworks.adapter import Framework
from gpurepro._frameworks.cupy import CUPY
from gpurepro._frameworks.jax import JAX
from gpurepro._frameworks.pytorch import PYTORCH

FRAMEWORKS = (
    CUPY,
    PYTORCH,
    JAX,
    Framework("tensorflow", pool_off_variables={"TF_GPU_ALLOCATOR": "cuda_malloc"}),
    Framework("triton", forks=True),
)


def framework_of(package: str) -> Framework | None:
    return next((each for each in FRAMEWORKS if package in (each.name, *each.siblings)), None)


def imported() -> Iterator[tuple[Framework, Any]]:
    """Those that this process has imported, each with its package."""
    return ((each, module) for each in FRAMEWORKS if (module := sys.modules.get(each.name)))
