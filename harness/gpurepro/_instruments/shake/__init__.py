"""--shake: each trial holds some streams back, so that a race which is usually won is lost.

A control without delays goes first. It finds the streams, and whether the body can be run twice.
"""

from dataclasses import dataclass, replace

import msgspec

from gpurepro._execution.instrument import Instrument, Learned, ProcessSpec, TrialContext
from gpurepro._instruments import native
from gpurepro._instruments.shake import plans
from gpurepro._instruments.shake.delays import accounted, with_plan
from gpurepro._instruments.shake.twice import RunTwice
from gpurepro._machine.gpus import Machine
from gpurepro._model.observed import Fault, Trial

NO_GPU = "the cell has no GPU, and so no stream to hold back"
_EMULATED_TRIALS = 8


@dataclass(frozen=True)
class _Survey(plans.Program):
    """What the controls found."""

    is_emulated: bool = False
    unrepeatable: str | None = None  # how the second run failed
    suspect: Fault | None = None  # of the second run, until a control has shown if it is a race
    tripped_at: str | None = None  # the line at which the second run met an OSError


def _survey(learned: Learned) -> _Survey | None:
    return msgspec.convert(learned["shake"], _Survey) if "shake" in learned else None


class Shake(Instrument):
    provokes = True

    def unavailable(self, machine: Machine) -> str | None:
        return native.why_unavailable(machine)

    def wants_control(self, learned: Learned) -> bool:
        return (survey := _survey(learned)) is None or survey.suspect is not None

    def trials(self, learned: Learned) -> int:
        survey = _survey(learned) or _Survey()
        if survey.is_emulated or survey.suspect:
            return _EMULATED_TRIALS if survey.is_emulated else 1
        return plans.round_size(survey)

    def prepare(self, process: ProcessSpec, trial: TrialContext) -> ProcessSpec:
        survey = _survey(trial.learned) or _Survey()
        if trial.is_emulated or not trial.cell.gpus:
            return process if trial.is_control else replace(process, emulator_seed=trial.seed)
        if trial.is_control:
            blocking = {"CUDA_LAUNCH_BLOCKING": "1"} if survey.suspect else {}
            process = replace(process, variables={**process.variables, **blocking})
            return with_plan(process, trial, native.Plan(), runs=2, eager=False)
        choice = plans.choose(survey, trial.index, trial.seed)
        plan = native.Plan(choice.holds, plans.DELAY_BUDGET)
        return with_plan(process, trial, plan, survey.runs, choice.eager)

    def collect(self, result: Trial, trial: TrialContext) -> Trial:
        survey = _survey(trial.learned) or _Survey()
        if trial.is_control and result.error is None:
            result, survey = (
                _second_control(result, survey) if survey.suspect else _control(result, trial)
            )
            return replace(result, learned=result.learned | {"shake": msgspec.to_builtins(survey)})
        if not result.counts:
            return result
        if trial.is_emulated:
            return _noting(result, "Shaken by the emulator's own seeded orders of work.")
        if not trial.cell.gpus:
            return replace(result, no_evidence=NO_GPU)
        if trial.index == 0 and survey.tripped_at and _os_error_at(result) == survey.tripped_at:
            why = f"it trips over what its last run left, even in a new process ({result.fault})"
            return Trial(skipped=f"the body cannot be shaken, since {why}")
        choice = plans.choose(survey, trial.index, trial.seed)
        size = plans.round_size(survey)
        plan = f"Plan {trial.index + 1}" + f" of {size}" * (trial.index < size)
        result = accounted(result, trial, plan, choice.title, survey.runs, choice.eager)
        if survey.unrepeatable:
            why = f"a second run in one process fails without any delay ({survey.unrepeatable})"
            result = _noting(result, f"The body was run once, so first use may hide races: {why}.")
        return result


def _control(result: Trial, trial: TrialContext) -> tuple[Trial, _Survey]:
    if trial.is_emulated or not trial.cell.gpus:
        return result, _Survey(is_emulated=trial.is_emulated)
    try:
        records = native.records_of(trial)
    except native.DamagedRecord as problem:
        return (result if result.fault else Trial(error=str(problem))), _Survey()
    used = {
        plans.Used(record.rank, stream.in_pass, stream.number, stream.operations)
        for record in records
        for stream in record.streams
        if stream.operations
    }
    streams = tuple(sorted(used, key=lambda each: (each.rank or 0, *each[1:])))
    fault = result.fault
    if not RunTwice.of(trial).marker.exists():
        return result, _Survey(streams, tries_eager=fault is None)
    if result.skipped is None and (fault is None or fault.outcome == "leak"):
        return result, _Survey(streams, runs=2)
    if fault and fault.outcome in ("wrong_result", "cuda_error"):
        note = f"The body's second run failed ({fault}). The next control looks into it."
        return Trial(notes=(note,)), _Survey(streams, suspect=fault)
    excused, survey = _unrepeatable(streams, str(fault or result.skipped))
    return excused, replace(survey, tripped_at=_os_error_at(result))


def _os_error_at(result: Trial) -> str | None:
    """As when a body makes a folder in the project, where the next trial finds it."""
    return result.fault.location if result.fault and "OSError" in result.fault.types else None


def _second_control(result: Trial, survey: _Survey) -> tuple[Trial, _Survey]:
    """It blocked at each launch. If that cured the second run, the body has a race."""
    if result.outcome != "ok":
        return _unrepeatable(survey.streams, str(survey.suspect))
    note = (
        "This is the previous control's fault. It came with no delay, in the body's second run in "
        "one process, and it did not come with blocking launches."
    )
    return Trial(survey.suspect, notes=(note,)), _Survey(survey.streams, runs=2)


def _unrepeatable(streams: tuple[plans.Used, ...], how: str) -> tuple[Trial, _Survey]:
    first_run = tuple(each for each in streams if each.run == 0)
    survey = _Survey(first_run, tries_eager=True, unrepeatable=how[:200])
    return Trial(notes=(f"The body cannot be run twice in one process: {how}",)), survey


def _noting(result: Trial, note: str) -> Trial:
    return replace(result, notes=(*result.notes, note))
