"""compute-sanitizer: finding it, putting it before a program, and reading its verdict."""

import os
import re
import shutil
from dataclasses import dataclass, replace

from gpurepro._execution.instrument import Instrument, ProcessSpec, TrialContext
from gpurepro._instruments import no_pool
from gpurepro._logs import places
from gpurepro._logs.sanitizer import SUMMARY
from gpurepro._machine.gpus import Machine
from gpurepro._model.observed import Fault, Trial

MISSING = (
    "compute-sanitizer was not found on PATH, in CUDA_HOME or in /usr/local/cuda; "
    "install it with the CUDA toolkit"
)
_PREFIX = "========="
_CANNOT_WORK = re.compile(
    r"={9} (?:Error: )?(.*(?:not supported|Internal Sanitizer Error|Unable to|"
    r"initialized before|No attachable process).*)"
)


def find() -> str | None:
    homes = [os.environ.get("CUDA_HOME"), os.environ.get("CUDA_PATH"), "/usr/local/cuda"]
    folders = [os.environ.get("PATH", ""), *(f"{home}/bin" for home in homes if home)]
    return shutil.which("compute-sanitizer", path=os.pathsep.join(folders))


class SanitizerReports(Instrument):
    """Only reads the tool's reports, since a swept command may run the tool by itself."""

    def collect(self, result: Trial, trial: TrialContext) -> Trial:
        """A report goes ahead of the error that the program then saw, which the tool changes."""
        for process, (text, findings) in enumerate(trial.printed):
            kinds = [found.kind for found in findings if found.kind.library == "sanitizer"]
            if kinds and (kinds[0] != SUMMARY or not _CANNOT_WORK.search(text)):
                fault = _fault(trial, process, kinds[0].name, text)
                seen = (result.fault, *result.consequences) if result.fault else ()
                seen = tuple(each for each in seen if each.outcome != "sanitizer")
                if own := next((each for each in seen if each.process == process), None):
                    fault = replace(fault, rank=own.rank)
                return Trial(fault, seen, ranks=result.ranks)
        return result


@dataclass(frozen=True)
class Sanitizer(SanitizerReports):
    """Its value names the tool, such as memcheck."""

    keeps_pools: bool = False

    not_emulated = "compute-sanitizer needs a real GPU"
    slowdown = 5

    def unavailable(self, machine: Machine) -> str | None:
        return None if find() else MISSING

    def prepare(self, process: ProcessSpec, trial: TrialContext) -> ProcessSpec:
        wrapper = (
            find() or "compute-sanitizer",
            *("--tool", self.value, "--target-processes", "all", "--print-limit", "10"),
            # Libraries probe with calls that fail, and a status that matters reaches the program.
            *("--report-api-errors", "no", "--require-cuda-init", "no"),
        )
        if self._turns_pools_off:
            process = no_pool.without_pools(process, trial)
        return replace(process, wrapper=(*process.wrapper, *wrapper))

    def collect(self, result: Trial, trial: TrialContext) -> Trial:
        """A tool that checked nothing must not pass for one that found nothing."""
        result = super().collect(no_pool.without_abort(result, trial), trial)
        can_repeat = self._turns_pools_off and result.counts and result.outcome != "sanitizer"
        if can_repeat and (feature := no_pool.pool_needed_for(result, trial)):
            repeated = trial.again(replace(self, keeps_pools=True), True)
            unseen = "memcheck cannot see an overrun that stays inside a pool."
            return no_pool.with_pools_on(repeated, result, feature, unseen)
        for text, _ in trial.printed if result.outcome != "sanitizer" else ():
            if refusal := _CANNOT_WORK.search(text):
                return Trial(error=f"compute-sanitizer could not check this run: {refusal[1]}")
            if result.outcome == "ok" and not re.search(r"={9} \w+ SUMMARY: ", text):
                return Trial(error=f"compute-sanitizer gave no summary:\n{text[-1000:]}")
        return result

    @property
    def _turns_pools_off(self) -> bool:
        """A small overrun lands in the pool's own block, where memcheck finds nothing wrong."""
        return self.value == "memcheck" and not self.keeps_pools


def _fault(trial: TrialContext, process: int, heading: str, text: str) -> Fault:
    lines = [
        line[line.index(_PREFIX) :][:400].rstrip() for line in text.splitlines() if _PREFIX in line
    ]
    lines = [line for line in lines if not line.endswith(("COMPUTE-SANITIZER", "CUDA-MEMCHECK"))]
    report = "\n".join(lines).strip("= \n").partition(f"\n{_PREFIX}\n")[0]
    kernel = places.kernel_in(f"{_PREFIX} {report}") or places.kernel_in(text)
    message = heading + (f" in {kernel.name}" if kernel else "")
    return Fault(
        "sanitizer",
        message,
        error=heading,
        rank=process if trial.cell.ranks == trial.cell.processes or trial.is_command else None,
        process=process,
        location=kernel.location if kernel else None,
        details=f"{_PREFIX} {report}"[:12_000],
    )
