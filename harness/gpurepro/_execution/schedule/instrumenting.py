"""Applying a job's instruments to one trial, and gathering the files that they leave."""

import contextlib
import os
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import MappingProxyType

from gpurepro._execution.instrument import Instrument, Stands, TrialContext, trials_wanted, turns
from gpurepro._execution.job import Job, Report
from gpurepro._model.observed import Trial

MAX_ARTIFACTS = 64 << 20  # bytes for one trial

Run = Callable[[Job], Report]  # runs a prepared job on the GPUs that the trial holds
Collect = Callable[[Report, Run], Report]


@contextlib.contextmanager
def instrumented(
    job: Job, swaps: Mapping[int, Instrument] = MappingProxyType({}), folder: str | None = None
) -> Iterator[tuple[Job, Collect]]:
    """The job as its instruments have prepared it, and what they make of its report.

    In a repeat, `swaps` has the instruments that stand in for others, by their positions.
    Trials that share a process must share a `folder` too.
    """
    if not job.instruments:
        yield job, lambda report, run: report
        return
    with contextlib.ExitStack() as stack:
        folder = folder or stack.enter_context(
            tempfile.TemporaryDirectory(prefix="gpurepro-", ignore_cleanup_errors=True)
        )
        own = enumerate(_applied(job, Path(folder)))
        applied = [
            (swaps.get(n, Instrument() if swaps and each.goes_last else each), about)
            for n, (each, about) in own
        ]
        process = job.process
        for instrument, context in applied:
            process = instrument.prepare(process, context)

        def collect(report: Report, run: Run) -> Report:
            trial, seconds = report.trial, report.trial.seconds

            def again(position: int, instrument: Instrument, stands: Stands) -> Trial:
                nonlocal report, seconds
                with instrumented(job, {**swaps, position: instrument}) as (repeat, collect_it):
                    repeated = collect_it(run(repeat), run)
                seconds += repeated.trial.seconds
                interrupted = report.interrupted or repeated.interrupted
                is_shown = stands(repeated.trial) if callable(stands) else stands
                output = repeated.output if is_shown else report.output
                report = replace(report, output=output, interrupted=interrupted)
                return repeated.trial

            for position, (instrument, context) in enumerate(applied):
                context = replace(context, printed=report.printed, picked=report.picked)
                seen = instrument.collect(trial, replace(context, again=partial(again, position)))
                trial = replace(seen, learned=trial.learned | seen.learned)
            trial = replace(trial, seconds=seconds, is_control=job.is_control)
            if job.may_grow and trial.learned:
                wanted = trials_wanted(job.instruments, {**job.learned, **trial.learned})
                trial = replace(trial, raises_plan_to=wanted * turns(job.instruments))
            return replace(report, trial=trial, printed=(), artifacts=_take_files(Path(folder)))

        # A supervisor has no use for the instruments, and would have to import them.
        yield replace(job, process=process, instruments=()), collect


def _applied(job: Job, folder: Path) -> Iterator[tuple[Instrument, TrialContext]]:
    """One that provokes follows those that watch, so that it sees the faults that they find."""
    index = job.number - job.unplanned
    own_index, turn = divmod(index, turns(job.instruments))
    provoking = [each for each in job.instruments if each.provokes]
    if job.is_control:
        chosen = [each for each in provoking if each.wants_control(job.learned)][:1]
    else:
        chosen = provoking[turn : turn + 1]
    watching = [each for each in job.instruments if not each.provokes]
    for each in sorted([*watching, *chosen], key=lambda each: each.goes_last):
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
                root=job.root,
            ),
        )


def _take_files(folder: Path) -> dict[str, bytes]:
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
        os.unlink(entry)
    return files
