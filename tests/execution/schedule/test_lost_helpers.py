"""The harness loses its own processes, as it may on a machine that is short of memory."""

import pytest

CASES = """
import os, signal, subprocess, time
from pathlib import Path
import psutil

def note(*pids):
    with open("pids", "a") as file:
        print(*pids, file=file)

@case(gpus=[0], timeout=1)
def test_1_victim(rank):
    supervisor = psutil.Process().parent()
    server = supervisor.parent()
    note(os.getpid(), supervisor.pid, server.pid, subprocess.Popen(["sleep", "600"]).pid)
    {mischief}

@case(gpus=[0], params={{"n": [1, 2]}}, threads=[2])
def test_2_innocent(rank):
    note(os.getppid())
"""
# The supervisor is idle when a later body, from another server, reaches it.
IDLE = """
@case(gpus=[0])
def test_1_first(rank):
    Path("idle").write_text(str(os.getppid()))

@case(gpus=[0], env={{"OTHER": ["1"]}})
def test_2_mischief(rank):
    supervisor = psutil.Process(int(Path("idle").read_text()))
    note(supervisor.pid, supervisor.ppid())
    supervisor.parent().send_signal(signal.{name})
    supervisor.send_signal(signal.{name})
    while supervisor.is_running() and supervisor.status() not in ("stopped", "zombie"):
        time.sleep(0.01)

@case(gpus=[0])
def test_3_innocent(rank): pass
"""


def survivors(project, is_alive):
    return list(filter(is_alive, map(int, (project.path / "pids").read_text().split())))


@pytest.mark.parametrize(
    ("mischief", "verdict", "reason"),
    [
        ("server.kill(); supervisor.kill(); time.sleep(9)", "error", "supervisor was killed"),
        ("supervisor.suspend()", "error", "supervisor was stopped"),
        ("server.suspend(); supervisor.suspend()", "error", "supervisor was stopped"),
        ("server.kill()", "pass", ""),
        ("server.suspend()", "pass", ""),
        ("supervisor.suspend(); time.sleep(0.1); supervisor.resume(); 1 / 0", "fail", "Zero"),
    ],
)
@pytest.mark.slow
def test_only_the_trial_that_lost_its_helper_is_an_error(
    project, is_alive, mischief, verdict, reason
):
    project.cases(CASES.format(mischief=mischief))
    project.run("--jobs", "1")
    assert list(project.table().verdict) == [verdict, "pass", "pass"]
    assert reason in project.cell("victim").reason
    assert not survivors(project, is_alive)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SIGKILL", "SIGSTOP"])
def test_idle_helpers_are_replaced_at_no_cells_cost(project, is_alive, name):
    project.cases(CASES.partition("@case")[0] + IDLE.format(name=name))
    assert project.run("--jobs", "1").returncode == 0
    assert not survivors(project, is_alive)


def test_a_fork_server_that_always_dies_is_an_error_and_not_a_loop(project):
    project.write("fatal.py", "import os; os.abort()")
    project.cases("@case(gpus=[0], params={'n': [1, 2]})\ndef test_it(rank): pass")
    assert project.run("--preload", "fatal").returncode == 3
    assert all("3 times in a row" in reason for reason in project.table().reason)


@pytest.mark.parametrize("broken", ["threading.Thread.start", "subprocess.Popen.__init__"])
def test_an_exception_while_cells_are_submitted_is_their_error(project, broken):
    project.write(
        "conftest.py",
        f"""
        import subprocess, sys, threading
        original = {broken}

        def refuse(*arguments, **keywords):
            if "_execution" in sys._getframe(1).f_code.co_filename:
                raise RuntimeError("out of processes")
            return original(*arguments, **keywords)

        {broken} = refuse
        """,
    )
    project.cases("@case(gpus=[0], params={'n': [1, 2, 3]})\ndef test_it(rank): pass")
    assert project.run().returncode == 3
    assert all("out of processes" in reason for reason in project.table().reason)
