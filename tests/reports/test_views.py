"""What every view of a run must show, and the shape of junit.xml."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest
from made_runs import ILLEGAL, cell, id_of

from gpurepro._model.observed import Fault, Trial
from gpurepro._reports import attention, failures, matrix, terminal
from gpurepro._results import writer
from gpurepro._results.run import Run

CRASH = Fault("crash", "process 7 was killed by SIGSEGV", error="SIGSEGV", rank=7, process=7)
ECHOES = tuple(replace(ILLEGAL, rank=rank, location=f"t.py:{rank}") for rank in range(1, 7))

# The children and attributes that junit-10.xsd allows, of the elements that gpurepro has a use for.
OUTCOMES = {"failure", "error", "skipped"}
ALLOWED = {
    "testsuites": ({"testsuite"}, {"name", "time", "tests", "failures", "errors"}),
    "testsuite": ({"testcase"}, {"name", "time", "tests", "failures", "errors", "skipped"}),
    "testcase": ({*OUTCOMES, "system-out"}, {"name", "time", "classname"}),
    "system-out": (set(), set()),
    **dict.fromkeys(OUTCOMES, (frozenset(), {"type", "message"})),
}


@pytest.fixture
def views(command, monkeypatch):
    def texts(run):
        monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(run / "step.md"))
        assert command("report", run).status == 0
        names = ("matrix.md", "step.md", "junit.xml", "report.html")
        found = {name: (run / name).read_text() for name in names}
        return found | {"terminal": "\n".join(terminal.summary(Run(run).results(), "run"))}

    return texts


@pytest.mark.parametrize("expect", ["clean", "always", "known"])
def test_every_view_shows_a_later_fault_behind_many_echoes(expect, made, views):
    run = made({"a": cell("", expect)})
    writer.append_trial(run, id_of("a"), 0, Trial(ILLEGAL, (*ECHOES, CRASH)), {})
    for name, text in views(run).items():
        assert "SIGSEGV" in text, name
    (result,) = Run(run).results()
    assert "cudaErrorIllegalAddress (700) (+6 alike), then SIGSEGV" in matrix.entry(result)
    assert failures.account(result).splitlines()[1:4] == [
        "first in rank 0",
        "then the same in rank 1, rank 2, rank 3, rank 4, rank 5, rank 6",
        "then in rank 7, process 7: crash: process 7 was killed by SIGSEGV",
    ]


def test_another_assertion_is_no_echo_and_what_is_left_out_is_counted(made):
    run = made({"a": ""})
    first, *later = (Fault("wrong_result", f"check {n}", location=f"t.py:{n}") for n in range(10))
    writer.append_trial(run, id_of("a"), 0, Trial(first, tuple(later)), {})
    (result,) = Run(run).results()
    assert matrix.entry(result).endswith("then wrong_result, and 7 more")
    account = failures.account(result)
    assert "then: wrong result: check 7\n    at t.py:7\n" in account
    assert "other faults, which are in trials.jsonl: 2" in account


def test_every_view_shows_a_row_for_a_whole_module(made, views):
    run = made({"a": cell("", skip="no torch", device=None), "b": "."})
    manifest = run / "run.json"
    text = manifest.read_text().replace(id_of("a"), "cases/heavy.py")
    manifest.write_text(text.replace('"case": "a"', '"case": ""'))
    for name, text in views(run).items():
        assert "cases/heavy.py" in text and "no torch" in text, name


def test_junit_has_only_what_a_strict_reader_allows(made, command, tmp_path):
    baseline = made({"gone": "."})
    cells = {"a": cell(".", device="emulated"), "b": "x", "c": "e", "d": "s", "e": ""}
    run = made(cells | {"f": cell("x", "known"), "g": cell("x", "always")})
    command("merge", run, "--baseline", baseline, "--out", tmp_path / "out")
    root = ElementTree.parse(tmp_path / "out" / "junit.xml").getroot()
    assert {element.tag for element in root.iter()} == set(ALLOWED)
    for element in root.iter():
        children, attributes = ALLOWED[element.tag]
        assert {child.tag for child in element} <= children
        assert set(element.attrib) <= attributes
    outputs = [element.text.splitlines()[:2] for element in root.iter("system-out")]
    assert outputs[0] == ["verdict: pass", "device: emulated"]
    verdicts = ["pass", "fail", "error", "skipped", "not_run", "reproduced", "reproduced"]
    assert [verdict for verdict, _ in outputs] == [f"verdict: {each}" for each in verdicts]


def test_a_report_has_cudas_messages_without_loading_the_driver(made, project):
    run = made({"a": cell("s", "always")})
    loader = project.gpurepro("report", run, env={"LD_DEBUG": "libs"}).stdout
    assert "libc.so" in loader and "libcuda.so" not in loader
    assert "an illegal memory access was encountered" in (run / "report.html").read_text()


def test_the_fault_that_a_known_bug_does_not_excuse_is_the_cause_and_is_never_cut(made):
    run = made({"a": cell("", "known")})
    # Each of these has the known status, but a signature of its own.
    excused = [replace(ILLEGAL, error=f"name{number}") for number in range(9)]
    crash = replace(CRASH, location="t.py:9", details="t.py:9 in unmap")
    writer.append_trial(run, id_of("a"), 0, Trial(ILLEGAL, (*excused, crash)), {})
    (result,) = Run(run).results()
    assert attention.cause(result) == "crash:SIGSEGV at t.py:9"
    assert matrix.entry(result).startswith("fail: cudaErrorIllegalAddress (700), then")
    assert matrix.entry(result).endswith("then SIGSEGV, and 7 more")
    assert "t.py:9 in unmap" in failures.account(result)
