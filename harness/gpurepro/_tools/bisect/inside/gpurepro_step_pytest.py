"""A pytest plugin for a command that is pytest, which would end with 0 if it skipped its test."""

from __future__ import annotations

from typing import Any

CANNOT_TEST = 125  # as for `git bisect run`
_ran: list[str] = []


def pytest_runtest_logreport(report: Any) -> None:
    if report.when == "call" and not report.skipped:
        _ran.append(report.nodeid)


def pytest_sessionfinish(session: Any, exitstatus: int) -> None:
    is_worker = hasattr(session.config, "workerinput")
    if exitstatus in (0, 5) and not (_ran or is_worker or session.config.option.collectonly):
        session.exitstatus = CANNOT_TEST
