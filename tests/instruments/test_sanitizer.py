from pathlib import Path

import pytest

from gpurepro._execution.schedule.executor import Needs, place_on
from gpurepro._instruments import sanitizer as tool
from gpurepro._machine.gpus import Gpu, Machine
from gpurepro._model.options import Settings

pytestmark = pytest.mark.usefixtures("sanitizer")
REPORT = (Path(__file__).parents[1] / "logs/data/memcheck.log").read_text()
CASES = """
    import os, time

    @case(gpus=[0], processes=[2], threads=[2])
    def test_clean(rank):
        assert rank.broadcast(rank.index, root=3) == 3

    @case(gpus=[0], threads=[2], known=Raises(KeyError))
    def test_raises(rank):
        if rank.index == 1:
            raise KeyError
        rank.barrier()

    @case(gpus=[0], known=Crash("SIGSEGV"))
    def test_crashes(rank):
        os.kill(os.getpid(), 11)

    @case(gpus=[0], known=Hang(match="time.sleep"), timeout=0.3)
    def test_hangs(rank):
        time.sleep(60)
"""


@pytest.mark.slow
def test_every_outcome_comes_through_a_tool_that_finds_nothing(project):
    project.cases(CASES)
    done = project.run("--sanitizer", "memcheck")
    assert done.returncode == 0, done.stdout
    assert list(project.table().outcome) == ["ok", "exception", "crash", "hang"]
    assert "--sanitizer memcheck" in project.cell("clean").rerun


def test_a_report_satisfies_an_expected_fault_and_fails_a_clean_cell(project):
    project.cases(CASES)
    done = project.run(
        "--sanitizer", "memcheck", "-k", "raises or clean", env={"TOOL_SAYS": REPORT}
    )
    assert done.returncode == 1
    table = project.table()
    assert list(table.verdict) == ["fail", "reproduced"]
    assert set(table.signature) == {"sanitizer:Invalid __global__ write"}
    assert project.trials("raises")[0]["consequences"][0]["error"] == "KeyError"


@pytest.mark.parametrize(
    "says", ["", "========= Error: Device not supported\n========= ERROR SUMMARY: 1 error"]
)
def test_a_tool_that_checked_nothing_is_an_error_and_no_pass(project, says):
    arguments = ["sweep", "--gpus=0", "--out=out", "--sanitizer=racecheck", "--", "true"]
    assert project.gpurepro(*arguments, env={"TOOL_SAYS": says}).returncode == 3
    assert "compute-sanitizer" in project.cell("").reason


def test_a_missing_tool_is_an_error_with_its_remedy(monkeypatch):
    monkeypatch.setattr(tool, "find", lambda: None)
    needs = Needs(1, instruments=(tool.Sanitizer("memcheck"),))
    machine = Machine((Gpu("a card", "GPU-0", "9.0", 1 << 30),))
    assert "install it" in place_on(machine, needs, Settings()).error
    assert "real GPU" in place_on(machine, needs, Settings(device="emulated")).skip
