"""Imports that are made once for all trials must change no trial's result."""

import sys

import pytest

# Stands in for a framework that is slow to import.
TRITON = """
import ctypes, os, threading, time
with open(os.environ["IMPORTS"], "a") as imports:
    print(os.getpid(), file=imports)
if "gpurepro._plugin" not in __import__("sys").modules:
    {effect}
"""


def imports(project):
    return len((project.path / "imports").read_text().split())


@pytest.fixture
def slow(machine):
    def install(effect="pass"):
        machine.write("site-packages/triton.py", TRITON.format(effect=effect))
        machine.env["PYTHONPATH"] += f":{machine.path / 'site-packages'}"
        machine.env["IMPORTS"] = str(machine.path / "imports")
        return machine

    return install


@pytest.mark.parametrize(
    ("line", "effect", "count"),
    [
        ("import triton", "pass", 2),  # pytest's and the fork server's
        ("from .kernels import triton", "pass", 2),
        ("import triton", "threading.Thread(target=time.sleep, args=[99], daemon=1).start()", 6),
        ("import triton", "ctypes.CDLL('libcuda.so.1').cuInit(0)", 6),
    ],
)
def test_a_framework_is_imported_once_unless_it_starts_a_thread_or_cuda(slow, line, effect, count):
    project = slow(effect)
    project.write("cases/__init__.py", "")
    project.write("cases/kernels.py", "import triton")
    project.cases(f"{line}\n@case(trials=4)\ndef test_it(rank): pass")
    done = project.run()
    assert (done.returncode, imports(project)) == (0, count), done.stdout


def draws(project):
    logs = [log for trial in project.trials() for log in trial["logs"]]
    return [(project.path / "out" / log).read_text() for log in logs]


@pytest.mark.parametrize(("seeding", "different"), [("", 4), ("numpy.random.seed(1)", 1)])
def test_trials_and_ranks_draw_other_numbers_unless_they_are_seeded(project, seeding, different):
    project.write("site/library.py", f"import numpy.random\n{seeding}")
    project.env["PYTHONPATH"] += f":{project.path / 'site'}"
    project.cases("""
        import library

        @case(gpus=[0], processes=[2], trials=2)
        def test_it(rank): print(library.numpy.random.rand())
    """)
    project.run("--preload=library")
    assert (len(draws(project)), len(set(draws(project)))) == (4, different)


@pytest.mark.pytorch
def test_pytorch_is_preloaded_and_still_draws_other_numbers(project):
    project.cases("""
        import sys
        WAS_THERE = "torch" in sys.modules
        import torch

        @case(gpus=[0], processes=[2], trials=2)
        def test_it(rank):
            assert WAS_THERE
            print(torch.rand(4))
    """)
    assert project.run().returncode == 0
    assert len(set(draws(project))) == 4


SCRIPT = """
import atexit, ctypes, multiprocessing, os, sys, time, triton, beside
def child(): print("child of", __name__)
if __name__ == "__main__":
    atexit.register(lambda: print("exits as", sys.modules["__main__"].child.__name__))
    print(os.path.basename(sys.argv[0]), sys.argv[1:], os.environ["RANK"], input.__name__)
    exec(sys.argv[1])
"""
ENDINGS = [
    "pass",
    "sys.exit(3)",
    "sys.exit('why')",
    "assert False",
    "ctypes.string_at(0)",
    "p = multiprocessing.get_context('spawn').Process(target=child); p.start(); p.join()",
]


@pytest.mark.parametrize("how", [["job/train.py"], ["-u", "-m", "job.train"]])
def test_a_forked_script_behaves_as_a_started_one(slow, how):
    project = slow()
    project.write("job/train.py", SCRIPT)
    project.write("job/beside.py" if len(how) == 1 else "beside.py", "")
    results = []
    for options in ([], ["--preload=triton"]):
        (project.path / "imports").write_text("")
        out, axis = f"out{len(options)}", f"--param=code={','.join(ENDINGS)}"
        words = ["--gpus=0", f"--out={out}", axis, *options, "--", sys.executable, *how, "{code}"]
        project.gpurepro("sweep", *words)
        trials = project.trials(out=out)
        faults = [trial.get("fault", {}) for trial in trials]
        logs = [(project.path / out / trial["logs"][0]).read_text() for trial in trials]
        results.append(
            (
                [(f.get("outcome"), f.get("message"), f.get("location")) for f in faults],
                [
                    log
                    for log, ending in zip(logs, ENDINGS, strict=True)
                    if "string_at" not in ending
                ],
            )
        )
    assert results[0] == results[1] and results[0][0][3][0] == "wrong_result"
    assert imports(project) == 2  # the fork server's, and the spawned child's
    assert "--preload triton" in project.table("out1").rerun[0]


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (["--", "sh", "-c", "python train.py"], "gpurepro's own Python"),
        (["--", sys.executable, "-O", "train.py"], "only -u"),
        (["--", sys.executable, "-m"], "-m MODULE"),
        (["--threads=2", "--", sys.executable, "train.py"], "OMP_NUM_THREADS"),
    ],
)
def test_a_command_that_cannot_be_forked_is_refused(project, words, why):
    done = project.gpurepro("sweep", "--gpus=0", "--preload=json", *words)
    assert done.returncode == 2 and why in done.stdout


def test_a_module_that_cannot_be_preloaded_is_an_error(project):
    words = ["--gpus=0", "--preload=absent", "--", sys.executable, "-c", "pass"]
    done = project.gpurepro("sweep", *words)
    assert done.returncode == 3 and "No module named 'absent'" in done.stdout


def test_reading_a_trials_output_does_not_load_the_driver_for_the_next(machine):
    script = "print('CUDA error: no such thing'); assert 'libcuda.so' not in open(MAPS).read()"
    script = script.replace("MAPS", "'/proc/self/maps'")
    words = ["--trials=3", "--preload=json", "--", sys.executable, "-c", script]
    done = machine.gpurepro("sweep", *words)
    assert done.returncode == 0, done.stdout


def test_a_program_is_not_blamed_if_cuda_started_before_its_fork(machine):
    starting = "lambda: ctypes.CDLL('libcuda.so.1').cuInit(0)"
    machine.write("eager.py", f"import ctypes, os\nos.register_at_fork(after_in_child={starting})")
    machine.env["PYTHONPATH"] += f":{machine.path}"
    done = machine.gpurepro("sweep", "--preload=eager", "--", sys.executable, "-c", "exit(1)")
    assert done.returncode == 3 and "could not use it" in done.stdout


# The first trial's native exit handlers end by removing `exiting`, which the second looks for.
TWO_TRIALS = """
import atexit, ctypes, os, pathlib, subprocess, sys
ctypes.CDLL("libcuda.so.1").cuInit(0)
libc = ctypes.CDLL(None)
libc.strdup.restype = libc.fopen.restype = ctypes.c_void_p
def at_native_exit(function, argument):
    libc["__cxa_atexit"](function, ctypes.c_void_p(argument), None)
def await_the_next_trial():
    at_native_exit(libc.getc, libc.fopen(b"pipe", b"r+"))

if os.path.exists("pipe"):
    pathlib.Path("seen").write_text(" ".join(sorted({"exiting", "handled"} & {*os.listdir()})))
    os.write(os.open("pipe", os.O_RDWR), b"x")
else:
    os.mkfifo("pipe")
    pathlib.Path("exiting").touch()
    atexit.register(pathlib.Path("handled").touch)
    at_native_exit(libc.unlink, libc.strdup(b"exiting"))
    exec(sys.argv[1])
"""
SLOWLY = "at_native_exit(libc.usleep, 500_000)"


def sweep_twice(project, code):
    project.write("train.py", TWO_TRIALS)
    words = ["--trials=2", "--timeout=30", "--preload=json", "--", sys.executable, "train.py", code]
    project.gpurepro("sweep", "--out=out", *words)
    return {trial["trial"]: trial["outcome"] for trial in project.trials()}


@pytest.mark.parametrize(
    ("code", "seen"),
    [
        ("await_the_next_trial()", "exiting handled"),
        (f"os.environ['MOCK_HALF_FULL'] = '1'; {SLOWLY}", "handled"),
        (f"subprocess.Popen(['sleep', '60']); {SLOWLY}", "handled"),
    ],
)
def test_a_script_starts_during_the_last_ones_exit_if_that_holds_little(machine, code, seen):
    assert sweep_twice(machine, code) == {0: "ok", 1: "ok"}
    assert (machine.path / "seen").read_text() == seen


def test_a_crash_after_the_next_trial_has_started_still_fails_its_own(machine):
    code = "at_native_exit(libc.abort, 0); await_the_next_trial()"
    assert sweep_twice(machine, code) == {0: "crash", 1: "ok"}


def test_nothing_is_written_to_a_file_that_took_the_place_of_our_channel(project):
    script = """
        import os
        os.closerange(3, 200)
        kept = [os.open("mine", os.O_WRONLY | os.O_CREAT | os.O_APPEND) for _ in range(197)]
    """
    project.write("train.py", script)
    done = project.gpurepro("sweep", "--preload=json", "--", sys.executable, "train.py")
    assert done.returncode == 0 and (project.path / "mine").read_bytes() == b""
