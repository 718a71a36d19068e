"""The pages' examples, run as a reader would run them."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
README = (ROOT / "README.md").read_text()
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(<!-- from a GPU -->\n)?```(\w*)\n(.*?)^```$", re.M | re.S)
FILE_NAME = re.compile(r"# (\S+\.\w+)\n")


@pytest.fixture
def reader(project):
    """An empty folder, on a machine with gpurepro installed and no GPU."""
    project.env = {k: v for k, v in project.env.items() if not k.startswith("PYTEST")}
    project.env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{project.env['PATH']}"
    project.env["CUDA_VISIBLE_DEVICES"] = ""
    return project


@pytest.fixture(scope="module")
def mock_gpu(tmp_path_factory):
    """The variables of a machine with one mock GPU."""
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    folder = tmp_path_factory.mktemp("mock")
    installed = folder / "site-packages"  # so that triage names no line of it
    installed.mkdir()
    driver = str(HERE.parent / "instruments/native/mock_gpu.py")
    shutil.copy(driver, installed)
    shutil.copy(HERE / "cupy_on_the_mock.py", installed / "cupy.py")
    (installed / "cupyx.py").touch()
    return runpy.run_path(driver)["build_mock"](folder) | {
        "CUDA_VISIBLE_DEVICES": "0",
        "PYTHONPATH": f"{ROOT / 'harness'}{os.pathsep}{installed}",
        "XDG_CACHE_HOME": str(folder / "cache"),
    }


def shell(reader, command, env=None):
    return subprocess.run(
        ["bash", "-c", command],
        cwd=reader.path,
        env=reader.env | (env or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=240,
    )


def check_transcript(reader, transcript, env=None):
    """Each line that is shown must be printed, in that order."""
    status = 0
    for step in re.split(r"^\$ ", transcript, flags=re.M)[1:]:
        command, *shown = step.splitlines()
        done = shell(reader, f"(exit {status}); {command}", env)
        status, printed = done.returncode, iter(done.stdout.splitlines())
        assert status in (0, 1), f"$ {command}\n{done.stdout}"
        for line in shown:
            if line not in ("", "[...]"):
                assert line in printed, f"$ {command}\n{done.stdout}"


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in page.read_text()], ids=lambda page: page.name
)
def test_its_commands_print_what_it_shows(reader, request, page):
    for from_a_gpu, language, text in BLOCK.findall(page.read_text()):
        if from_a_gpu:  # the mock driver has other kernels, but must blame the same lines
            blame = "".join(re.findall(r"^(?:\$ | +\S+\.py:\d+: ).*\n", text, re.M))
            assert ".py:" in blame
            check_transcript(reader, blame, request.getfixturevalue("mock_gpu"))
        elif language == "console":
            check_transcript(reader, text)
        elif name := FILE_NAME.match(text):
            reader.write(name[1], text)


def test_the_readmes_make_targets_exist():
    targets = re.findall(r"^make (\S+)", README, re.M)
    assert targets == ["run", "test"]
    subprocess.run(["make", "--dry-run", *targets], cwd=ROOT, check=True, capture_output=True)


def commit_last_of_21(reader, name, message):
    """In the 20 commits before it, the file is empty."""
    reader.env["XDG_CACHE_HOME"] = str(reader.path / ".cache")
    made = shell(
        reader,
        f"""set -e
        git init -q; git config user.name test; git config user.email test@example.org
        mv {name} later; touch {name}; git add {name}
        for n in {{1..20}}; do git commit -qm $n --allow-empty; done
        mv later {name}; git commit -qam '{message}'
        """,
    )
    assert made.returncode == 0, made.stdout


# The exit status of each, and some of its output, for a program that always fails.
PROBLEMS = {
    "pytest": (1, "1 failed, 1 passed"),
    "gpurepro sweep": (1, "fail: cudaErrorIllegalAddress (700)"),
    "gpurepro triage": (0, "The smallest layout seen to fail"),
    "gpurepro bisect": (0, "Look past the table\nLast good commit"),
    "gpurepro explain": (0, "First cause: cudaErrorIllegalAddress (700)"),
    "gpurepro new": (0, "Wrote cases/"),
}


@pytest.mark.parametrize("command", re.findall(r"^\|[^|]+\| `([^`]+)` \|$", README, re.M))
@pytest.mark.slow
def test_the_readmes_command_for_each_problem(reader, command):
    error = "CUDA error: an illegal memory access was encountered"
    reader.write("job.log", error)
    reader.write("train.py", f"raise RuntimeError({error!r})")
    if "bisect" in command:
        commit_last_of_21(reader, "train.py", "Look past the table")
    reader.write("test_suite.py", "import os\ndef test_a(): os.abort()\ndef test_b(): pass")
    (expected,) = (each for start, each in PROBLEMS.items() if command.startswith(start))
    done = shell(reader, command)
    assert done.returncode == expected[0] and expected[1] in done.stdout, done.stdout
