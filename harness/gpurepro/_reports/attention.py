"""What the owner of a nightly job must see first."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gpurepro._model.observed import Fault
from gpurepro._model.verdict import FINDINGS
from gpurepro._reports.changes import count
from gpurepro._results.changes import Comparison
from gpurepro._results.compare import FAILING
from gpurepro._results.run import CellResult, Run, status_of

_MAX_INCIDENTS = 100
# In a hang's details, a frame that no other frame follows before the next stack begins.
_INNERMOST_FRAME = re.compile(r"^(\S.*:\d+) in .*$(?!(\n .*)?\n\S.*:\d+ in )", re.MULTILINE)


class Status(NamedTuple):
    good: bool
    text: str


def status(results: Sequence[CellResult], comparison: Comparison | None) -> Status:
    verdicts = Counter(result.verdict for result in results)
    beyond = Counter(
        change.kind == "lost_coverage"
        for change in (comparison.changes if comparison else ())
        if change.fails and not (change.new and change.new.verdict in FAILING)
    )
    troubles = [
        (sum(verdicts[verdict] for verdict in FINDINGS), "failed"),
        (verdicts["error"], "had an error"),
        (verdicts["not_run"], "did not run"),
        (beyond[True], "lost coverage"),
        (beyond[False], "changed rate"),
    ]
    if found := [f"{count(number, 'cell')} {what}" for number, what in troubles if number]:
        return Status(False, f"Needs attention: {', '.join(found)}")
    if status_of(results):
        what = "no trial was evidence" if verdicts["inconclusive"] else "no cell ran"
        return Status(False, f"Needs attention: {what}")
    emulated = sum(r.plan.device == "emulated" and r.verdict != "skipped" for r in results)
    limits = [(verdicts[v], v) for v in ("skipped", "inconclusive")] + [(emulated, "emulated")]
    caveats = ", ".join(f"{number:,} {what}" for number, what in limits if number)
    return Status(True, "All as expected" + (f" ({caveats})" if caveats else ""))


def notices(run: Run, results: Sequence[CellResult]) -> list[str]:
    """What befell the run as a whole: missing shards, lost workers, a resumption."""
    missing = Counter(result.reason for result in results if not result.machine)
    found = [f"{why.capitalize()}: {count(n, 'cell')} did not run." for why, n in missing.items()]
    incidents = run.about.get("incidents", [])
    for incident in incidents[:_MAX_INCIDENTS]:
        found.append(f"{incident.get('id', 'Note')}: {incident['message']}")
    if more := len(incidents[_MAX_INCIDENTS:]):
        found.append(f"And {more} more such notes, in run.json.")
    return found


def cause(result: CellResult) -> str:
    """What failures with one cause have in common."""
    if result.verdict == "fail" and result.tally.fault:
        return result.tally.fault.signature + _place(result.tally.fault, result.plan.case)
    if result.verdict == "not_reproduced":
        return f"not_reproduced: {result.plan.expectation}"
    return f"{result.verdict}: {result.reason.partition(chr(10))[0][:200]}"


def _place(fault: Fault, case: str) -> str:
    if fault.kernel:  # the line only noticed the fault, and differs from one caller to the next
        return f" in kernel {fault.kernel}"
    if fault.location:
        return f" at {fault.location}"
    if fault.outcome != "hang":
        return ""
    # No one rank is to blame. They may all wait inside a library, so the case is named too.
    frames = sorted({found[1] for found in _INNERMOST_FRAME.finditer(fault.details)})
    return f" of {case}" + (f" at {', '.join(frames)}" if frames else "")
