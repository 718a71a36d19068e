"""The frameworks' memory pools turned off, so that each array is an allocation of the driver's."""

from dataclasses import replace

from gpurepro._execution.instrument import Hook, Instrument, ProcessSpec, TrialContext
from gpurepro._frameworks import FRAMEWORKS

_VARIABLES = {k: v for each in FRAMEWORKS for k, v in each.pool_off_variables.items()}
_HOOKS = [Hook(f.pool_off_statement, f.name) for f in FRAMEWORKS if f.pool_off_statement]


class NoPool(Instrument):
    variables = _VARIABLES

    def prepare(self, process: ProcessSpec, trial: TrialContext) -> ProcessSpec:
        return replace(super().prepare(process, trial), hooks=(*process.hooks, *_HOOKS))
