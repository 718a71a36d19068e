"""The adapter for JAX."""

from typing import Any

from gpurepro._frameworks.adapter import Framework


def _bytes_in_use(jax: Any, device: int) -> int:
    if not jax._src.xla_bridge.backends_are_initialized():  # asking for devices would start them
        return 0
    gpus = [each for each in jax.local_devices() if each.platform == "gpu"]
    statistics = [each.memory_stats() for each in gpus if each.local_hardware_id == device]
    return sum(each.get("bytes_in_use", 0) for each in statistics if each)


JAX = Framework(
    "jax",
    siblings=("jaxlib",),
    forks=True,
    shares_gpu_variables={"XLA_PYTHON_CLIENT_PREALLOCATE": "false"},
    pool_off_variables={"XLA_PYTHON_CLIENT_ALLOCATOR": "platform"},
    bytes_in_use=_bytes_in_use,
)
