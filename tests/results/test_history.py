"""Since when a cell fails, on what, and whether it is flaky."""

import html
import re
from dataclasses import replace

import pytest
from made_runs import WRONG, environment, id_of

from gpurepro._model.observed import Trial
from gpurepro._results import writer
from gpurepro._results.history import History, is_flaky, streak


def top_of(path):
    page = path.read_text().partition('<section id="matrices">')[0].partition("<body>")[2]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def test_the_first_bad_run_is_named_with_what_changed(made, command, tmp_path):
    upgraded = environment(driver="590.2")
    runs = [made({"a": "x"}), made({"a": "."})]
    runs += [made({"a": mark}, environment=upgraded) for mark in "xsx"]
    runs.insert(0, made({"a": "x"}, environment=upgraded))  # the order given does not matter
    assert command("report", *runs, runs[-1], "--out", tmp_path / "page.html").status == 0
    top = top_of(tmp_path / "page.html")
    assert "First bad run: 2026-03-03 02:00:00 UTC on gpu1, 3 bad runs in a row" in top
    assert "2026-03-02 02:00:00 UTC: driver: 580.1 -> 590.2" in top
    assert "The newest of 6 runs" in top


def test_a_pass_on_one_gpu_does_not_hide_a_failure_on_another(made, command):
    older = {"machine": "gpu2", "environment": environment("A100")}
    runs = [made({"a": "."}, **older), made({"a": "x"}, **older), made({"a": "."})]
    command("report", *runs)
    top = top_of(runs[-1] / "report.html")
    assert "Needs attention: 1 failure in other runs" in top
    assert "Failing when last run on A100, driver 580.1" in top
    assert "Fixed" not in top


def test_a_failure_under_a_driver_that_has_been_replaced_is_over(made, command):
    runs = [made({"a": "x"}), made({"a": "."}, environment=environment(driver="590.2"))]
    command("report", *runs)
    assert "All as expected" in top_of(runs[-1] / "report.html")


@pytest.mark.parametrize(
    ("marks", "versions", "flaky"),
    [
        (".x.", "111", True),
        ("x.sx", "1111", True),
        ("..xx", "1111", False),
        (".x.", "123", False),  # broken by one commit, and mended by the next
        (".x.x.", "12345", True),
        (".s.s", "1111", False),
    ],
)
def test_flaky_cells(marks, versions, flaky, made):
    runs = [made({"a": m}, sources={"a.py": v}) for m, v in zip(marks, versions, strict=True)]
    assert is_flaky(History(runs).cells[id_of("a")]) == flaky


def test_failing_on_one_gpu_only_is_not_flaky(made):
    runs = [made({"a": m}, environment=environment(gpu)) for m, gpu in ["xA", ".B"] * 3]
    assert not is_flaky(History(runs).cells[id_of("a")])


@pytest.mark.parametrize(
    ("nights", "since", "was"),
    [
        ([".", "x", "x"], None, None),
        (["w", "x", "s", "x"], 2, "wrong_result"),
        (["x", "w", "x"], 3, "wrong_result"),
        (["x", "e", "x"], None, None),  # the machine's trouble says nothing about the fault
        ([".", "e", "x"], 3, "error"),
        (["w", "e", "x"], 3, "wrong_result"),
        (["x", "e", "e"], 2, "cudaErrorIllegalAddress (700)"),
        (["wx", "xw"], None, None),  # both faults on both nights
    ],
)
def test_when_a_failing_cell_began_to_fail_as_it_does_now(nights, since, was, made):
    sightings = History([made({"a": marks}) for marks in nights]).cells[id_of("a")]
    change = streak(sightings, sightings[-1]).change
    assert (change and change.first.folder.name) == (since and f"night{since}")
    assert (change and change.was) == was


def test_a_renumbered_line_is_the_same_fault_and_another_assertion_is_not(made):
    runs = []
    for line, source in ((5, "assert shape"), (9, "assert total"), (12, "assert total")):
        runs.append(made({"a": ""}))
        fault = replace(WRONG, location=f"t.py:{line}", source=source)
        writer.append_trial(runs[-1], id_of("a"), 0, Trial(fault), {})
    sightings = History(runs).cells[id_of("a")]
    change = streak(sightings, sightings[-1]).change
    assert (change.first.folder, change.was) == (runs[1], "wrong_result at t.py:5")
