"""Applying a job's instruments to one trial, and gathering the files that they leave."""

import contextlib
import os
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from gpurepro._execution.instrument import TrialContext
from gpurepro._execution.job import Job, Report

MAX_ARTIFACTS = 64 << 20  # bytes for one trial


@contextlib.contextmanager
def instrumented(job: Job) -> Iterator[tuple[Job, Callable[[Report], Report]]]:
    """The job as its instruments have prepared it, and what they make of its report."""
    if not job.instruments:
        yield job, lambda report: report
        return
    with tempfile.TemporaryDirectory(prefix="gpurepro-", ignore_cleanup_errors=True) as folder:
        context = TrialContext(job.cell, job.trial_seed, Path(folder), bool(job.command))
        process = job.process
        for instrument in job.instruments:
            process = instrument.prepare(process, context)

        def collect(report: Report) -> Report:
            trial = report.trial
            for instrument in job.instruments:
                trial = instrument.collect(trial, replace(context, printed=report.printed))
            trial = replace(trial, seconds=report.trial.seconds)
            return replace(report, trial=trial, printed=(), artifacts=_files_in(context.folder))

        # A supervisor has no use for the instruments, and would have to import them.
        yield replace(job, process=process, instruments=()), collect


def _files_in(folder: Path) -> dict[str, bytes]:
    files, room = {}, MAX_ARTIFACTS
    entries = [each for each in os.scandir(folder) if each.is_file(follow_symlinks=False)]
    for entry in sorted(entries, key=lambda each: each.stat().st_size):
        if (size := entry.stat().st_size) <= room:
            files[entry.name], room = Path(entry).read_bytes(), room - size
        else:
            note = (
                f"Its {size:,} bytes are over the {MAX_ARTIFACTS >> 20} MiB that a trial keeps.\n"
            )
            files[f"{entry.name}.left-out.txt"] = note.encode()
    return files
