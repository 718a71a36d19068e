"""--scheduler, against a real Dask scheduler and workers on loopback."""

import contextlib
import json
import signal
import socket

import psutil
import pytest
from dask_cluster import Cluster

WAITS = """
import os, time
from pathlib import Path

MARKS = Path(os.environ.get("MARKS", "."))

def attempt(name):
    with open(MARKS / name, "a") as file:
        print(os.environ.get("WORKER"), os.getpid(), file=file)
    return len((MARKS / name).read_text().splitlines())
"""


@pytest.fixture(scope="module")
def cluster(shared_project, wait_until):
    with contextlib.closing(Cluster(shared_project.path, shared_project.env, wait_until)) as made:
        yield made


@contextlib.contextmanager
def running(project, cluster, *options):
    arguments = ["run", "--out", "out", "--scheduler", cluster.address, *options]
    process = project.start("-m", "gpurepro", *arguments)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def incidents(project):
    return json.loads((project.path / "out" / "run.json").read_text())["incidents"]


def test_a_cluster_gives_the_verdicts_of_a_plain_run(cluster, project):
    cluster.have("A", "B")
    project.write("src/mylib/__init__.py", "from .inner import ANSWER")
    project.write("src/mylib/inner.py", "ANSWER = 42")
    project.write("data/input.txt", "travelled")
    project.write("pytest.ini", "[pytest]\npythonpath = src")
    project.cases("""
        import os
        import pytest

        @case(gpus=[0], threads=[1, 2], processes=[2], faulty=WrongResult())
        def test_pair(rank, fixed):
            import mylib
            print(os.environ.get("WORKER"), __file__)
            assert fixed and mylib.ANSWER == 42 and open("data/input.txt").read() == "travelled"

        @case(gpus=[0], env={"MODE": ["a"]}, trials=3, reusable=True)
        @pytest.mark.parametrize("value", [1])
        def test_repeats(rank, value):
            assert (os.environ["MODE"], value) == ("a", 1)

        @case(gpus=[0])
        def test_crashes(rank): os.abort()

        @case(gpus=[0], timeout=0.2, known=Hang())
        def test_hangs(rank): __import__("time").sleep(60)

        @case(gpus=[64])
        def test_too_large(rank): pass
    """)
    assert project.run(out="plain").returncode == 1
    result = project.run("--scheduler", cluster.address)
    assert result.returncode == 1, result.stdout
    same = ["id", "verdict", "signature", "device", "trials", "rerun"]
    assert project.table()[same].equals(project.table("plain")[same])
    assert list(project.table().verdict)[:5] == ["reproduced", "pass"] * 2 + ["pass"]
    assert len(project.trials("crashes")) == 1
    assert project.trials("pair[faulty")[0]["fault"]["location"].startswith("cases/test_it.py:")
    logs = [path.read_text() for path in (project.path / "out").glob("logs/*pair*/*")]
    assert {log[0] for log in logs} == {"A", "B"}
    assert not any(str(project.path) in log for log in logs)
    cluster.wait_until(lambda: not cluster.stations())


@pytest.mark.slow
def test_a_killed_run_leaves_nothing_on_the_workers_and_resumes(cluster, project):
    cluster.have("A", "B")
    project.cases(f"""{WAITS}
@case(gpus=[0])
def test_it(rank):
    if attempt("orphan") == 1:
        time.sleep(60)
""")
    with running(project, cluster) as process:
        ((_, pid),) = cluster.attempts("orphan", 1)
        assert cluster.stations()
        process.send_signal(signal.SIGKILL)
    cluster.wait_until(lambda: not psutil.pid_exists(int(pid)) and not cluster.stations())
    assert project.run("--scheduler", cluster.address, "--resume").returncode == 0


@pytest.mark.slow
def test_cells_go_to_the_worker_that_has_the_gpus(cluster, project, mock_driver):
    mocked = {"LD_LIBRARY_PATH": str(mock_driver), "MOCK_GPUS": "2", "CUDA_VISIBLE_DEVICES": "0,1"}
    path = f"{mock_driver}:{cluster.env['PYTHONPATH']}"
    cluster.start_worker("G", PYTHONPATH=path, **mocked)
    (cluster.path / "old").mkdir()
    (cluster.path / "old" / "gpurepro.py").write_text("__version__ = '0.0'")
    cluster.start_worker("O", PYTHONPATH=str(cluster.path / "old"))
    cluster.have("A", "B")
    project.cases(f"""{WAITS}
@case(gpus=[1, 2, 3])
def test_it(rank):
    attempt("placed")
""")
    result = project.run("--scheduler", cluster.address, "--require-gpus", "2")
    offered = [each["resources"] for each in cluster.client.scheduler_info()["workers"].values()]
    assert cluster.processes["O"].poll() is None
    cluster.kill("G")
    cluster.kill("O")
    assert "cannot be used: it has gpurepro 0.0" in result.stdout
    assert list(project.table().verdict) == ["pass", "pass", "skipped"], result.stdout
    assert list(project.table().device[:2]) == ["hardware"] * 2
    assert {worker for worker, _ in cluster.attempts("placed")} == {"G"}
    assert {"GPU": 2} in offered
    assert "Dask worker A is not used for GPU cells" in result.stdout


@pytest.mark.slow
def test_a_lost_workers_cell_is_rerun_elsewhere_and_keeps_its_fault(cluster, project):
    cluster.have("A", "B")
    project.cases(f"""{WAITS}
@case(gpus=[0], trials=3)
def test_it(rank):
    number = attempt("once")
    assert number > 1
    if number == 2:
        time.sleep(60)
""")
    with running(project, cluster) as process:
        lost, pid = cluster.attempts("once", 2)[1]
        cluster.kill(lost)
        output = process.communicate(timeout=120)[0]
    assert process.returncode == 1, output
    assert [trial["outcome"] for trial in project.trials()] == ["wrong_result", "ok", "ok"]
    assert [worker == lost for worker, _ in cluster.attempts("once")] == [True, True, False, False]
    (incident,) = incidents(project)
    assert (incident["id"], incident["machine"]) == (project.cell("it").id, socket.gethostname())
    for text in (output, (project.path / "out" / "report.html").read_text()):
        assert f"Dask worker {lost} on {socket.gethostname()} was lost" in text
    cluster.wait_until(lambda: not psutil.pid_exists(int(pid)))


@pytest.mark.slow
def test_a_cell_that_loses_two_workers_is_an_error(cluster, project):
    cluster.have()
    project.cases(f"""{WAITS}
@case(gpus=[0])
def test_it(rank):
    attempt("twice")
    time.sleep(60)
""")
    with running(project, cluster) as process:
        cluster.kill(cluster.attempts("twice", 1)[0][0])
        cluster.start_worker("C")  # as a launcher replaces a worker
        cluster.kill(cluster.attempts("twice", 2)[1][0])
        output = process.communicate(timeout=120)[0]
    assert process.returncode == 3, output
    assert "the cell may be the cause" in project.cell("it").reason
    assert len(incidents(project)) == len(cluster.attempts("twice")) == 2


def test_a_scheduler_that_does_not_answer(project):
    project.cases("@case(gpus=[0])\ndef test_it(rank): pass")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = project.run("--scheduler", address, "--startup-timeout", "0.3")
    assert result.returncode == 3 and "cannot reach the Dask scheduler" in result.stdout
    assert not (project.path / "out").exists()
