"""What an install brings, and what `make run` chooses. .ci/installs tries real installs."""

import runpy
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
SCRIPT = ROOT / "scripts" / "cuda_major.py"
CHOOSER = runpy.run_path(str(SCRIPT))
V100, T4, H100 = (7, 0), (7, 5), (9, 0)

DRIVER_580_WITH_A_V100 = """
int cuInit(int flags) { return 0; }
int cuDriverGetVersion(int* out) { return *out = 13000, 0; }
int cuDeviceGetCount(int* out) { return *out = 2, 0; }
int cuDeviceGetAttribute(int* out, int attribute, int device) {
    return *out = attribute != 75 ? 0 : device == 1 ? 7 : 9, 0;
}
"""


def versions(requirements):
    return {each.name: each.specifier for each in map(Requirement, requirements)}


def test_a_plain_install_brings_no_cuda_library_that_a_program_could_load():
    names = versions(PROJECT["dependencies"])
    assert [name for name in names if name.startswith(("nvidia", "cupy"))] == ["nvidia-ml-py"]


def test_each_extra_brings_one_nvrtc_of_its_own_cuda():
    of_12, of_13 = (versions(PROJECT["optional-dependencies"][f"cuda{n}"]) for n in (12, 13))
    assert [name for name in of_12 if "nvrtc" in name] == ["nvidia-cuda-nvrtc-cu12"]
    assert "12.1.105" in of_12["nvidia-cuda-nvrtc-cu12"]  # PyTorch 2.4 pins it
    assert [name for name in of_13 if "nvrtc" in name] == ["nvidia-cuda-nvrtc"]
    assert list(of_13["nvidia-cuda-nvrtc"].filter(["13.0.88", "13.1.80"])) == ["13.0.88"]


@pytest.mark.parametrize(
    ("driver", "cards", "cpu", "release"),
    [
        ((13, 0), [H100], "x86_64", (13, 0)),
        ((13, 0), [T4], "x86_64", (13, 0)),
        ((13, 0), [V100], "x86_64", (12, 9)),
        ((14, 1), [H100], "aarch64", (13, 0)),
        ((12, 2), [H100], "x86_64", (12, 2)),
        ((12, 2), [H100], "aarch64", (12, 3)),
        ((12, 6), [H100], "aarch64", (12, 6)),
    ],
)
def test_the_release_suits_the_driver_the_cards_and_the_processor(driver, cards, cpu, release):
    assert CHOOSER["release"](driver, cards, cpu) == release


def test_the_other_cudas_packages_are_removed():
    of_12 = ["cupy-cuda12x", "nvidia-cublas-cu12", "nvidia-cuda-nvrtc-cu12"]
    of_13 = ["cupy-cuda13x", "nvidia-cuda-nvrtc", "nvidia-nccl-cu13"]
    installed = [*of_12, *of_13, "nvidia-ml-py", "numpy"]
    assert CHOOSER["conflicts"](12, installed) == of_13
    assert CHOOSER["conflicts"](13, installed) == of_12


@pytest.mark.skipif(not (shutil.which("cc") and shutil.which("make")), reason="needs cc and make")
def test_make_run_takes_cuda_12_if_one_card_is_too_old_for_13(project):
    source = project.write("driver.c", DRIVER_580_WITH_A_V100)
    subprocess.run(
        ["cc", "-shared", "-fPIC", source, "-o", project.path / "libcuda.so.1"], check=True
    )
    project.env["LD_LIBRARY_PATH"] = str(project.path)
    assert ">=12,<12.10 nvidia-nccl-cu12" in project.python(SCRIPT, "--requirements").stdout
    command = ["make", "--dry-run", "--always-make", "run"]
    plan = subprocess.run(command, cwd=ROOT, env=project.env, capture_output=True, text=True)
    assert "'.[cuda12]'" in plan.stdout
