"""Running the protected tests for the run folder, for as long as that is safe."""

import contextlib
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

import pytest

from gpurepro._execution.job import Report
from gpurepro._execution.suite.attempt import Attempt
from gpurepro._execution.suite.gpus import SuiteGpus
from gpurepro._execution.suite.leaks import checked_for_leak
from gpurepro._execution.suite.messages import Key, Run, Warned
from gpurepro._execution.suite.runner import SuiteRunner
from gpurepro._machine.gpus import Machine
from gpurepro._model.verdict import judge
from gpurepro._plugin.hooks import Cases
from gpurepro._plugin.protect import orders, reports
from gpurepro._reports.text import printable
from gpurepro._session import Session
from gpurepro._subjects.subject import job_of
from gpurepro._subjects.suite import SuiteSubject

if TYPE_CHECKING:
    from gpurepro._execution.suite.isolated import IsolatedExecutor
    from gpurepro._execution.suite.watched import WatchedChild


class ProtectedTests:
    def __init__(
        self,
        config: pytest.Config,
        cases: Cases,
        runner: SuiteRunner,
        machine: Machine,
        rows: dict[Key, SuiteSubject],
        in_order: bool,
    ) -> None:
        """`in_order` says that pytest will run the `rows` as they stand, with nothing between."""
        self._cases, self._runner, self._rows = cases, runner, rows
        self.gpus = SuiteGpus(machine)
        given = config.getoption("gpurepro_max_restarts")
        self._max_restarts = orders.DEFAULT_RESTARTS if given is None else given
        self._checks_leaks: bool = config.getoption("gpurepro_leak_check")
        self._takes_leases = not hasattr(config, "workerinput")  # -n asks for shared GPUs
        self._config = config
        in_order &= not cases.settings.dump  # a dump must belong to the test that was asked for
        self._order = (
            list(rows) if in_order and orders.may_run_ahead(config, cases.settings) else []
        )
        self._positions = {key: position for position, key in enumerate(self._order)}
        self._restarts = 0
        self._halted: str | None = None  # why no more tests run

    @cached_property
    def _session(self) -> Session:
        return self._cases.session()

    @cached_property
    def _isolated(self) -> "IsolatedExecutor":
        from gpurepro._execution.suite.isolated import IsolatedExecutor

        return IsolatedExecutor(self._runner, self.gpus, self._cases.settings)

    @cached_property
    def _watched(self) -> "WatchedChild":
        from gpurepro._execution.suite.watched import WatchedChild

        watched = WatchedChild(self._runner)
        self._config.add_cleanup(watched.close)
        return watched

    def run(
        self, item: pytest.Item, key: Key, following: Key | None, is_next: bool
    ) -> list[pytest.TestReport]:
        """`is_next` says that no case comes before the `following` test."""
        if self._runner.may_have_harmed_gpu and (trouble := self._check_gpus()):  # at an import
            self._halt(trouble)
        if self._halted:
            return reports.not_run(item, self._halted)
        if self._takes_leases:
            self.gpus.lease(alone=self._checks_leaks)
        if self._needs_own_child(row := self._rows[key]):
            made = self._run_under_instruments(item, row)
        else:
            if following and self._needs_own_child(self._rows[following]):
                following = None
            is_last = following is None or (not is_next and self.gpus.admit_one_process)
            is_last |= self._rows[following or key].instruments != row.instruments
            made = self._run_trials(item, Run(key, following, self._checks_leaks), is_last)
        if not is_next:
            self.gpus.release()
        return made

    def _needs_own_child(self, row: SuiteSubject) -> bool:
        if self._config.getoption("gpurepro_isolate"):
            return True
        if row.instruments.keys() == {"dump"}:  # a refusal is reported as for any instrument
            return bool(self._session.placement(row, row.points()[0]).error)
        return bool(row.instruments)

    # In the child that the tests share

    def _watching(
        self, row: SuiteSubject
    ) -> contextlib.AbstractContextManager[Callable[[Attempt], Attempt]]:
        if not row.instruments:
            self._runner.start_as(None, None)
            return contextlib.nullcontext(lambda attempt: attempt)
        plan = self._session.run.plan[row.id]
        return self._watched.watching(job_of(row, row.points()[0], plan, self._cases.settings))

    def _run_trials(
        self, item: pytest.Item, request: Run, is_last: bool
    ) -> list[pytest.TestReport]:
        row, runner = self._rows[request.test], self._runner
        planned = self._session.run.plan[row.id].trials
        shown, failed, taken, ended_process = None, 0, 0, False
        for taken in range(1, planned + 1):
            with self._watching(row) as review:
                attempt = runner.run(request, self._those_after(request.test))
                if self._checks_leaks and taken == 1:
                    attempt = checked_for_leak(attempt, partial(runner.run, request))
                    for note in attempt.trial.notes:
                        place = (item.location[0], (item.location[1] or 0) + 1)
                        runner.warn(Warned("UserWarning", note, *place, "runtest", item.nodeid))
                self._restarts += attempt.ended_process and not ended_process
                ended_process |= attempt.ended_process
                if is_final := taken == planned or not attempt.trial.counts:
                    runner.retire(request.test)
                    if is_last:
                        runner.finish(attempt)
                attempt = review(attempt)
            self._look_after_gpus(attempt, is_final, more=request.following is not None)
            output = attempt.output() if attempt.has_failed else b""
            logs = {0: output} if output else {}
            self._session.record(row.id, Report(attempt.trial, logs, artifacts=attempt.artifacts))
            failed += attempt.has_failed
            shown = shown if shown and shown.has_failed else attempt
            if is_final or self._halted:
                break
        assert shown
        notes = [f"It failed in {failed} of {taken} trials."] * (taken > 1)
        return reports.reports_of(item, shown, printable("\n".join([*notes, *shown.trial.notes])))

    def _those_after(self, key: Key) -> Iterator[Run]:
        """The child can run these while this process reports."""
        for position in range(self._positions.get(key, len(self._order)) + 1, len(self._order)):
            following = next(iter(self._order[position + 1 : position + 2]), None)
            yield Run(self._order[position], following, is_early=True)

    def _look_after_gpus(self, attempt: Attempt, is_final: bool, more: bool) -> None:
        if self._restarts > self._max_restarts and is_final and more:
            self._halt(
                f"more than {self._max_restarts} tests ended their process, which is the limit; "
                "--gpurepro-max-restarts raises it"
            )
        if self._runner.may_have_harmed_gpu:
            if (more or not is_final) and not (self._halted or self.gpus.admit_one_process):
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

    # In a child for each trial

    def _run_under_instruments(
        self, item: pytest.Item, row: SuiteSubject
    ) -> list[pytest.TestReport]:
        executor, point = self._isolated, row.points()[0]
        executor.attempts.clear()
        tally = self._session.submit(row, point, executor=executor).result()
        if executor.trouble:
            self._halt(executor.trouble)
        judgement, plan = judge(tally), self._session.run.plan[row.id]
        return reports.reports_of_trials(item, executor.attempts, tally, judgement, plan.rerun)
