"""Applying a job's instruments to one trial, and gathering the files that they leave."""

import contextlib
import os
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from gpurepro._execution.instrument import Instrument, TrialContext, trials_wanted, turns
from gpurepro._execution.job import Job, Report

MAX_ARTIFACTS = 64 << 20  # bytes for one trial


@contextlib.contextmanager
def instrumented(job: Job) -> Iterator[tuple[Job, Callable[[Report], Report]]]:
    """The job as its instruments have prepared it, and what they make of its report."""
    if not job.instruments:
        yield job, lambda report: report
        return
    with tempfile.TemporaryDirectory(prefix="gpurepro-", ignore_cleanup_errors=True) as folder:
        applied, process = list(_applied(job, Path(folder))), job.process
        for instrument, context in applied:
            process = instrument.prepare(process, context)

        def collect(report: Report) -> Report:
            trial = report.trial
            for instrument, context in applied:
                seen = instrument.collect(trial, replace(context, printed=report.printed))
                trial = replace(seen, learned=trial.learned | seen.learned)
            trial = replace(trial, seconds=report.trial.seconds, is_control=job.is_control)
            if job.may_grow and trial.learned:
                wanted = trials_wanted(job.instruments, {**job.learned, **trial.learned})
                trial = replace(trial, raises_plan_to=wanted * turns(job.instruments))
            return replace(report, trial=trial, printed=(), artifacts=_files_in(Path(folder)))

        # A supervisor has no use for the instruments, and would have to import them.
        yield replace(job, process=process, instruments=()), collect


def _applied(job: Job, folder: Path) -> Iterator[tuple[Instrument, TrialContext]]:
    """One that provokes goes last, so that it sees the faults that the others find."""
    index = job.number - job.unplanned
    own_index, turn = divmod(index, turns(job.instruments))
    provoking = [each for each in job.instruments if each.provokes]
    if job.is_control:
        chosen = [each for each in provoking if each.wants_control(job.learned)][:1]
    else:
        chosen = provoking[turn : turn + 1]
    for each in [*(each for each in job.instruments if not each.provokes), *chosen]:
        yield (
            each,
            TrialContext(
                job.cell,
                job.trial_seed,
                folder,
                is_command=bool(job.command),
                is_emulated=job.evidence == "emulated",
                index=own_index if each.provokes else index,
                is_control=job.is_control and each.wants_control(job.learned),
                learned=job.learned,
            ),
        )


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
