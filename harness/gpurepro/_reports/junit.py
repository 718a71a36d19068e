"""junit.xml"""

from collections import Counter
from collections.abc import Sequence
from xml.etree import ElementTree

from gpurepro._reports import failures
from gpurepro._reports.text import one_line, printable
from gpurepro._results.changes import Comparison
from gpurepro._results.compare import FAILING
from gpurepro._results.run import CellResult

# JUnit has no word for "unproven" or "unfinished"; neither may look like a pass.
_ELEMENTS = {
    "fail": "failure",
    "not_reproduced": "failure",
    "error": "error",
    "not_run": "error",
    "skipped": "skipped",
    "inconclusive": "skipped",
}


def render(results: Sequence[CellResult], comparison: Comparison | None = None) -> str:
    suites = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(suites, "testsuite", name="gpurepro")
    counts = Counter(_add(suite, result) for result in results)
    # Some CI systems read only this file, and lost coverage fails no cell of the run.
    for change in comparison.changes if comparison else ():
        if change.fails and not (change.new and change.new.verdict in FAILING):
            case = ElementTree.SubElement(
                suite, "testcase", classname="baseline", name=printable(change.id), time="0"
            )
            message = one_line(change.detail)
            ElementTree.SubElement(case, "failure", type=change.kind, message=message)
            counts["failure"] += 1
    suite.attrib.update(
        tests=str(counts.total()),
        failures=str(counts["failure"]),
        errors=str(counts["error"]),
        skipped=str(counts["skipped"]),
        time=f"{sum(result.tally.seconds for result in results):.3f}",
    )
    ElementTree.indent(suites)
    return ElementTree.tostring(suites, encoding="unicode", xml_declaration=True) + "\n"


def _add(suite: ElementTree.Element, result: CellResult) -> str | None:
    plan = result.plan
    path, _, name = printable(plan.id).partition("::")
    # Most viewers hide a passed test's output, so weaker evidence goes where they cannot miss it.
    caveat = f" ({plan.device})" if plan.device in ("emulated", "shared") else ""
    case = ElementTree.SubElement(
        suite,
        "testcase",
        classname=path.removesuffix(".py").replace("/", ".") + caveat,
        name=name or path,
        time=f"{result.tally.seconds:.3f}",
    )
    known = result.verdict == "reproduced" and plan.expectation.known
    kind = "skipped" if known else _ELEMENTS.get(result.verdict)
    if kind:
        message = one_line(failures.headline(result))
        element = ElementTree.SubElement(case, kind, type=result.verdict, message=message)
        element.text = failures.account(result)
    # junit-10.xsd allows no <properties> in a test case, so they are lines of its output.
    output = [f"verdict: {result.verdict}", f"device: {plan.device or ''}"]
    if not kind and result.fault:
        output.append(failures.account(result))
    elif not kind:
        output += [printable(f"note: {note}") for note in result.tally.notes]
    ElementTree.SubElement(case, "system-out").text = "\n".join(output)
    return kind
