"""Several logs as one account."""

from collections.abc import Sequence

from gpurepro._logs import reading
from gpurepro._logs.findings import Finding, Kind, cause_first
from gpurepro._logs.scanner import Scanner
from gpurepro._model.problems import BadInput


def scan_logs(names: Sequence[str]) -> tuple[list[Finding], list[str]]:
    """The findings, and warnings about what could not be read.

    Finding nothing says that the logs are clean, so it needs all of them to have been read.
    """
    merged: dict[Kind, Finding] = {}
    warnings, each = [], []
    for name in dict.fromkeys(names):
        findings, warning = _scan_log(name)
        each.append(findings)
        warnings += [warning] if warning else []
        for finding in findings:
            finding.log = name
            first = merged.setdefault(finding.kind, finding)
            first.count += finding.count if first is not finding else 0
    if warnings and not merged:
        raise BadInput(f"{warnings[0]}, which does not show whether there was a GPU error")
    if len(each) == 1:
        return each[0], warnings
    # Logs share no clock, so being named later makes nothing an echo.
    return cause_first(merged.values(), in_time_order=False), warnings


def _scan_log(name: str) -> tuple[list[Finding], str | None]:
    scanner, shown = Scanner(), "standard input" if name == "-" else name
    try:
        for chunk in reading.chunks(name):
            scanner.feed(chunk)
    except reading.CutShort:
        return scanner.finish(), f"{shown} is cut short; only its readable part was scanned"
    except reading.NotText:
        if findings := scanner.finish():
            return findings, f"part of {shown} is not text; only the rest was scanned"
        raise BadInput(
            f"{shown} is not text, or not all of it. Only gz, bz2, xz and zstd are unpacked: "
            "extract a zip or other archive first, or pipe a damaged log through `strings`"
        ) from None
    return scanner.finish(), None
