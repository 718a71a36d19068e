"""Trials of ordinary tests, each in a child of its own: under instruments, and for triage.

An instrument's plan lasts for a process's life, and what it finds is that process's.
"""

import time
from collections.abc import Callable
from dataclasses import replace

from gpurepro._execution.job import Job, Launch, Report, Tests
from gpurepro._execution.schedule.executor import Executor, Needs, place_on
from gpurepro._execution.schedule.instrumenting import instrumented
from gpurepro._execution.schedule.queue import Batch
from gpurepro._execution.suite.attempt import Attempt
from gpurepro._execution.suite.gpus import SuiteGpus
from gpurepro._execution.suite.leaks import checked_for_leak
from gpurepro._execution.suite.messages import Key, Run
from gpurepro._execution.suite.runner import SuiteRunner
from gpurepro._execution.supervisor.transcript import Transcript
from gpurepro._execution.worker import setup
from gpurepro._machine.placement import Placement
from gpurepro._model.options import Settings

_LEFT_TO_THE_SUITE = {"CUDA_VISIBLE_DEVICES", *setup.LOOPBACK}


def environment_of(runner: SuiteRunner, job: Job) -> dict[str, str]:
    ours = {k: v for k, v in setup.settings(job, 0).items() if k not in _LEFT_TO_THE_SUITE}
    launch = Launch((), tuple(runner.environment.items())).adapted_to(job.process)
    return dict(launch.environment) | ours


class IsolatedExecutor(Executor):
    """`submit` returns once the trials have run."""

    def __init__(
        self, runner: SuiteRunner, gpus: SuiteGpus, settings: Settings, names_files: bool = False
    ) -> None:
        """With `names_files`, a child imports only the files of its tests, as a rerun would."""
        self.machine, self._runner, self._gpus = gpus.machine, runner, gpus
        self._settings, self._names_files = settings, names_files
        self._arguments = runner.orders.arguments
        self.ended_by: Key | None = None  # an earlier test of the last trial
        self.attempts: list[Attempt] = []  # of every child, until the caller clears them
        self.trouble: str | None = None  # with a GPU

    def place(self, needs: Needs) -> Placement:
        return place_on(self.machine, needs, self._settings)

    def submit(self, batch: Batch) -> None:
        try:
            for number in batch.trials:
                report = self._trial(replace(batch.job, number=number), batch.expected)
                batch.record(number, report)
                if not report.trial.counts:
                    break
        except BaseException as failure:  # it is raised again in whoever waits
            self._runner.abandon()
            batch.failure = failure
        batch.finish()

    def close(self) -> None:
        self._runner.abandon()
        self._gpus.release()

    def _trial(self, job: Job, expected: Callable[..., bool]) -> Report:
        with instrumented(job) as (prepared, collect):
            report = collect(self._run(prepared), self._run)
        fault = report.trial.fault
        is_familiar = fault and expected(fault) and fault.outcome not in ("crash", "hang")
        if self._runner.may_have_harmed_gpu and not (is_familiar or self.trouble):
            self.trouble = self._gpus.trouble()
        self._runner.may_have_harmed_gpu = False
        if self.trouble:
            return replace(report, trial=replace(report.trial, error=self.trouble))
        return report

    def _run(self, job: Job) -> Report:
        tests, runner, transcript = job.program, self._runner, Transcript()
        assert isinstance(tests, Tests)
        runner.finish()
        runner.orders.broken_fixtures.clear()  # what broke under one plan may work under another
        if self._names_files:
            runner.orders = replace(
                runner.orders, arguments=(*self._arguments, *sorted(tests.files))
            )
        self.ended_by = None
        runner.start(job.process, environment_of(runner, job), transcript, tests.files)
        started = time.monotonic()
        attempt = self._after_earlier_tests(tests) or self._last_test(job, tests)
        runner.finish(attempt)
        self.attempts.append(attempt)
        trial = replace(attempt.trial, fresh=True, seconds=round(time.monotonic() - started, 4))
        if trial.fault:  # one in a fixture is as much a finding as one in the test
            trial = replace(trial, error=None) if not attempt.is_void else trial
        output = attempt.output() * attempt.has_failed + bytes(transcript)
        return Report(trial, {0: output} if output else {}, printed=(transcript.printed(),))

    def _after_earlier_tests(self, tests: Tests) -> Attempt | None:
        """The attempt of one that ended the process, if any did."""
        for key, following in zip(tests.keys, tests.keys[1:], strict=False):
            attempt = self._runner.run(Run(key, following, is_watched=False))
            if not self._runner.is_running:
                self.ended_by = key
                attempt.void(f"{key[0]} ended the process before the test could run")
                return attempt
        return None

    def _last_test(self, job: Job, tests: Tests) -> Attempt:
        runs = iter(range(1 << 30))

        def run() -> Attempt:
            return self._runner.run(Run(tests.keys[-1], None, bool(job.leak_check), next(runs)))

        attempt = run()
        for _ in range(1, max((step.runs for step in job.process.steps), default=1)):
            if attempt.trial.outcome == "ok" and self._runner.is_running:
                attempt = run()
        return checked_for_leak(attempt, run) if job.leak_check else attempt
