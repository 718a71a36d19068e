"""A new instrument is one file and one row in the table of options, and then works everywhere."""

import json
import shlex
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

import gpurepro

ROW = '    stamp: str | None = instrument("WORD", "Stamp each trial.", checks.text)\n'
FILE = """
from dataclasses import replace

from gpurepro._execution.instrument import Hook, Instrument
from gpurepro._model.observed import Fault


class Stamp(Instrument):
    def unavailable(self, machine):
        return "there is no ink" if self.value == "dry" else None

    def prepare(self, process, trial):
        variables = {**process.variables, "STAMP": f"{self.value} {trial.seed}"}
        mark = trial.folder / "mark.txt"
        hook = Hook(f"import os; open({str(mark)!r}, 'w').write(os.environ['STAMP'])")
        return replace(process, variables=variables, hooks=(*process.hooks, hook))

    def collect(self, result, trial):
        if self.value == "red" and (trial.folder / "mark.txt").exists():
            return replace(result, fault=Fault("wrong_result", "stamped in red"))
        if self.value == "smudged":
            return trial.again(Stamp("red"), True)
        return result
"""


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """A copy of the package with the new instrument."""
    home = tmp_path_factory.mktemp("extended")
    package = home / "gpurepro"
    ignored = shutil.ignore_patterns("*.libs", "__pycache__")
    shutil.copytree(Path(gpurepro.__file__).parent, package, ignore=ignored)
    (package / "_instruments/stamp.py").write_text(FILE)
    table = package / "_model/options.py"
    table.write_text(table.read_text().replace("# fmt: on\n", f"{ROW}# fmt: on\n"))
    return home


@pytest.fixture
def project(project, extended):
    project.env["PYTHONPATH"] = str(extended)
    project.cases("@case(gpus=[0], reusable=True)\ndef test_it(rank): pass")
    return project


def marks(project, out="out"):
    names = [name for trial in project.trials(out=out) for name in trial["artifacts"]]
    return sorted((project.path / out / name).read_text() for name in names)


@pytest.mark.slow
@pytest.mark.parametrize("command", [["run"], ["sweep", "--gpus=0"]])
def test_it_works_in_a_run_and_in_its_rerun(project, command):
    program = ["--", sys.executable, "-c", "pass"] * (command[0] == "sweep")
    done = project.gpurepro(*command, "--out=out", "--stamp", "dark blue", "--trials=2", *program)
    assert done.returncode == 0, done.stdout
    assert marks(project) == ["dark blue 0", "dark blue 1"]
    _, name, *arguments = shlex.split(project.cell("").rerun)
    assert project.gpurepro(name, "--out=again", *arguments).returncode == 0
    assert marks(project, "again") == marks(project)


def test_it_can_repeat_a_trial_under_another_setting(project):
    project.cases("import os\n@case(gpus=[0])\ndef test_it(rank): print(os.environ['STAMP'])")
    assert project.run("--stamp=smudged").returncode == 1
    (trial,) = project.trials()
    assert trial["fault"]["message"] == "stamped in red"
    assert (project.path / "out" / trial["logs"][0]).read_text() == "red 0\n"


@pytest.mark.slow
def test_it_is_an_option_of_pytest_and_a_setting(project):
    assert project.pytest("--gpurepro-stamp=red").returncode == 1
    project.write("pyproject.toml", "[tool.gpurepro]\nstamp = 'dry'")
    assert project.run(out="set").returncode == 3
    assert project.cell("", "set").reason == "there is no ink"


@pytest.mark.parametrize("program", [[], ["--gpus=0", "--", sys.executable, "-c", "pass"]])
def test_triage_chases_the_fault_that_it_finds(project, program):
    done = project.gpurepro("triage", "--out=out", "--stamp=red", *program)
    assert done.returncode == 0, done.stdout
    summary = json.loads((project.path / "out/triage.json").read_text())
    assert "stamped in red" in summary["fault"]["description"]
    assert "--stamp red" in summary["rerun"]


@pytest.mark.slow
def test_it_works_on_dask_and_its_artifacts_survive_a_merge(project, tmp_path_factory, wait_until):
    from dask_cluster import Cluster

    with closing(Cluster(tmp_path_factory.mktemp("dask"), project.env, wait_until)) as cluster:
        cluster.have("a")
        done = project.run("--scheduler", cluster.address, "--stamp=blue", "--trials=2", "--seed=7")
    assert done.returncode == 0, done.stdout
    assert project.gpurepro("merge", "out", "--out=merged").returncode == 0
    assert marks(project) == marks(project, "merged") == ["blue 7", "blue 8"]
