"""Blocking launches: each launch waits for its kernel, so an error is raised at its own line."""

from gpurepro._execution.instrument import Instrument


class Blocking(Instrument):
    variables = {"CUDA_LAUNCH_BLOCKING": "1"}  # noqa: RUF012
