"""A test's reports for the session: the child's, and those that it did not live to make."""

from typing import Any

import pytest

from gpurepro._execution.suite.attempt import Attempt
from gpurepro._model.observed import Fault
from gpurepro._model.verdict import Judgement, Tally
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


def reports_of_trials(
    item: pytest.Item, attempts: list[Attempt], tally: Tally, judgement: Judgement, rerun: str
) -> list[pytest.TestReport]:
    """Those of the attempt that fits the verdict. An instrument may add a fault, or excuse one."""
    fault, is_bad = tally.fault, judgement.verdict not in ("pass", "skipped", "inconclusive")
    clean = [each for each in attempts if not each.has_failed]
    if is_bad:
        alike = [a for a in attempts if fault and a.trial.fault and _same(a.trial.fault, fault)]
        attempt = next(iter(alike or clean or attempts), Attempt())
        if fault and not alike:
            attempt.fail(fault)
        if judgement.verdict != "fail":
            attempt.void(judgement.reason, "call" if attempt.reports else "setup")
        lines = [judgement.reason] * (tally.trials > 1) + [*tally.notes, f"rerun: {rerun}"]
        return reports_of(item, attempt, printable("\n".join(lines)))
    if judgement.verdict == "skipped":
        clean = [each for each in clean if each.trial.skipped]
    made = reports_of(item, clean[0]) if clean else _passed(item)
    if judgement.verdict == "inconclusive":  # as for a case: neither a pass nor a failure
        call = next(each for each in reversed(made) if each.when == "call")
        call.outcome, call.wasxfail = "skipped", printable(f"inconclusive: {judgement.reason}")
    return made


def _same(one: Fault, other: Fault) -> bool:
    return (one.signature, one.location) == (other.signature, other.location)


def _passed(item: pytest.Item) -> list[pytest.TestReport]:
    return [_made(item, phase, "passed") for phase in ("setup", "call", "teardown")]


def not_run(item: pytest.Item, reason: str) -> list[pytest.TestReport]:
    place = (str(item.path), (item.location[1] or 0) + 1, f"Skipped: not run: {reason}")
    return [_made(item, "setup", "skipped", place), _made(item, "teardown", "passed")]


def refused(item: pytest.Item, reason: str) -> list[pytest.TestReport]:
    return [_made(item, "setup", "failed", reason), _made(item, "teardown", "passed")]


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
