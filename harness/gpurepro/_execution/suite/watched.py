"""Tests under --dump, in the child that they share.

A child for each test would hide the faults that need an earlier test, and so change verdicts.
"""

import contextlib
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from gpurepro._execution.job import Job, Report, Tests
from gpurepro._execution.schedule.instrumenting import instrumented
from gpurepro._execution.suite.attempt import Attempt
from gpurepro._execution.suite.isolated import environment_of
from gpurepro._execution.suite.leaks import checked_for_leak
from gpurepro._execution.suite.messages import Run
from gpurepro._execution.suite.runner import SuiteRunner


class WatchedChild:
    def __init__(self, runner: SuiteRunner) -> None:
        self._runner = runner
        self._folder = tempfile.TemporaryDirectory(prefix="gpurepro-", ignore_cleanup_errors=True)

    def close(self) -> None:
        self._folder.cleanup()

    @contextlib.contextmanager
    def watching(self, job: Job) -> Iterator[Callable[[Attempt], Attempt]]:
        """Gives a function that turns the test's attempt into the one that stands."""
        with instrumented(job, folder=self._folder.name) as (prepared, collect):
            self._runner.start_as(prepared.process, environment_of(self._runner, prepared))

            def review(first: Attempt) -> Attempt:
                attempts = [first]
                report = collect(Report(first.trial), partial(self._repeat, attempts))
                if first.is_void:
                    return first
                fault = report.trial.fault and replace(report.trial.fault, kernel=None)
                shown = next((a for a in reversed(attempts) if a.trial.fault == fault), None)
                if shown is None:  # the fault is known only from the dump
                    assert fault
                    shown, phase = first, first.unreported[0] if first.unreported else "call"
                    first.unreported = (phase, f"{fault}\n{fault.details}".strip())
                shown.trial, shown.artifacts = report.trial, report.artifacts
                shown.ended_process = first.ended_process
                return shown

            yield review

    def _repeat(self, attempts: list[Attempt], job: Job) -> Report:
        """In another child, so that the shared one keeps its state if it is still alive."""
        assert isinstance(job.program, Tests)
        runner, request = self._runner.twin(), Run(job.program.keys[-1], None, bool(job.leak_check))
        try:
            runner.start(job.process, environment_of(runner, job), files=job.program.files)
            attempt = runner.run(request)
            if job.leak_check:
                attempt = checked_for_leak(attempt, partial(runner.run, request))
            runner.finish(attempt)
        finally:
            runner.abandon()
        self._runner.may_have_harmed_gpu |= runner.may_have_harmed_gpu
        attempts.append(attempt)
        return Report(attempt.trial)
