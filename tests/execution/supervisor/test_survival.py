"""Cases that misbehave as badly as they can, in real processes."""

import contextlib
import re
import time
from pathlib import Path

import psutil
import pytest

CASES = """
import atexit, ctypes, os, signal, subprocess, sys, threading, time, warnings
from pathlib import Path

import pytest

host = dict(gpus=[0])

def last_words():
    print("last words", file=sys.stderr)

@case(**host)
def test_segfault(rank):
    last_words()
    ctypes.string_at(0)

@case(**host)
def test_abort(rank):
    last_words()
    os.abort()

@case(**host)
def test_hard_exit(rank):
    last_words()
    os._exit(0)

@case(**host)
def test_soft_exit(rank):
    sys.exit(0)

@case(**host)
def test_python_exit_handler(rank):
    last_words()
    atexit.register(os.abort)

@case(**host)
def test_c_exit_handler(rank):
    last_words()
    libc = ctypes.CDLL(None)
    libc.on_exit(libc.abort, None)

class Bomb:
    def __del__(self, abort=os.abort):
        abort()

@case(**host)
def test_global_destructor(rank):
    global kept
    last_words()
    kept = Bomb()

@case(**host, reusable=True, trials=3)
def test_exit_of_reused_process(rank):
    atexit.register(os.abort)

@case(**host)
def test_exit_handler_raises(rank):
    atexit.register(lambda: 1 / 0)

@case(**host, threads=[3])
def test_one_thread_segfaults(rank):
    if rank.index == 2:
        ctypes.string_at(0)
    rank.barrier()

@case(**host, processes=[2], timeout=1)
def test_holds_the_gil(rank):
    if rank.index == 1:
        ctypes.PyDLL(None).sleep(600)
    rank.barrier()

@case(**host, timeout=1)
def test_ignores_sigterm(rank):
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    time.sleep(600)

@case(**host, timeout=1)
def test_stops_itself(rank):
    os.kill(os.getpid(), signal.SIGSTOP)

@case(**host, timeout=1)
def test_thread_never_ends(rank):
    threading.Thread(target=time.sleep, args=(600,)).start()

@case(**host, timeout=600)
def test_moves_its_deadline(rank):
    rank.deadline(0.2)
    time.sleep(600)

@case(**host, threads=[2], processes=[2])
def test_one_rank_raises(rank):
    if rank.index == 3:
        raise KeyError("only here")

@case(**host, threads=[2], params={"join": [True, False]})
def test_own_thread_raises(rank):
    if rank.index == 1:
        thread = threading.Timer(0.1, lambda: 1 / 0)
        thread.start()
        if rank.cell.params["join"]:
            thread.join()

@case(**host, threads=[4, (1, 1, 1, 1)], params={"by": ["raising", "exiting"]}, timeout=600)
def test_loses_a_rank(rank):
    if rank.index == 2:
        time.sleep(0.3)  # the others are waiting by then, which is what names this rank
        os._exit(3) if rank.cell.params["by"] == "exiting" else 1 / 0
    rank.barrier()

@case(**host, processes=[2])
def test_second_fault(rank):
    marker = Path("first-has-failed")
    if rank.index == 1:
        marker.touch()
        raise ValueError("cause")
    while not marker.exists():
        time.sleep(0.01)
    time.sleep(0.1)
    raise KeyError("echo")

@case(**host, params={"ok": [True, False]})
def test_grandchild(rank):
    script = "setsid sleep 600 & echo $! >> grandchildren"
    subprocess.run(["sh", "-c", script], check=True)
    assert rank.cell.params["ok"]

@case(**host)
def test_signals_its_group(rank):
    os.killpg(0, signal.SIGKILL)

@case(**host)
def test_kills_its_supervisor(rank):
    os.kill(os.getppid(), signal.SIGKILL)
    time.sleep(600)

@case(**host)
def test_forks_carelessly(rank):
    if child := os.fork():
        os.waitpid(child, 0)
        raise ValueError("the parent's result")

@case(**host)
def test_unprintable(rank):
    os.write(1, b"\\xff\\xfe\\x00\\x1b[2J")
    raise ValueError("\\x1b[31m\\x00\\udcff<&>|")

@case(**host, processes=[2])
def test_skip_hides_no_fault(rank):
    if rank.index == 0:
        pytest.skip("not here")
    time.sleep(0.2)
    assert False

@case(**host, processes=[2], timeout=1)
def test_skip_hides_no_hang(rank):
    pytest.skip("not here") if rank.index == 0 else time.sleep(600)

@case(**host, threads=[2], timeout=1)
def test_either_could_hang(rank):
    if rank.index:
        time.sleep(600)
    time.sleep(601)

@case(**host)
def test_xfail_excuses_nothing(rank):
    pytest.xfail("please")

@case(**host)
def test_returns_its_check(rank):
    return 1 == 2

@case(**host)
def test_healthy(rank):
    pass
"""


@pytest.fixture(scope="module")
def ran(shared_project):
    shared_project.cases(CASES)
    # With PYTHONOPTIMIZE, assertions would vanish if workers inherited it.
    shared_project.result = shared_project.run("--jobs", "3", env={"PYTHONOPTIMIZE": "1"})
    return shared_project


def fault_of(project, name):
    return project.trials(name)[-1]["fault"]


@pytest.mark.parametrize(
    ("name", "error", "when"),
    [
        ("test_segfault", "SIGSEGV", "before finishing"),
        ("test_abort", "SIGABRT", "before finishing"),
        ("hard_exit", None, "status 0 before finishing"),
        ("python_exit_handler", "SIGABRT", "while exiting"),
        ("c_exit_handler", "SIGABRT", "while exiting"),
        ("global_destructor", "SIGABRT", "while exiting"),
    ],
)
def test_a_crash_is_reported_with_its_stderr(ran, name, error, when):
    fault = fault_of(ran, name)
    assert (fault["outcome"], fault.get("error")) == ("crash", error)
    assert when in fault["message"]
    assert "last words" in fault["details"]
    assert ran.cell(name).verdict == "fail"


@pytest.mark.parametrize(
    ("name", "outcome", "error", "rank"),
    [
        ("soft_exit", "crash", None, 0),
        ("exit_of_reused", "crash", "SIGABRT", 0),
        ("exit_handler_raises", "exception", "ZeroDivisionError", 0),
        ("one_thread_segfaults", "crash", "SIGSEGV", 2),
        ("one_rank_raises", "exception", "KeyError", 3),
        ("join.True", "exception", "ZeroDivisionError", 1),
        ("join.False", "exception", "ZeroDivisionError", 1),
        ("t04-p01-by.raising", "exception", "ZeroDivisionError", 2),
        ("t04-p01-by.exiting", "crash", None, 2),
        ("t01-p04-by.raising", "exception", "ZeroDivisionError", 2),
        ("t01-p04-by.exiting", "crash", None, 2),
        ("second_fault", "exception", "ValueError", 1),
        ("signals_its_group", "crash", "SIGKILL", 0),
        ("forks_carelessly", "exception", "ValueError", 0),
        ("skip_hides_no_fault", "wrong_result", "AssertionError", 1),
        ("skip_hides_no_hang", "hang", None, 1),
        ("either_could_hang", "hang", None, None),
        ("xfail_excuses", "exception", "XFailed", 0),
        ("returns_its_check", "wrong_result", "AssertionError", 0),
        ("ok.False", "wrong_result", "AssertionError", 0),
    ],
)
def test_the_first_fault_and_its_rank_decide(ran, name, outcome, error, rank):
    fault = fault_of(ran, name)
    assert (fault["outcome"], fault.get("error"), fault.get("rank")) == (outcome, error, rank)
    assert ran.cell(name).verdict == "fail"


def test_ranks_that_only_waited_are_kept_with_their_stacks(ran):
    ranks = ran.trials("t01-p04-by.raising")[0]["ranks"]
    assert [rank["state"] for rank in ranks] == ["waiting", "waiting", "failed", "waiting"]
    assert "rank.barrier()" in ranks[0]["stack"]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("holds_the_gil", ["PyDLL(None).sleep(600)", "rank.barrier()"]),
        ("ignores_sigterm", ["time.sleep(600)"]),
        ("stops_itself", ["rank 0 (running)"]),
        ("thread_never_ends", ["another thread"]),
        ("moves_its_deadline", ["time.sleep(600)"]),
    ],
)
def test_a_hang_keeps_the_stacks(ran, name, lines):
    fault = fault_of(ran, name)
    assert fault["outcome"] == "hang"
    assert all(line in fault["details"] for line in lines), fault["details"]


def test_a_hang_blames_the_rank_that_others_wait_for(ran):
    assert ran.cell("holds_the_gil").first_rank == 1


def test_a_grandchild_changes_no_result_and_does_not_survive(ran, is_alive):
    assert ran.cell("ok.True").verdict == "pass"
    pids = [int(pid) for pid in (ran.path / "grandchildren").read_text().split()]
    assert len(pids) == 2
    assert not any(map(is_alive, pids))


def test_a_killed_supervisor_is_an_error_and_later_cells_still_run(ran):
    assert ran.cell("kills_its_supervisor").verdict == "error"
    assert ran.cell("healthy").verdict == "pass"
    assert ran.result.returncode == 3


def test_unprintable_text_reaches_only_the_log(ran):
    (log,) = ran.trials("unprintable")[0]["logs"]
    assert (ran.path / "out" / log).read_bytes() == b"\xff\xfe\x00\x1b[2J"
    views = [
        (ran.path / "out" / name).read_text() for name in ("matrix.md", "junit.xml", "cells.csv")
    ]
    for text in (ran.result.stdout, *views):
        assert "\x1b" not in text and "\x00" not in text
        assert r"\x1b[31m" in text


def test_a_flood_of_output_keeps_its_ends_in_little_memory(project):
    project.cases("""
        import os

        @case(gpus=[0])
        def test_flood(rank):
            os.write(1, b"HEAD")
            for _ in range(500):
                os.write(1, b"x" * 1_000_000)
            os.write(2, b"TAIL")
    """)
    process = project.start("-m", "gpurepro", "run", "--out", "out")
    peaks = {}
    while process.poll() is None:
        with contextlib.suppress(psutil.Error, OSError, TypeError):
            harness = psutil.Process(process.pid)
            for each in (harness, *harness.children(recursive=True)):
                status = Path(f"/proc/{each.pid}/status").read_text()
                peaks[each.pid] = int(re.search(r"VmHWM:\s*(\d+)", status)[1])
        time.sleep(0.02)
    assert process.returncode == 0
    assert len(peaks) >= 3 and sum(peaks.values()) < 300_000  # kilobytes
    log = (project.path / "out" / project.trials()[0]["logs"][0]).read_bytes()
    assert log.startswith(b"HEAD") and log.endswith(b"TAIL") and len(log) < 200_000


@pytest.mark.slow
def test_a_slow_start_is_an_error_and_not_a_hang(project):
    project.cases("""
        import os, time
        if "NCCL_SOCKET_IFNAME" in os.environ:  # in a worker
            time.sleep(600)

        @case(gpus=[0], faulty=Hang())
        def test_it(rank, fixed): pass
    """)
    assert project.run("--startup-timeout", "3", "-k", "faulty").returncode == 3
    assert "--startup-timeout" in project.cell("faulty").reason
