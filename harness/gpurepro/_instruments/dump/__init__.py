"""--dump: the driver's core dump names the kernel that faulted, or that was stuck at a deadline."""

import inspect
import os
import tempfile
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from gpurepro._execution.instrument import Hook, Instrument, ProcessSpec, TrialContext
from gpurepro._instruments import native
from gpurepro._instruments.dump import cupy_sources, drivers_log, files, repeats
from gpurepro._machine import mps
from gpurepro._machine.gpus import Gpu, Machine, malfunction
from gpurepro._model.observed import DUMP_ARTIFACT, Trial
from gpurepro._model.problems import MachineProblem

if TYPE_CHECKING:
    from gpurepro._instruments.dump.reader import Contents

_LARGEST_KEPT = 32 << 20
_MOST_READ = 16  # of one trial's dumps
_LOG = "CUDA_LOG_FILE"
_UNDER_MPS = "--dump cannot run under MPS, where one client's dump faults all the others"


@dataclass(frozen=True)
class Dump(Instrument):
    only_notices: bool = False  # in a repeat that asks whether the exception comes again

    goes_last = True

    def unavailable(self, machine: Machine) -> str | None:
        if any(gpu.mps for gpu in machine.gpus):
            return _UNDER_MPS
        if not machine.gpus:
            return None
        return native.why_unavailable(machine) or _refusal(machine.gpus[0])

    def prepare(self, process: ProcessSpec, trial: TrialContext) -> ProcessSpec:
        if trial.is_emulated or not trial.cell.gpus:
            return process
        environment = {**os.environ, **trial.cell.env}
        if mps.PIPE_DIRECTORY in trial.cell.env and mps.daemon_is_running(environment):
            raise MachineProblem(_UNDER_MPS)
        (folder := _folder(trial)).mkdir(exist_ok=True)
        log = {} if environment.get(_LOG) else {_LOG: str(folder / "log")}
        keeping = f"{inspect.getsource(cupy_sources)}\nkeep_sources({str(folder)!r})"
        process = native.awaiting_dumps(process, trial)
        return replace(
            process,
            variables={**process.variables, **files.variables(folder), **log},
            hooks=(*process.hooks, Hook(keeping, "cupy")),
            at_deadline=partial(files.ask_for_dumps, folder),
        )

    def collect(self, result: Trial, trial: TrialContext) -> Trial:
        folder = _folder(trial)
        if trial.is_emulated and result.fault:
            return replace(result, notes=(*result.notes, "The emulator writes no GPU dump."))
        if not folder.is_dir():
            return result
        try:
            return self._reviewed(result, trial, folder)
        finally:  # the tests of a suite share a process, and so a folder
            for path in (*folder.glob("*.dump"), *folder.glob("*.asked")):
                path.unlink()
            if (folder / "log").exists():
                os.truncate(folder / "log", 0)

    def _reviewed(self, result: Trial, trial: TrialContext, folder: Path) -> Trial:
        # Late, since every supervisor imports this package, and would then fork pyelftools too.
        from gpurepro._instruments.dump import reader, wording

        words, asked = wording.Wording(folder, trial.root), files.asked_for(folder)
        dumps = {path: reader.read(path) for path in files.dumps(folder)[:_MOST_READ]}
        # The driver dumps unasked only for an exception, even where the file does not tell which.
        faulted = [path for path, dump in dumps.items() if dump.exception or path not in asked]
        faulted.sort(key=lambda path: not dumps[path].exception)
        if self.only_notices:
            return Trial(learned={"exceptions": [dumps[path].exception for path in faulted]})
        reading, shown = None, None
        if faulted:
            dump = dumps[shown := faulted[0]]
            reading = words.exception(dump)
            if result.fault or result.error is None:
                again = partial(_dumps_again, trial, dump.exception)
                result = repeats.undisturbed(result, dump.exception, trial, again)
        elif asked or result.outcome == "hang":
            reading = words.hang(list(dumps.values()), len(set(asked) - set(dumps)))
            if result.outcome != "hang":  # an error came first, so the stuck kernel is not its own
                reading = wording.Reading(reading.note)
            shown = max(dumps, key=lambda path: len(dumps[path].places), default=None)
        elif result.fault and repeats.is_abort(result.fault) and any(folder.glob("*.pipe")):
            result = repeats.after_bare_abort(result, trial)
        notes = [reading.note] if reading else []
        if shown:
            notes += _keep(shown, dumps[shown], trial)
        if fault := result.fault:
            notes += filter(None, [drivers_log.note_about(fault, folder / "log")])
        if fault and reading:
            result = replace(
                result,
                fault=replace(fault, kernel=reading.kernel or fault.kernel),
                learned=result.learned | {"dump": {"says": reading.note, "line": reading.line}},
            )
        return replace(result, notes=(*notes, *result.notes))


def _folder(trial: TrialContext) -> Path:
    return trial.folder / "dump"  # the files directly in a trial's folder would all be kept


def _dumps_again(trial: TrialContext, exception: int) -> bool:
    return exception in trial.again(Dump(only_notices=True), False).learned.get("exceptions", ())


def _keep(path: Path, dump: "Contents", trial: TrialContext) -> list[str]:
    """Makes it an artifact, or says why not."""
    if dump.has_memory:
        return ["The dump was not kept, because this driver wrote GPU memory into it."]
    if (size := path.stat().st_size) > _LARGEST_KEPT:
        return [f"The dump was not kept: its {size:,} bytes are over {_LARGEST_KEPT >> 20} MiB."]
    path.rename(trial.folder / DUMP_ARTIFACT)
    return []


@cache
def _refusal(gpu: Gpu) -> str | None:
    """A driver that will not start with these settings would fail every trial in their place."""
    with tempfile.TemporaryDirectory(prefix="gpurepro-") as folder:
        why = malfunction(gpu, files.variables(Path(folder)))
    if why and not malfunction(gpu):
        return f"this driver does not work with GPU core dumps on ({why}); leave out --dump"
    return None
