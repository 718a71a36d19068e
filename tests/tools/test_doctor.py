import json
import os
from dataclasses import replace

import pytest

from gpurepro._machine.gpus import Gpu, Machine
from gpurepro._tools.doctor.checks import checks
from gpurepro._tools.doctor.survey import Survey

CARD = Gpu("H100", "GPU-0", "9.0", 80 << 30)
HEALTHY = Survey(
    Machine((CARD,), "12.4"),
    "550.54",
    {"cupy-cuda12x": "14.0.0"},
    {
        "cupy": {"version": "14.0.0", "cuda": 12090},
        "nvrtc": {"version": "12.4", "architectures": [75, 80, 90]},
        "jit": {"status": 0},
        **{name: {} for name in ("kernel", "cublas", "nccl")},
    },
    nvcc="12.4",
    sanitizer="2024.1.0",
    trials={"host": {}, "emulated": {}, "cuda": {}},
)


def with_probe(**answers):
    return {"probes": HEALTHY.probes | answers}


def with_packages(packages):
    return {"packages": HEALTHY.packages | packages}


def with_gpus(*gpus):
    return {"machine": Machine(gpus, "12.4")}


TROUBLES = [
    ("driver", "problem", "nvidia-smi", {"machine": Machine(problem="broken; run nvidia-smi")}),
    ("toolkit", "problem", "nvcc of CUDA 12.4", {"nvcc": "13.0"}),
    ("toolkit", "warning", "cubins", {"nvcc": "12.8"}),
    (
        "cupy",
        "problem",
        "uninstall cupy cupy-cuda12x",
        {"packages": {"cupy": "1", "cupy-cuda12x": "1"}},
    ),
    ("cupy", "warning", "install cupy-cuda12x", {"packages": {}}),
    ("cupy", "problem", "update the driver", with_probe(cupy={"version": "14", "cuda": 13000})),
    ("nvrtc", "problem", "a newer", with_probe(nvrtc={"version": "11.2", "architectures": [80]})),
    ("nvrtc", "problem", "nvrtc-cu12", with_probe(nvrtc={"failed": "no libnvrtc"})),
    ("ptx jit", "problem", "ptxjitcompiler", with_probe(jit={"status": 221})),
    ("ptx jit", "problem", "unset", {"settings": {"CUDA_FORCE_PTX_JIT": "1"}}),
    ("kernel", "problem", "headers", with_probe(kernel={"failed": "no cuda_fp16.h"})),
    ("cublas", "problem", "cublas-cu12", with_probe(cublas={"failed": "no libcublas"})),
    ("nccl", "problem", "nccl-cu12", with_probe(nccl={"failed": "no libnccl"})),
    ("peer access", "warning", "copy", with_gpus(CARD, CARD)),
    ("mps", "warning", "PIPE_DIRECTORY", with_gpus(replace(CARD, mps=True))),
    ("sanitizer", "warning", "install", {"sanitizer": None}),
    ("bindings", "warning", "'cuda-bindings<13'", with_packages({"cuda-bindings": "13.0.1"})),
    ("host trial", "problem", "pip check", {"trials": {"host": {"failed": "no"}}}),
]


def test_a_healthy_machine_needs_no_remedy():
    assert not [check for check in checks(HEALTHY) if check.remedy]


@pytest.mark.parametrize(("name", "status", "remedy", "change"), TROUBLES)
def test_each_trouble_is_named_alone_with_its_remedy(name, status, remedy, change):
    (check,) = (check for check in checks(replace(HEALTHY, **change)) if check.remedy)
    assert (check.name, check.status) == (name, status)
    assert remedy in check.remedy


@pytest.mark.slow
def test_it_finds_a_shadowing_folder_and_a_second_cupy_with_no_gpu(project):
    project.write("pandas/__init__.py", "")
    project.write("mine/__init__.py", "")
    for build in ("cupy-cuda11x", "cupy-cuda12x"):
        project.write(
            f"{build.replace('-', '_')}-1.dist-info/METADATA", f"Name: {build}\nVersion: 1"
        )
    done = project.gpurepro("doctor", "--json", env={"CUDA_VISIBLE_DEVICES": ""})
    problems = {c["name"]: c["detail"] for c in json.loads(done.stdout) if c["status"] == "problem"}
    assert (done.returncode, list(problems)) == (1, ["cupy", "shadowing"])
    assert "installed pandas" in problems["shadowing"]


V100 = replace(CARD, name="V100", capability="7.0")


def test_a_project_without_cupy_has_no_problem_for_want_of_nvrtc():
    probes = {"nvrtc": {"failed": "no libnvrtc"}, "jit": {"status": 0}}
    found = checks(replace(HEALTHY, packages={}, probes=probes))
    troubles = {check.name: check.status for check in found if check.remedy}
    assert troubles == {"cupy": "warning", "nvrtc": "warning"}


UNINSTALL = "pip uninstall nvidia-cuda-nvrtc && "


@pytest.mark.parametrize(
    ("card", "driver", "cpu", "cupy", "nvrtc", "status", "command"),
    [
        (CARD, "12.4", "x86_64", 12, "13.5", "problem", UNINSTALL + "pip install '{}-cu12<12.5'"),
        (CARD, "12.4", "x86_64", 12, "12.9", "warning", "or pip install '{}-cu12<12.5'"),
        (CARD, "12.2", "aarch64", 12, "12.9", "warning", "or pip install '{}-cu12<12.4'"),
        (CARD, "13.0", "x86_64", 13, "13.5", "warning", "or pip install '{}>=13,<13.1'"),
        (CARD, "13.0", "x86_64", 13, "12.9", "warning", "pip install '{}>=13,<13.1'"),
        (CARD, "13.0", "x86_64", 12, "13.0", "warning", UNINSTALL + "pip install '{}-cu12'"),
        (V100, "13.0", "x86_64", 12, "13.0", "problem", UNINSTALL + "pip install '{}-cu12'"),
    ],
)
def test_the_remedy_for_the_wrong_nvrtc_replaces_it(
    card, driver, cpu, cupy, nvrtc, status, command
):
    is_13 = nvrtc.startswith("13")
    answers = {
        "cupy": {"version": "14", "cuda": cupy * 1000},
        "nvrtc": {"version": nvrtc, "architectures": [75, 90] if is_13 else [70, 75, 90]},
    }
    packages = with_packages({"nvidia-cuda-nvrtc" if is_13 else "nvidia-cuda-nvrtc-cu12": nvrtc})
    changes = with_probe(**answers) | packages | {"machine": Machine((card,), driver), "cpu": cpu}
    (check,) = (c for c in checks(replace(HEALTHY, **changes, nvcc=None)) if c.remedy)
    assert (check.name, check.status) == ("nvrtc", status)
    assert check.remedy.endswith(command.format("nvidia-cuda-nvrtc"))


def test_an_old_card_on_a_new_driver_is_sent_to_cuda_12():
    old = replace(HEALTHY, machine=Machine((CARD, V100), "13.0"))
    with_13 = with_probe(cupy={"version": "14", "cuda": 13000}) | {
        "packages": {"cupy-cuda13x": "14"}
    }
    without = {"packages": {}, **with_probe(cupy={})}
    for change, status in ((without, "warning"), (with_13, "problem")):
        (check,) = (check for check in checks(replace(old, **change)) if check.name == "cupy")
        assert check.status == status
        assert check.remedy.endswith("pip install cupy-cuda12x")


def test_a_missing_library_is_named_for_cupy_and_not_for_the_driver():
    facts = replace(
        HEALTHY, machine=Machine((CARD,), "13.0"), **with_probe(cublas={"failed": "no"})
    )
    assert [c.remedy for c in checks(facts) if c.remedy] == ["pip install 'nvidia-cublas-cu12'"]


def trials_of(project, **env):
    done = project.gpurepro("doctor", "--json", env=env)
    found = {check["name"]: check for check in json.loads(done.stdout)}
    return done.returncode, [found[name] for name in ("host trial", "emulator", "gpu trial")]


def test_it_runs_real_trials_and_leaves_nothing_behind(machine):
    scratch = machine.path / "scratch"
    machine.write("scratch/pytest.ini", "[pytest]\naddopts = --no-such-option")
    summary = machine.path / "summary"
    path = os.pathsep.join([machine.env["PYTHONPATH"], "."])  # the mock CuPy is in this folder
    settings = {"PYTHONPATH": path, "TMPDIR": str(scratch), "GITHUB_STEP_SUMMARY": str(summary)}
    _, found = trials_of(machine, **settings)
    assert [check["status"] for check in found] == ["ok"] * 3, found
    assert not list(scratch.glob("gpurepro-*"))
    assert not summary.exists()
    assert not (machine.path / "reports").exists()


@pytest.mark.slow
def test_it_finds_a_python_on_which_no_trial_runs(project):
    project.write(
        "site/sitecustomize.py",
        """
        import os

        def refuse():
            raise OSError("this Python may not fork")

        os.fork = refuse
        """,
    )
    path = os.pathsep.join([project.env["PYTHONPATH"], str(project.path / "site")])
    status, found = trials_of(project, PYTHONPATH=path, CUDA_VISIBLE_DEVICES="")
    assert (status, [check["status"] for check in found]) == (1, ["problem", "problem", "skipped"])
    assert found[0]["detail"].startswith("error: ")
