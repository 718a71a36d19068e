"""--resume, with real runs that are killed."""

import json
import shutil
from collections import Counter

import pytest

CASES = """
import os, time
from pathlib import Path

@case(gpus=[0], faulty=WrongResult())
def test_first(rank, fixed):
    from mylib import kernels
    with open("executed", "a") as log:
        print("first", file=log)
    assert fixed

@case(gpus=[0])
def test_broken(rank):
    assert Path("go").exists()

@case(gpus=[0], trials=3)
def test_slow(rank):
    with open("executed", "a") as log:
        print("slow", file=log)
    while Path("executed").read_text().count("slow") > 1 and not Path("go").exists():
        time.sleep(0.02)

@case(gpus=[0])
def test_last(rank): pass
"""
FINISHED = ["reproduced", "pass", "fail", "pass", "pass"]


@pytest.fixture(scope="module")
def killed(shared_project, wait_until):
    project = shared_project
    project.cases(CASES)
    project.write("mylib/__init__.py", "")
    project.write("mylib/kernels.py", "import helper")
    project.write("mylib/add.cu", "// a kernel")
    project.write("helper.py", "")
    executed = project.write("executed", "")
    # The same command starts the run and resumes it.
    process = project.start("-m", "gpurepro", "run", "--out", "out", "--resume", "--jobs", "1")
    try:
        wait_until(lambda: executed.read_text().count("slow") == 2)
        project.while_running = project.run("--resume")
    finally:
        process.kill()
        process.communicate()
    assert list(project.table().verdict) == [*FINISHED[:3], "not_run", "not_run"]
    return project


@pytest.fixture
def interrupted(killed, project):
    shutil.copytree(killed.path, project.path, dirs_exist_ok=True)
    project.write("go", "")
    return project


def test_a_run_that_is_still_going_on_is_not_resumed(killed):
    assert killed.while_running.returncode == 2
    assert "still going on" in killed.while_running.stdout


def test_a_killed_run_is_finished_and_no_finished_trial_is_repeated(interrupted):
    interrupted.write("README.md", "not a source")
    assert interrupted.run("--resume").returncode == 1
    assert list(interrupted.table().verdict) == FINISHED  # "broken" would pass by now
    executed = Counter((interrupted.path / "executed").read_text().split())
    assert executed == {"first": 2, "slow": 4}  # three trials, and the one that was killed
    assert [trial["trial"] for trial in interrupted.trials("slow")] == [0, 1, 2]


def test_a_journal_cut_mid_line_is_mended_before_it_grows(interrupted):
    journal = interrupted.path / "out" / "trials.jsonl"
    journal.write_bytes(journal.read_bytes()[:-20])
    result = interrupted.pytest("cases", "--gpurepro-resume", "-p", "xdist", "-n", "2")
    assert "whose record was cut off" in result.stdout
    assert list(interrupted.table().verdict) == FINISHED
    assert len(interrupted.trials("slow")) == 3


def test_on_another_machine_trials_say_so_and_take_unused_numbers(interrupted):
    manifest, journal = (interrupted.path / "out" / name for name in ("run.json", "trials.jsonl"))
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"machine": "preempted"}))
    *others, last = interrupted.trials()  # as if overlapping trials had ended out of order
    journal.write_text("\n".join(map(json.dumps, [*others, last | {"trial": 1}])))
    interrupted.run("--resume")
    assert [trial["trial"] for trial in interrupted.trials("slow")] == [1, 2, 3]
    assert interrupted.cell("broken").machine == "preempted" != interrupted.cell("last").machine


def test_each_kind_of_change_is_named_and_nothing_is_touched(interrupted):
    before = {path: path.read_bytes() for path in (interrupted.path / "out").glob("*.json*")}
    for name in ("helper.py", "mylib/add.cu"):  # neither is loaded when the cases are collected
        interrupted.write(name, "# edited")
    result = interrupted.run("--resume", "-k", "not last", "--seed", "1", env={"NCCL_ALGO": "Ring"})
    assert result.returncode == 2
    for text in (
        "helper.py changed",
        "mylib/add.cu changed",
        "NCCL_ALGO: (none) -> Ring",
        "--seed: (none) -> 1",
        "test_last[plain-g00-t01-p01] is no longer selected",
    ):
        assert text in result.stdout
    assert before == {path: path.read_bytes() for path in (interrupted.path / "out").glob("*.*")}


@pytest.mark.parametrize(
    ("options", "message"), [([], "needs --out"), (["--out", "mylib"], "is not a run folder")]
)
def test_it_needs_a_run_to_finish(options, message, interrupted):
    result = interrupted.gpurepro("run", "--resume", *options)
    assert result.returncode == 2 and message in result.stdout
