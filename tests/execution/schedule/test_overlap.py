"""Trials overlap to save time, and no answer may depend on it. These use the mock driver."""

import itertools
import signal
import textwrap

import psutil
import pytest

# A CuPy that notes each context, and with FULL set has no room for an early one.
NOTING_CUPY = """
import ctypes, os, sys, time
from types import SimpleNamespace

def note(event):
    with open("events", "a") as events:
        print(event, os.getpid(), file=events)

def count(event):
    with open("events") as events:
        return len({line for line in events if line.split()[0] == event})

def until(condition):
    while not condition():
        time.sleep(0.01)

def make_context(pointer):
    ctypes.CDLL("libcuda.so.1").cuInit(0)
    if "FULL" in os.environ and "test_it" not in sys.modules:
        note("refused")
        raise MemoryError
    note("context")

cuda = SimpleNamespace(
    Device=lambda ordinal: SimpleNamespace(use=lambda: None),
    runtime=SimpleNamespace(free=make_context, getDeviceCount=lambda: 0),
)
"""
HEADER = """
import atexit, ctypes, os, sys, threading, time
from cupy import count, note, until

IN_WORKER = "gpurepro._execution.supervisor.fork_server" in sys.modules
if IN_WORKER:
    note("import")
    atexit.register(note, "exit")
"""


@pytest.fixture
def gpu(machine):
    machine.env["MOCK_GPUS"] = "1"
    machine.write("cupy.py", NOTING_CUPY)
    return machine


def run(project, text, *options, **env):
    project.cases(HEADER + textwrap.dedent(text))
    return project.run("--timeout", "30", *options, env=env)


def events(project):
    """In order, as (event, process), without repeats."""
    lines = (project.path / "events").read_text().splitlines()
    return [tuple(line.split()) for line in dict.fromkeys(lines)]


@pytest.mark.parametrize("options", [[], ["--jobs", "1"]])
def test_the_next_contexts_are_made_early_but_the_cases_code_never_overlaps(gpu, options):
    case = """
        @case(trials=7)
        def test_it(rank):
            note("body")
            ahead = min(7, count("body") + 2)
            until(lambda: count("context") >= ahead)
            time.sleep(0.1)
            assert count("context") == ahead
    """
    assert run(gpu, case, *options).returncode == 0
    own = [event for event, _ in events(gpu) if event != "context"]
    assert own == ["import", "body", "exit"] * 7
    assert sorted(trial["trial"] for trial in gpu.trials()) == list(range(7))


@pytest.mark.parametrize(
    "effect",
    [
        "os.putenv('CUDA_LAUNCH_BLOCKING', '1')",
        "ctypes.CDLL('libcuda.so.1').cuInit(0)",
        "ctypes.CDLL('libresolv.so.2')",
        "os.waitpid(os.fork() or os._exit(0), 0)",
        "threading.Thread(target=time.sleep, args=[60], daemon=True).start()",
    ],
)
def test_an_import_that_could_matter_to_cuda_always_comes_before_the_context(gpu, effect):
    case = f"""
        if IN_WORKER:
            {effect}

        @case(trials=3)
        def test_it(rank): time.sleep(0.1)
    """
    assert run(gpu, case, "--jobs", "1").returncode == 0
    assert [event for event, _ in events(gpu)] == ["import", "context", "exit"] * 3


def test_each_early_trial_has_its_own_outcome(gpu):
    case = """
        @case(trials=6, processes=[2], threads=[2])
        def test_it(rank):
            if rank.index == 3:
                note("body")
                number = count("body")
                assert number != 2
                if number == 3:
                    atexit.register(os.abort)
                if number == 4:
                    os.environ["MOCK_PENDING"] = "700"
                if number == 5:
                    rank.deadline(0.3)
                    time.sleep(600)
    """
    assert run(gpu, case, "--jobs", "1").returncode == 1
    outcomes = {trial["trial"]: trial.get("fault", {}).get("outcome") for trial in gpu.trials()}
    assert outcomes == dict(enumerate([None, "wrong_result", "crash", "cuda_error", "hang", None]))


def test_a_body_that_fills_the_gpu_does_not_fail_the_trial_after_it(gpu):
    case = """
        @case(trials=4)
        def test_it(rank): until(lambda: count("refused"))
    """
    assert run(gpu, case, "--jobs", "1", FULL="1").returncode == 0
    assert gpu.cell("test_it").trials == len(gpu.trials()) == 4


@pytest.mark.slow
def test_waiting_for_a_turn_is_no_slow_start_up(gpu):
    case = """
        @case(trials=2)
        def test_it(rank):
            note("body")
            until(lambda: count("context") == 2)
            time.sleep(6 if count("body") == 1 else 0)
    """
    assert run(gpu, case, "--jobs", "1", "--startup-timeout", "5").returncode == 0
    first, second = (trial["seconds"] for trial in gpu.trials())
    assert second < 6 <= first


@pytest.mark.parametrize(
    ("ending", "verdict"),
    [("__import__('pytest').skip('no')", "skipped"), ("os.mkdir('broken0'); os.abort()", "error")],
)
def test_trials_that_wait_never_run_once_their_cell_has_ended(gpu, ending, verdict):
    case = f"""
        @case(trials=9)
        def test_it(rank):
            until(lambda: count("context") == 3)
            {ending}
    """
    run(gpu, case, "--jobs", "1")
    assert gpu.cell("test_it").verdict == verdict
    assert len(gpu.trials()) == [event for event, _ in events(gpu)].count("import") == 1


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_trials_that_wait_end_with_the_run(gpu, wait_until, number):
    gpu.cases(HEADER + "@case(trials=9, timeout=600)\ndef test_it(rank): time.sleep(600)")
    (gpu.path / "events").touch()
    process = gpu.start("-m", "gpurepro", "run", "--out", "out")
    try:
        wait_until(lambda: len(events(gpu)) >= 4)  # an import and three contexts
        assert process.poll() is None
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(number)
        process.communicate(timeout=60)
    finally:
        process.kill()
    assert not psutil.wait_procs([p for p in family if p.is_running()], timeout=30)[1]
    assert [event for event, _ in events(gpu)].count("import") == 1
    assert gpu.cell("test_it").verdict == "not_run"


def test_trials_that_wait_take_no_job_from_another_cell(gpu):
    case = """
        @case(trials=4)
        def test_long(rank):
            note("long")
            until(lambda: count("short") == 6)

        @case(params={"n": range(6)})
        def test_short(rank): note("short")
    """
    gpu.write("conftest.py", "import os; os.sched_getaffinity = lambda pid: {0, 1}")
    assert run(gpu, case).returncode == 0


def test_no_context_is_made_early_for_a_body_that_starts_cuda_itself(gpu):
    assert run(gpu, "@case(context=False, trials=4)\ndef test_it(rank): pass").returncode == 0
    assert [event for event, _ in events(gpu)] == ["import", "exit"] * 4


def test_a_case_that_waits_leaves_jobs_for_the_next(gpu):
    case = """
        @case(params={"n": range(8)})
        def test_waits(rank):
            if rank.cell.params["n"] > 1:  # the first two may start before the next case is queued
                until(lambda: count("short") == 3)

        @case(params={"n": range(3)})
        def test_short(rank): note("short")
    """
    assert run(gpu, case, "--jobs", "2").returncode == 0


@pytest.mark.parametrize(("options", "most"), [([], 2), (["--jobs", "2"], 4)])
def test_the_default_limit_counts_processes_and_jobs_counts_trials(gpu, options, most):
    case = f"""
        @case(processes=[2], params={{"n": range(4)}})
        def test_it(rank):
            until(lambda: count("context") >= {most})
            time.sleep(0.2)
    """
    gpu.write("conftest.py", "import os; os.sched_getaffinity = lambda pid: {0, 1}")
    assert run(gpu, case, *options).returncode == 0
    steps = ({"context": 1, "exit": -1}.get(event, 0) for event, _ in events(gpu))
    assert max(itertools.accumulate(steps)) == most


def test_with_one_job_cases_keep_their_order(gpu):
    case = """
        @case(params={"n": range(3)}, trials=3)
        def test_first(rank): note("first")

        @case(params={"n": range(3)})
        def test_last(rank): note("last")
    """
    assert run(gpu, case, "--jobs", "1").returncode == 0
    bodies = [event for event, _ in events(gpu) if event in ("first", "last")]
    assert bodies == ["first"] * 9 + ["last"] * 3


@pytest.mark.parametrize(
    ("arguments", "env"),
    [
        ("exclusive=True", {}),
        ("", {"MOCK_MPS": "1"}),
        ("env={'CUDA_MPS_PIPE_DIRECTORY': ['pipes']}", {}),
    ],
)
def test_no_context_is_made_beside_a_trial_that_needs_the_gpu_alone(gpu, arguments, env):
    case = f"""
        @case(trials=3, params={{"n": [1, 2]}}, {arguments})
        def test_it(rank): time.sleep(0.1)
    """
    assert run(gpu, case, "--jobs", "4", **env).returncode == 0
    assert [event for event, _ in events(gpu) if event != "import"] == ["context", "exit"] * 6
