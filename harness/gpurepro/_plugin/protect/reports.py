"""A test's reports for the session: the child's, and those that it did not live to make."""

from typing import Any

import pytest

from gpurepro._execution.suite.attempt import Attempt
from gpurepro._reports.text import printable


def reports_of(item: pytest.Item, attempt: Attempt, note: str = "") -> list[pytest.TestReport]:
    """`note` goes with the first failure."""
    load = item.config.hook.pytest_report_from_serializable
    reports: list[pytest.TestReport] = [
        load(config=item.config, data=data | {"nodeid": item.nodeid}) for data in attempt.reports
    ]
    if attempt.unreported:
        _add_failure(item, reports, attempt)
    if reports[-1].when != "teardown":
        reports.append(_made(item, "teardown", "passed", sections=reports[-1].sections))
    if note and (failed := next((report for report in reports if report.failed), None)):
        _add_text(failed, note)
    return reports


def not_run(item: pytest.Item, reason: str) -> list[pytest.TestReport]:
    place = (str(item.path), (item.location[1] or 0) + 1, f"Skipped: not run: {reason}")
    return [_made(item, "setup", "skipped", place), _made(item, "teardown", "passed")]


def _add_failure(item: pytest.Item, reports: list[pytest.TestReport], attempt: Attempt) -> None:
    assert attempt.unreported
    phase, text = attempt.unreported[0], printable(attempt.unreported[1])
    own = [each for each in reports if type(each) is pytest.TestReport]  # not those of subtests
    own = own[max((n for n, each in enumerate(own) if each.when == "setup"), default=0) :]
    report = next((each for each in own if each.when == phase), None)
    if report is None and own and own[-1].when == "teardown":  # it was skipped, and had no call
        report = own[-1]
    if report is None:
        spent = sum(each.duration for each in own)
        duration = max(0.0, attempt.trial.seconds - spent)
        sections = list(reports[-1].sections) if reports else []
        reports.append(report := _made(item, phase, "passed", None, sections, duration))
    report.sections += [(f"Captured {k} {phase}", v) for k, v in attempt.captured.items()]
    _fail(report, text)


def _fail(report: pytest.TestReport, text: str) -> None:
    if report.failed:
        return _add_text(report, text)
    report.outcome, report.longrepr = "failed", text
    vars(report).pop("wasxfail", None)


def _add_text(report: pytest.TestReport, text: str) -> None:
    if add_section := getattr(report.longrepr, "addsection", None):
        add_section("gpurepro", text)
    else:
        report.longrepr = f"{report.longreprtext}\n{text}"


def _made(
    item: pytest.Item,
    phase: Any,
    outcome: Any,
    longrepr: Any = None,
    sections: Any = (),
    duration: float = 0.0,
) -> pytest.TestReport:
    return pytest.TestReport(
        item.nodeid, item.location, {}, outcome, longrepr, phase, sections, duration
    )
