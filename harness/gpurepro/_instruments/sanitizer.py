"""Finding compute-sanitizer, putting it before a program, and reading its verdict."""

import os
import re
import shutil
from dataclasses import replace

from gpurepro._execution.job import Job
from gpurepro._execution.supervisor.transcript import Transcript
from gpurepro._logs import places
from gpurepro._logs.sanitizer import SUMMARY
from gpurepro._machine.placement import Placement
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


def placed(placement: Placement) -> Placement:
    """Running without the tool would report a check that was never made."""
    if placement.evidence == "emulated":
        return Placement(skip="compute-sanitizer needs a real GPU")
    return Placement(error=MISSING) if placement.evidence and not find() else placement


def wrapped(tool: str, argv: list[str]) -> list[str]:
    return [
        find() or "compute-sanitizer",
        *("--tool", tool, "--target-processes", "all", "--print-limit", "10"),
        # Libraries probe with calls that fail, and a status that matters reaches the program.
        *("--report-api-errors", "no", "--require-cuda-init", "no"),
        *argv,
    ]


def reviewed(trial: Trial, job: Job, transcripts: list[Transcript]) -> Trial:
    """A report goes ahead of the error that the program then saw, which the tool changes."""
    texts = [transcript.text() for transcript in transcripts]
    for process, transcript in enumerate(transcripts):
        kinds = [f.kind for f in transcript.findings() if f.kind.library == "sanitizer"]
        if kinds and (kinds[0] != SUMMARY or not _CANNOT_WORK.search(texts[process])):
            fault = _fault(job, process, kinds[0].name, texts[process])
            seen = (trial.fault, *trial.consequences) if trial.fault else ()
            seen = tuple(each for each in seen if each.outcome != "sanitizer")
            if own := next((each for each in seen if each.process == process), None):
                fault = replace(fault, rank=own.rank)
            return Trial(fault, seen, ranks=trial.ranks)
    if not job.sanitizer:
        return trial
    for text in texts:  # a tool that checked nothing must not pass for one that found nothing
        if refusal := _CANNOT_WORK.search(text):
            return Trial(error=f"compute-sanitizer could not check this run: {refusal[1]}")
        if trial.outcome == "ok" and not re.search(r"={9} \w+ SUMMARY: ", text):
            return Trial(error=f"compute-sanitizer gave no summary:\n{text[-1000:]}")
    return trial


def _fault(job: Job, process: int, heading: str, text: str) -> Fault:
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
        rank=process if job.cell.ranks == job.cell.processes or job.command else None,
        process=process,
        location=kernel.location if kernel else None,
        details=f"{_PREFIX} {report}"[:12_000],
    )
