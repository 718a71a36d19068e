import json
import signal
import sys
import time

import psutil
import pytest

PYTHON = [sys.executable, "-S"]
ILLEGAL = "CUDA error: an illegal memory access was encountered"


def sweep(project, *options, command):
    return project.gpurepro("sweep", "--gpus=0", "--out=out", *options, "--", *command)


def test_each_copy_gets_its_rank_its_threads_and_its_words_untouched(project):
    project.write("show.py", """
        import json, os, sys
        names = "RANK LOCAL_RANK WORLD_SIZE MASTER_ADDR MASTER_PORT OMP_NUM_THREADS MODE".split()
        print(json.dumps([sys.argv[1:], *map(os.environ.get, names)]))
    """)  # fmt: skip
    words = ["{rank}/{threads}/{gpus}", "{other} {} $HOME; *", "--out", "--"]
    options = ["--threads=4+3", r"--env=MODE=a\,b,unset"]
    assert sweep(project, *options, command=[*PYTHON, "show.py", *words]).returncode == 0
    with_mode, without = (
        [json.loads((project.path / "out" / log).read_text()) for log in trial["logs"]]
        for trial in project.trials()
    )
    port = with_mode[0][5]
    assert with_mode == [
        [["0/4/0", *words[1:]], "0", "0", "2", "127.0.0.1", port, "4", "a,b"],
        [["1/3/0", *words[1:]], "1", "1", "2", "127.0.0.1", port, "3", "a,b"],
    ]
    assert without[0][-1] is None
    assert set(project.table().device) == {"host"}


ENDINGS = {
    "hangs": ("time.sleep(60)", "hang", None),  # first, so that its wait overlaps the others
    "clean": ("pass", "ok", None),
    "harmless": ("print('cudaErrorPeerAccessAlreadyEnabled')", "ok", None),
    "ignored": ("print('CUDA out of memory; trying a smaller batch')", "ok", None),
    "status": ("sys.exit(7)", "crash", None),
    "signal": ("os.kill(os.getpid(), 11)", "crash", "SIGSEGV"),
    "raises": ("{}['key']", "exception", "KeyError"),
    "asserts": ("assert 1 > 2", "wrong_result", "AssertionError"),
    "gpu": (f"raise RuntimeError({ILLEGAL!r})", "cuda_error", "cudaErrorIllegalAddress"),
    "exit0": ("print('CUFFT_EXEC_FAILED')", "cuda_error", "CUFFT_EXEC_FAILED"),
    "buried": (
        f"print('.' * 900_000, {ILLEGAL!r}, '.' * 900_000, sep='\\n')",
        "cuda_error",
        "cudaErrorIllegalAddress",
    ),
}


@pytest.mark.slow
def test_the_outcome_comes_from_the_exit_status_and_the_output(project):
    lines = [f"if os.environ['END'] == {name!r}: {code}" for name, (code, *_) in ENDINGS.items()]
    project.write("end.py", "\n".join(["import os, sys, time", *lines]))
    options = [f"--env=END={','.join(ENDINGS)}", "--timeout=2", "--ignore=2", "--jobs=3"]
    assert sweep(project, *options, command=[*PYTHON, "end.py"]).returncode == 1
    for line, (name, (_, outcome, error)) in enumerate(ENDINGS.items(), 2):
        (trial,) = project.trials(f"END.{name}]")
        fault = trial.get("fault", {})
        assert (trial["outcome"], fault.get("error")) == (outcome, error), name
        if name in ("signal", "raises", "asserts", "gpu", "hangs"):
            assert fault["location"] == f"end.py:{line}"


def test_a_traceback_that_a_logger_escaped_gives_its_error_and_its_line(project):
    project.write("logs.py", """
        import json, os, traceback
        TEXT = "cudaErrorIllegalAddress: an illegal memory access was encountered"
        try:
            raise RuntimeError(TEXT)
        except RuntimeError:
            text = traceback.format_exc()
        forms = {"json": json.dumps({"error": text}), "syslog": text.replace("\\n", "#012")}
        print(forms.get(os.environ["FORM"], repr(repr(text))))
    """)  # fmt: skip
    done = sweep(project, "--env=FORM=json,syslog,repr", command=[*PYTHON, "logs.py"])
    faults = [(t["fault"]["code"], t["fault"]["location"]) for t in project.trials()]
    assert (done.returncode, faults) == (1, [(700, "logs.py:5")] * 3)


@pytest.mark.parametrize(
    ("lines", "rank", "location"),
    [
        ("2 2 1", 2, "stuck.py:1"),
        ("0 1 0", 1, "stuck.py:1"),
        ("1 1 1", None, "stuck.py:1"),
        ("1 2", None, None),
        ("1 2 3", None, None),
    ],
)
@pytest.mark.slow
def test_a_hang_is_blamed_on_the_odd_rank_out_or_on_none(project, lines, rank, location):
    """Each rank waits at the line that is given for it, or with 0 ends."""
    waits = [f"def wait{n}(): time.sleep(600)" for n in (1, 2, 3)]
    start = "[int, wait1, wait2, wait3][int(sys.argv[1 + int(os.environ['RANK'])])]()"
    project.write("stuck.py", "\n".join([*waits, "import os, sys, time", start]))
    options = [f"--processes={len(lines.split())}", "--timeout=2"]
    sweep(project, *options, command=[*PYTHON, "stuck.py", *lines.split()])
    fault = project.trials()[0]["fault"]
    assert (fault["outcome"], fault.get("rank"), fault.get("location")) == ("hang", rank, location)


def test_one_failed_copy_ends_the_rest_and_outranks_their_echoes(project):
    project.write("ranks.py", f"""
        import os, subprocess, sys, time
        rank = int(os.environ["RANK"])
        if rank == 0:
            sys.exit("ncclRemoteError: a remote process exited")
        if rank == 1:
            child = subprocess.Popen(["sleep", "600"], start_new_session=True)
            open("grandchild", "w").write(str(child.pid))
            time.sleep(600)
        while not os.path.exists("grandchild"):
            time.sleep(0.01)
        sys.exit({ILLEGAL!r})
    """)  # fmt: skip
    sweep(project, "--processes=3", command=[*PYTHON, "ranks.py"])
    cell = project.cell("")
    assert (cell.code, cell.first_rank) == (700, 2)
    assert not psutil.pid_exists(int((project.path / "grandchild").read_text()))


def test_a_repeated_cell_gives_its_rate_and_counts_each_fault(project):
    script = "echo >> n; case $(wc -l < n) in 1|2) echo CUFFT_INVALID_PLAN;; 3) kill -9 $$;; esac"
    done = sweep(project, "--trials=6", command=["sh", "-c", script])
    assert "3/6 hit (11.8% to 88.2%), 2 x CUFFT_INVALID_PLAN, 1 x SIGKILL" in done.stdout
    faults = {"cuda_error:cufft:CUFFT_INVALID_PLAN": 2, "crash:SIGKILL": 1}
    assert json.loads(project.cell("").faults) == faults


def test_rule_out_runs_the_trials_that_the_claim_needs_and_nothing_is_emulated(project):
    project.env["CUDA_VISIBLE_DEVICES"] = ""
    done = sweep(project, "--gpus=0,1", "--rule-out=10%", "--trials=2", command=["true"])
    assert (done.returncode, list(project.table().verdict)) == (0, ["pass", "skipped"])
    assert project.cell("g00").trials == 29
    assert project.cell("g00").rate_high <= 0.1


def test_rule_out_repeats_a_fix_but_not_a_fault_that_always_shows(project):
    project.cases("""
        @case(gpus=[0], faulty=WrongResult())
        def test_it(rank, fixed):
            assert fixed
    """)
    assert project.run("--rule-out", "0.5").returncode == 0
    assert list(project.table().trials) == [1, 5]


def test_a_cancelled_sweep_keeps_its_reports_and_leaves_no_process(project):
    process = project.start(
        *("-m", "gpurepro", "sweep", "--gpus=0", "--out=out", "--env=S=0,600", "--"),
        *("sh", "-c", "echo $$ > pid$S.part; mv pid$S.part pid$S; exec sleep $S"),
    )
    while process.poll() is None and not (project.path / "pid600").exists():
        time.sleep(0.02)
    process.send_signal(signal.SIGTERM)
    process.communicate(timeout=60)
    assert process.returncode == 3
    assert list(project.table().verdict) == ["pass", "not_run"]
    assert not psutil.pid_exists(int((project.path / "pid600").read_text()))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["true"], "put -- before"),
        (["--", "python train.py"], "no shell is involved"),
        (["--env=A", "--", "true"], "NAME=a,b"),
        (["--rule-out=1", "--", "true"], "as in 1% or 0.01"),
    ],
)
def test_bad_usage_is_named_and_writes_nothing(project, arguments, complaint):
    done = project.gpurepro("sweep", "--gpus=0", "--out=out", *arguments)
    assert (done.returncode, complaint in done.stdout) == (2, True), done.stdout
    assert not (project.path / "out").exists()
