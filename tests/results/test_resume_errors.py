"""--resume runs a cell again after an `error`, and never after a failure."""

import json

import pytest
from made_runs import ILLEGAL, cell, id_of, make_run

from gpurepro._model.observed import Trial
from gpurepro._results import resume, writer
from gpurepro._results.run import Run

CASES = """
import pytest
from pathlib import Path

@pytest.fixture
def data():
    assert Path("mended").exists(), "the data set is not mounted"

@pytest.fixture
def checked_afterwards():
    yield
    assert Path("mended").exists(), "the body left something behind"

@case(gpus=[0], trials=2)
def test_set_up(rank, data): pass

@case(gpus=[0], trials=3)
def test_faults_then_breaks(rank):
    assert Path("mended").exists()

@case(gpus=[0])
def test_torn_down(rank, checked_afterwards): pass
"""


@pytest.mark.slow
def test_errors_are_run_again_and_faults_stay(project):
    project.cases(CASES)
    assert project.run("--jobs", "1").returncode == 3
    journal = project.path / "out/trials.jsonl"
    # As if the harness had broken in the second of the three trials.
    kept = [t for t in project.trials() if "breaks" not in t["id"] or t["trial"] == 0]
    journal.write_text("".join(f"{json.dumps(trial)}\n" for trial in kept))
    writer.append_trial(journal.parent, project.cell("breaks").id, 1, Trial(error="it broke"))
    assert list(project.table().verdict) == ["error"] * 3

    assert project.run("--resume", "--jobs", "1").returncode == 3
    assert list(project.table().verdict) == ["error", "fail", "error"]
    before = journal.read_bytes()
    project.write("mended", "")
    result = project.run("--resume")
    assert list(project.table().verdict) == ["pass", "fail", "error"]
    assert (result.returncode, list(project.table().trials)) == (3, [2, 3, 1])
    assert journal.read_bytes().startswith(before)
    assert [trial["trial"] for trial in project.trials("breaks")] == [0, 1, 2, 3]
    assert "run again after an error: pytest's setup failed" in result.stdout

    project.gpurepro("merge", "out", "--out", "merged")
    assert sorted(project.table("merged").verdict) == ["error", "fail", "pass"]


def test_which_errors_are_set_aside(tmp_path):
    cells = {name: cell(name, planned=3) for name in ("e", ".e", "xe", "...e", "se", "ee")}
    cells |= {"surprise": cell("", planned=3), "expected": cell("", "always", planned=3)}
    folder = make_run(tmp_path / "run", cells, sources={}, packages="")
    for name in ("surprise", "expected"):
        writer.append_trial(folder, id_of(name), 0, Trial(ILLEGAL, error="the GPU stopped"))
    run = Run(folder)
    resume.reopen(folder, run.about, list(run.plan.values()))
    assert {result.plan.case: result.verdict for result in Run(folder).results()} == {
        **dict.fromkeys(["e", ".e", "ee", "expected"], "not_run"),
        **dict.fromkeys(["...e", "se", "surprise"], "error"),
        "xe": "fail",
    }
