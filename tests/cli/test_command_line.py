"""Pipes that close, lists with spaces, huge values, and the command that reruns a cell."""

import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest

from gpurepro._model.problems import BadInput
from gpurepro._settings import read_settings

GREEN = "@case(gpus=[0])\ndef test_green(rank): pass"


@pytest.mark.parametrize(
    ("command", "written"),
    [
        ("run --out out", "out/report.html"),
        ("sweep --out out --gpus 0 -- true", "out/report.html"),
        ("triage --out out --gpus 0 -- false", "out/triage.md"),
        ("list", None),
        ("--help", None),
    ],
)
def test_a_closed_pipe_is_status_3_and_loses_no_work(command, written, project):
    project.cases(GREEN)
    reader, writer = os.pipe()
    os.close(reader)
    errors = writer if "triage" in command else subprocess.PIPE
    done = project.gpurepro(*command.split(), stdout=writer, stderr=errors)
    os.close(writer)
    assert (done.returncode, done.stderr or "") == (3, "")
    if written:
        assert (project.path / written).exists() and project.table().trials.all()


def test_a_reader_that_leaves_during_a_run(project):
    project.cases("""
        import os, time
        @case(gpus=[0])
        def test_waits(rank):
            while not os.path.exists("gone"):
                time.sleep(0.02)
    """)
    with project.start("-m", "gpurepro", "run", "--out=out") as process:
        assert all(process.stdout.readline() for _ in range(3))
        process.stdout.close()
        project.write("gone", "")
    assert process.returncode == 3 and "pass" in (project.path / "out/cells.csv").read_text()


def test_a_full_disk_under_the_output_is_named(project):
    with open("/dev/full", "w") as full:
        done = project.gpurepro("--help", stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 3 and "No space left" in done.stderr


def test_spaces_in_lists(project):
    given = {"preload": "json, csv ", "gpus": " 0, 1", "threads": "1 , 2 + 3", "processes": "1, 2"}
    settings = read_settings(given, Path(), None)
    assert (settings.preload, settings.gpus) == (("json", "csv"), (0, 1))
    assert (settings.threads, settings.processes) == ((1, (2, 3)), (1, 2))
    with pytest.raises(BadInput, match="with commas between them"):
        read_settings({"preload": "json csv"}, Path(), None)
    options = ["--out=out", "--gpus=0", "--env", r"A=1,unset,b\, c", "--ignore", "600, 700"]
    assert (
        project.gpurepro("sweep", *options, "--", "echo", "cudaErrorIllegalAddress").returncode == 0
    )
    assert [json.loads(env)["A"] for env in project.table().env] == ["1", None, "b, c"]


def test_a_huge_parameter_is_cut_and_digested(project):
    project.cases("""
        @case(gpus=[0], params={"text": ["x" * 10_000_000 + end for end in "ab"]})
        def test_big(rank):
            assert len(rank.cell.params["text"]) == 10_000_001
    """)
    assert project.run().returncode == 0
    one, other = (json.loads(params)["text"] for params in project.table().params)
    assert one != other and "10,000,001 characters" in one and len(one) < 200
    assert sum(path.stat().st_size for path in (project.path / "out").iterdir()) < 500_000


@pytest.mark.slow
def test_a_rerun_repeats_the_conditions(project):
    project.cases("""
        import sys
        @case(gpus=[0])
        def test_preloaded(rank):
            assert "wave" in sys.modules and "colorsys" in sys.modules
    """)
    table = "[tool.gpurepro]\ntimeout = 77\nshard = '2/2'\nrequire-gpus = 9\ndevice = 'cuda'"
    project.write("pyproject.toml", table)
    flags = "--preload wave,colorsys --startup-timeout 300 --jobs 1 --trials 2"
    undone = "--shard 1/1 --require-gpus 0 --device auto"
    assert project.run(*flags.split(), *undone.split()).returncode == 0
    words = shlex.split(project.cell("preloaded").rerun)
    assert project.gpurepro(*words[1:], "--out=again").returncode == 0
    first, again = (
        json.loads((project.path / n / "run.json").read_text()) for n in ("out", "again")
    )
    assert first["settings"] == again["settings"] and "--timeout" in words


@pytest.mark.slow
def test_a_rerun_keeps_the_pytest_options_that_reach_the_body(project):
    project.cases("import warnings\n@case(gpus=[0])\ndef test_warns(rank): warnings.warn('old')")
    assert project.pytest("cases", "-W", "error::UserWarning").returncode == 1
    variable, _, *words = shlex.split(project.cell("warns").rerun)
    assert project.gpurepro(*words, env=dict([variable.split("=", 1)])).returncode == 1


def test_a_sweeps_rerun_repeats_its_conditions(machine):
    options = "--gpus 1 --trials 2 --timeout 50.0 --jobs 2 --require-gpus 1"
    assert (
        machine.gpurepro("sweep", "--out=out", *options.split(), "--", "true", "").returncode == 0
    )
    assert machine.cell("true").rerun == f"gpurepro sweep {options} -- true ''"


def test_a_long_matrix_is_cut_in_the_middle_and_needs_no_pandas(project):
    project.cases("""
        @case(params={"n": range(103)}, requires=["absent_package"])
        def test_it(rank): pass

        @case(gpus=[0])
        def test_that_runs(rank): pass
    """)
    done = project.run(env=project.hiding("pandas"))
    lines = [line.split() for line in done.stdout.splitlines()]
    shown = [int(words[2]) for words in lines if words[:2] == ["1", "1"]]
    assert shown == [*range(50), *range(53, 103)], done.stdout
    assert "... and 3 more" in done.stdout and done.returncode == 0
