"""Running the protected tests for the run folder, for as long as that is safe."""

from functools import cached_property

import pytest

from gpurepro._execution.job import Report
from gpurepro._execution.suite.attempt import Attempt
from gpurepro._execution.suite.gpus import SuiteGpus
from gpurepro._execution.suite.messages import Key, Run
from gpurepro._execution.suite.runner import SuiteRunner
from gpurepro._machine.gpus import Machine
from gpurepro._plugin.hooks import Cases
from gpurepro._plugin.protect import reports
from gpurepro._plugin.protect.orders import DEFAULT_RESTARTS
from gpurepro._session import Session
from gpurepro._subjects.suite import SuiteSubject


class ProtectedTests:
    def __init__(
        self,
        config: pytest.Config,
        cases: Cases,
        runner: SuiteRunner,
        machine: Machine,
        rows: dict[Key, SuiteSubject],
    ) -> None:
        self._config, self._cases, self._runner, self._rows = config, cases, runner, rows
        self.gpus = SuiteGpus(machine)
        given = config.getoption("gpurepro_max_restarts")
        self._max_restarts = DEFAULT_RESTARTS if given is None else given
        self._restarts = 0
        self._halted: str | None = None  # why no more tests run

    @cached_property
    def _session(self) -> Session:
        return self._cases.session()

    def run(
        self, item: pytest.Item, key: Key, following: Key | None, is_next: bool
    ) -> list[pytest.TestReport]:
        """`is_next` says that no case comes before the `following` test."""
        if self._runner.may_have_harmed_gpu and (trouble := self._check_gpus()):  # at an import
            self._halt(trouble)
        if self._halted:
            return reports.not_run(item, self._halted)
        if not hasattr(self._config, "workerinput"):  # -n has asked for workers that share GPUs
            self.gpus.lease(alone=False)
        attempt = self._runner.run(Run(key, following))
        self._runner.retire(key)
        if following is None or (not is_next and self.gpus.admit_one_process):
            self._runner.finish(attempt)
        self._look_after_gpus(attempt, more=following is not None)
        self._record(key, attempt)
        if not is_next:
            self.gpus.release()
        return reports.reports_of(item, attempt)

    def _look_after_gpus(self, attempt: Attempt, more: bool) -> None:
        self._restarts += attempt.ended_process
        if self._restarts > self._max_restarts and more:
            self._halt(
                f"more than {self._max_restarts} tests ended their process, which is the limit; "
                "--gpurepro-max-restarts raises it"
            )
        if self._runner.may_have_harmed_gpu:
            if more and not (self._halted or self.gpus.admit_one_process):
                self._runner.start()  # it makes its imports during the check
            if trouble := self._check_gpus():
                attempt.void(trouble, "call" if attempt.trial.fault else "teardown")
                self._halt(trouble)

    def _check_gpus(self) -> str | None:
        self._runner.may_have_harmed_gpu = False
        return self.gpus.trouble()

    def _halt(self, reason: str) -> None:
        self._halted = reason
        self._runner.finish()
        self._cases.note_incident("halted", f"The protected tests were stopped: {reason}.")

    def _record(self, key: Key, attempt: Attempt) -> None:
        output = attempt.output() if attempt.has_failed else b""
        self._session.record(
            self._rows[key].id, Report(attempt.trial, {0: output} if output else {})
        )
