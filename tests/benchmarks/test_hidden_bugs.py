"""The whole command, on the mock driver and with programs that the mock can run."""

import json
import runpy
import shutil
import textwrap

import pytest
from hidden.programs import ROOT

MOCK_GPU = ROOT / "tests" / "instruments" / "native" / "mock_gpu.py"
PROGRAMS = {
    "races/missing_wait.py": """
        a, b, producer, consumer = gpu.alloc(4), gpu.alloc(4), gpu.stream(), gpu.stream()
        gpu.launch("fill", a, 1, 7, stream=producer)  # race
        if fixed:
            gpu.wait(consumer, on=producer)
        gpu.launch("copy", b, a, 1, stream=consumer)  # race
        assert gpu.read(b) == [7]
    """,
    "memory/mistyped.py": """
        gpu.lunch("nothing")
    """,
    "memory/overrun.py": """
        gpu.launch("fill", gpu.alloc(64), 16 if fixed else 17, 7)
        gpu.sync()
    """,
}


@pytest.fixture(scope="module")
def benchmark(shared_project):
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    project, path = shared_project, shared_project.path
    left_out = shutil.ignore_patterns("races", "memory", "__pycache__")
    shutil.copytree(ROOT / "benchmarks", path / "benchmarks", ignore=left_out)
    (path / "repro").symlink_to(ROOT / "repro")
    project.write("site-packages/mock_gpu.py", MOCK_GPU.read_text())  # so triage looks past it
    for name, body in PROGRAMS.items():
        start = "from mock_gpu import Gpu\n\ndef run(fixed):\n    gpu = Gpu()"
        project.write(
            f"benchmarks/hidden/{name}", start + textwrap.indent(textwrap.dedent(body), "    ")
        )
    project.env = {k: v for k, v in project.env.items() if not k.startswith("CUDA_")}
    project.env |= runpy.run_path(str(MOCK_GPU))["build_mock"](path)
    project.env["PYTHONPATH"] += f":{path / 'site-packages'}"
    project.env["XDG_CACHE_HOME"] = str(path / "cache")
    return lambda *arguments: project.python("benchmarks/hidden_bugs.py", "--jobs", 2, *arguments)


@pytest.fixture(scope="module")
def first_call(benchmark):
    return benchmark("--out", "out", "--programs", "missing_wait", "mistyped", "overrun")


def row(call, name):
    (line,) = (line for line in call.stdout.splitlines() if line.startswith(f"| {name} |"))
    return line.strip("| ").split(" | ")


@pytest.mark.slow
def test_it_finds_the_bugs_and_carries_on_past_a_broken_program(first_call, shared_project):
    _, _, alone, shaken, fixed, result, _, triage = row(first_call, "missing_wait")
    assert (alone, shaken, fixed, result) == ("0 of 8", "1 of 1", "0 of 8", "found")
    assert triage.startswith("named missing_wait.py:6,")
    assert row(first_call, "overrun")[2:] == ["0 of 3", "1 of 2", "0 of 2", "found"]
    assert row(first_call, "mistyped")[5] == "broken"
    assert "AttributeError" in row(first_call, "mistyped/alone")[1]
    saved = json.loads((shared_project.path / "out" / "results.json").read_text())
    assert "held" not in {each["status"] for each in saved["targets"]}
    assert first_call.returncode == 1  # its twin fails too


@pytest.mark.slow
def test_a_later_call_keeps_what_was_measured(first_call, benchmark):
    later = benchmark("--out", "out", "--programs", "missing_wait")
    assert row(later, "missing_wait") == row(first_call, "missing_wait")
    assert "missing_wait/" not in later.stdout
    assert benchmark("--out", "out", "--scripts").returncode == 2


def test_a_measurement_that_the_deadline_cuts_short_is_not_kept(benchmark):
    call = benchmark("--out", "late", "--programs", "overrun", "--minutes", 0.001)
    assert row(call, "overrun")[-1] == "not measured"
    assert "Out of time, with 3 measurements left" in call.stdout
    assert call.returncode == 3
