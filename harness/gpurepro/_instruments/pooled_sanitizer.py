"""compute-sanitizer with the pools left on, for triage, where a fault needs them."""

from dataclasses import dataclass

from gpurepro._instruments.sanitizer import Sanitizer


@dataclass(frozen=True)
class PooledSanitizer(Sanitizer):
    keeps_pools: bool = True
