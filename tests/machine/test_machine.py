"""Finding, sharing and giving up on GPUs, against a mock of the driver."""

import json

import pytest

ONE_OF_EACH = """
@case
def test_gpu(rank): pass

@case(gpus=[0])
def test_host(rank): pass
"""


def test_cells_get_only_visible_gpus_and_say_what_they_ran_on(machine):
    machine.cases("""
        import os

        def show(rank):
            gpus = [int(uuid[4:6]) for uuid in os.environ["CUDA_VISIBLE_DEVICES"].split(",")]
            os.write(1, f"{gpus[rank.device]}{os.environ.get('NCCL_HOSTID', '')} ".encode())

        @case(gpus=[2, 3], threads=[3])
        def test_threads(rank): show(rank)

        @case(gpus=[3], processes=[3], shared=True)
        def test_shared(rank): show(rank)

        @case
        def test_pending(rank):
            os.environ["MOCK_PENDING"] = "700"
    """)
    secrets = {"NCCL_AUTH_TOKEN": "hunter2", "CUDA_MIRROR": "https://me:hunter2@example.com"}
    machine.run(env={"CUDA_VISIBLE_DEVICES": "3,GPU-01000000", "CUPY_TF32": "1", **secrets})

    def printed(name):
        logs = machine.trials(name)[0]["logs"]
        return [word for log in logs for word in (machine.path / "out" / log).read_text().split()]

    assert sorted(printed("threads[plain-g02")) == ["1", "3", "3"]
    assert printed("shared") == ["3gpurepro-0", "1gpurepro-1", "3gpurepro-2"]
    assert list(machine.table().device.fillna("")) == ["hardware", "", "shared", "hardware"]
    assert machine.cell("threads[plain-g03").reason == "needs 3 GPUs, and this machine has 2"
    assert (machine.cell("pending").verdict, machine.cell("pending").code) == ("fail", 700)
    manifest = (machine.path / "out" / "run.json").read_text()
    assert json.loads(manifest)["environment"]["settings"]["CUPY_TF32"] == "1"
    assert "hunter2" not in manifest


@pytest.mark.parametrize(
    ("env", "flags", "message"),
    [
        ({"MOCK_STATUS": "803"}, ["--emulate"], "cudaErrorSystemDriverMismatch (803)"),
        ({}, ["--require-gpus", "5"], "asks for 5 real GPUs, and 4 can be used"),
        ({"CUDA_VISIBLE_DEVICES": ""}, ["--device", "cuda"], "--device cuda needs a GPU"),
        ({"CUDA_VISIBLE_DEVICES": "7"}, ["--emulate"], "CUDA_VISIBLE_DEVICES=7 names a GPU"),
    ],
)
def test_a_machine_that_falls_short_is_an_error_with_a_remedy(machine, env, flags, message):
    machine.cases(ONE_OF_EACH)
    result = machine.run(*flags, env=env)
    assert result.returncode == 3 and message in result.stdout
    assert machine.cell("test_gpu").verdict == "error"


def test_a_gpu_without_cupy_is_an_error_only_where_real_gpus_are_demanded(machine):
    machine.cases("import cupy\n@case\ndef test_gpu(rank): pass")
    for module in ("cupy.py", "cupyx.py"):
        (machine.path / module).unlink()
    result = machine.run("--emulate", "--require-gpus=1", env=machine.hiding("cupy"))
    assert result.returncode == 3 and "names the build to install" in result.stdout
    machine.run("--emulate", out="lenient", env=machine.hiding("cupy"))
    assert machine.cell("test_gpu", "lenient").reason == "needs cupy, which is not installed"


def test_with_no_gpu_a_users_cells_are_skipped(machine):
    machine.cases(ONE_OF_EACH)
    assert machine.run(env={"CUDA_VISIBLE_DEVICES": ""}).returncode == 0
    assert list(machine.table().verdict) == ["skipped", "pass"]


def test_a_gpu_that_a_kill_leaves_broken_is_dropped_and_no_case_is_blamed(machine):
    machine.cases("""
        import os, time

        @case(known=Hang(), timeout=0.3)
        def test_wedges(rank):
            open("broken0", "w").close()
            time.sleep(600)

        @case(gpus=[1, 2])
        def test_later(rank):
            assert "GPU-00" not in os.environ["CUDA_VISIBLE_DEVICES"]
    """)
    assert machine.run("--jobs", "1", env={"MOCK_GPUS": "2"}).returncode == 3
    assert list(machine.table().verdict) == ["error", "pass", "error"]
    assert "stopped working" in machine.cell("g02").reason


@pytest.mark.slow
def test_separate_runs_share_a_gpu_within_its_slots(machine):
    machine.cases("""
        import os, time

        def visit(room):
            os.mkdir(f"in/{os.getpid()}")
            time.sleep(0.15)
            assert len(os.listdir("in")) <= room
            os.rmdir(f"in/{os.getpid()}")

        @case(trials=12)
        def test_crowd(rank): visit(4)  # 20 GiB is four slots

        @case(trials=6, exclusive=True)
        def test_alone(rank): visit(1)
    """)
    (machine.path / "in").mkdir()
    command = ("-m", "gpurepro", "run", "--jobs", "6", "--out")
    runs = [machine.start(*command, out, env={"MOCK_GPUS": "1"}) for out in "ab"]
    outputs = [run.communicate(timeout=120)[0] for run in runs]
    assert [run.returncode for run in runs] == [0, 0], outputs


def test_a_swept_command_sees_only_its_gpus_and_can_fold_them(machine):
    show = "echo $LOCAL_RANK $NCCL_HOSTID $CUDA_VISIBLE_DEVICES"
    options = ["--gpus=1,3", "--processes=3", "--out=out", "--shared"]
    machine.gpurepro("sweep", *options, "--", "sh", "-c", show, env={"MOCK_GPUS": "2"})
    assert list(machine.table().device) == ["hardware", "shared"]
    last = [(machine.path / "out" / trial["logs"][2]).read_text() for trial in machine.trials()]
    assert last == ["2 0\n", "0 gpurepro-2 0,1\n"]
