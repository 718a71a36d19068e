"""--hold: the same exact delays in every trial, which replays a race that triage has named."""

from dataclasses import replace

from gpurepro._execution.instrument import Instrument, ProcessSpec, TrialContext
from gpurepro._instruments import native
from gpurepro._instruments.shake import NO_GPU
from gpurepro._instruments.shake.delays import accounted, with_plan
from gpurepro._machine.gpus import Machine
from gpurepro._model import holds
from gpurepro._model.observed import Trial


class Hold(Instrument):
    provokes = True
    not_emulated = "--hold numbers the operations of a real driver"

    def unavailable(self, machine: Machine) -> str | None:
        return native.why_unavailable(machine)

    def prepare(self, process: ProcessSpec, trial: TrialContext) -> ProcessSpec:
        if not trial.cell.gpus:
            return process
        held, eager = holds.read(self.value)
        lengths = [(native.OperationId(*each[:4]), each.milliseconds / 1000) for each in held]
        plan = native.Plan(
            holds=tuple(native.Hold.at(at, seconds) for at, seconds in lengths if seconds),
            delay_budget=sum(seconds for _, seconds in lengths) + 1,
            traced=tuple(at for at, seconds in lengths if not seconds),
        )
        return with_plan(process, trial, plan, _runs(held), eager)

    def collect(self, result: Trial, trial: TrialContext) -> Trial:
        if not result.counts:
            return result
        if not trial.cell.gpus:
            return replace(result, no_evidence=NO_GPU)
        held, eager = holds.read(self.value)
        return accounted(result, trial, "--hold", "the given operations", _runs(held), eager)


def _runs(held: list[holds.Held]) -> int:
    return 1 + max(each.run for each in held)
