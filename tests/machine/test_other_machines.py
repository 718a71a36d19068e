"""Compute modes, older drivers and other programs' launchers, against a mock of the driver."""

import json
import socket
import sys

import pytest

from gpurepro._machine import mps

SEVERAL_PROCESSES = """
import os

@case(gpus=[1, 2], processes=[1, 2, 3], shared=True)
def test_it(rank):
    print(os.environ["CUDA_VISIBLE_DEVICES"])
"""
# Prints the names that it was given, and the mock cards that the driver takes them for.
SHOW_CARDS = """
import ctypes, os

def show():
    cuda, count, uuid = ctypes.CDLL("libcuda.so.1"), ctypes.c_int(), (ctypes.c_ubyte * 16)()
    cuda.cuInit(0), cuda.cuDeviceGetCount(ctypes.byref(count))
    cards = [cuda.cuDeviceGetUuid_v2(uuid, n) or uuid[0] for n in range(count.value)]
    print(os.environ["CUDA_VISIBLE_DEVICES"], os.environ.get("CUDA_DEVICE_ORDER"), *cards)
"""


def printed(project, part=""):
    logs = [log for trial in project.trials(part) for log in trial["logs"]]
    return [(project.path / "out" / log).read_text().strip() for log in logs]


@pytest.fixture
def daemon(tmp_path, monkeypatch):
    """The control socket of an MPS daemon whose pipe directory is `tmp_path / "mps"`."""
    (tmp_path / "mps").mkdir()
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as control:
        control.bind("mps/control")
        control.listen()
        yield control


def test_exclusive_process_mode_skips_cells_that_would_share_a_card(machine):
    machine.cases(SEVERAL_PROCESSES)
    assert machine.run(env={"MOCK_GPUS": "2", "MOCK_EXCLUSIVE": "01"}).returncode == 0
    table = machine.table()
    ran = table[table.verdict == "pass"]
    assert list(zip(ran.gpus, ran.processes, strict=True)) == [(1, 1), (2, 1), (2, 2)]
    skipped = table[table.verdict == "skipped"]
    assert len(skipped) == 3 and skipped.reason.str.contains("exclusive-process").all()


def test_exclusive_process_mode_skips_a_folded_command(machine):
    options = ["--gpus=1,2", "--processes=2", "--shared", "--out=out"]
    env = {"MOCK_GPUS": "1", "MOCK_EXCLUSIVE": "0"}
    machine.gpurepro("sweep", *options, "--", "touch", "ran", env=env)
    assert list(machine.table().verdict) == ["skipped", "skipped"]
    assert not (machine.path / "ran").exists()


def test_processes_share_the_card_that_allows_it(machine):
    machine.cases(SEVERAL_PROCESSES)
    machine.run("-k", "p03", env={"MOCK_GPUS": "2", "MOCK_EXCLUSIVE": "0"})
    assert list(machine.table().verdict) == ["pass", "skipped"]
    assert [line[:6] for line in printed(machine, "g01")] == ["GPU-01"] * 3


def test_a_cell_that_turns_mps_on_may_share_an_exclusive_card(machine, daemon):
    machine.cases("""
        @case(processes=[2], env={"CUDA_MPS_PIPE_DIRECTORY": ["mps", "empty"]})
        def test_it(rank): pass
    """)
    machine.run(env={"MOCK_GPUS": "1", "MOCK_EXCLUSIVE": "0"})
    assert list(machine.table().verdict) == ["pass", "skipped"]


@pytest.mark.parametrize(("folder", "in_use"), [("mps", True), ("empty", False)])
def test_mps_is_found_on_a_driver_that_has_no_attribute_for_it(machine, daemon, folder, in_use):
    machine.cases(SEVERAL_PROCESSES)
    env = {"MOCK_535": "1", "MOCK_GPUS": "1", "MOCK_EXCLUSIVE": "0", mps.PIPE_DIRECTORY: folder}
    machine.run("-k", "g01 and p02", env=env)
    recorded = json.loads((machine.path / "out" / "run.json").read_text())["environment"]
    assert recorded["mps"] is recorded["gpus"][0]["mps"] is in_use
    assert list(machine.table().verdict) == ["pass" if in_use else "skipped"]


def test_looking_for_the_daemon_never_reaches_it_and_ignores_a_dead_one(daemon):
    assert mps.daemon_is_running({mps.PIPE_DIRECTORY: "mps"})
    daemon.setblocking(False)
    with pytest.raises(BlockingIOError):
        daemon.accept()
    daemon.close()
    assert not mps.daemon_is_running({mps.PIPE_DIRECTORY: "mps"})


@pytest.mark.parametrize(
    ("env", "flags", "shown"),
    [
        ({"CUDA_VISIBLE_DEVICES": "GPU-03000000,GPU-01000000"}, [], ["3,1 PCI_BUS_ID 3 1"]),
        ({"CUDA_VISIBLE_DEVICES": "0,1"}, [], ["3,2 PCI_BUS_ID 3 2"]),
        (
            {"CUDA_VISIBLE_DEVICES": "1,3", "CUDA_DEVICE_ORDER": "FASTEST_FIRST"},
            [],
            ["2,0 PCI_BUS_ID 2 0"],
        ),
        (
            {"CUDA_VISIBLE_DEVICES": "1,3", "CUDA_DEVICE_ORDER": "PCI_BUS_ID"},
            ["--env=CUDA_DEVICE_ORDER=PCI_BUS_ID,FASTEST_FIRST,unset"],
            ["1,3 PCI_BUS_ID 1 3", "2,0 FASTEST_FIRST 1 3", "2,0 None 1 3"],
        ),
    ],
)
def test_a_command_gets_numbers_that_name_the_leased_cards(machine, env, flags, shown):
    machine.write("show.py", SHOW_CARDS + "show()")
    command = ["--gpus=2", "--out=out", *flags, "--", sys.executable, "show.py"]
    machine.gpurepro("sweep", *command, env=env | {"MOCK_LAST_IS_FASTEST": "1"})
    assert printed(machine) == shown


def test_a_mig_instance_keeps_its_uuid(machine):
    command = ["--out=out", "--", "printenv", "CUDA_VISIBLE_DEVICES"]
    machine.gpurepro("sweep", *command, env={"MOCK_MIG": "1", "CUDA_VISIBLE_DEVICES": "2"})
    assert printed(machine) == ["MIG-02000000-0000-0000-0000-000000000000"]


@pytest.mark.parametrize("vllm", [False, True])
def test_a_case_gets_numbers_on_request_or_beside_vllm(machine, vllm):
    if vllm:
        machine.write("vllm-1.0.dist-info/METADATA", "Name: vllm\nVersion: 1.0\n")
    machine.write("show.py", SHOW_CARDS)
    machine.cases("""
        from show import show

        @case
        def test_plain(rank): show()

        @case(env={"CUDA_DEVICE_ORDER": ["PCI_BUS_ID"]})
        def test_asks(rank): show()
    """)
    machine.run(env={"MOCK_LAST_IS_FASTEST": "1", "CUDA_VISIBLE_DEVICES": "0"})
    numbered, named = "3 PCI_BUS_ID 3", "GPU-03000000-0000-0000-0000-000000000000 None 3"
    assert printed(machine, "test_asks") == [numbered]
    assert printed(machine, "test_plain") == [numbered if vllm else named]


def test_copies_of_a_command_get_torchruns_variables_and_no_outer_launchers(project):
    outer = {"SLURM_PROCID": "0", "TORCHELASTIC_USE_AGENT_STORE": "True", "RANK": "5"}
    project.gpurepro("sweep", "--gpus=0", "--processes=2", "--out=out", "--", "env", env=outer)
    first, second = (
        dict(line.partition("=")[::2] for line in log.splitlines()) for log in printed(project)
    )
    assert first["TORCHELASTIC_RUN_ID"] == second["TORCHELASTIC_RUN_ID"] != ""
    expected = {
        "RANK": "1",
        "ROLE_NAME": "default",
        "TORCHELASTIC_RESTART_COUNT": "0",
        "TORCHELASTIC_MAX_RESTARTS": "0",
        "TORCHELASTIC_USE_AGENT_STORE": "False",
        "TORCH_NCCL_ASYNC_ERROR_HANDLING": "1",
    }
    assert {name: second[name] for name in expected} == expected
