"""The jobs that `init` writes: their linters, and their commands on the mock driver."""

import json
import shutil
import subprocess
import sys

import pytest
import yaml

import gpurepro
from gpurepro._tools.init import installing

FILES = {
    "github": ".github/workflows/gpurepro-nightly.yml",
    "gitlab": ".gitlab-ci.yml",
    "slurm": "gpurepro-nightly.sh",
}
TESTS = "def test_a(): pass\ndef test_b(): pass\n"
AWKWARD = "my 'tests' $HOME"


def written(project, system):
    done = project.gpurepro("init", system)
    assert done.returncode == 0, done.stdout
    return (project.path / FILES[system]).read_text()


def shell_of(system, text):
    """Each of the job's scripts. The last runs the tests."""
    if system == "slurm":
        return [text]
    job = yaml.safe_load(text)
    if system == "gitlab":
        return job["gpurepro-nightly"]["script"]
    return [step["run"] for step in job["jobs"]["nightly"]["steps"] if "run" in step]


def bash(project, script, **env):
    env = project.env | {"PYTEST_PLUGINS": "pytest_timeout,gpurepro"} | env
    command = ["bash", "-eo", "pipefail", "-c", script]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.run(command, cwd=project.path, env=env, timeout=240, **output)


@pytest.fixture
def suite(machine):
    machine.write("pytest.ini", f'[pytest]\ntestpaths = "{AWKWARD}"\n')
    machine.write(f"{AWKWARD}/test_plain.py", TESTS)
    machine.cases("@case(gpus=[0])\ndef test_case(rank): pass")
    return machine


@pytest.mark.skipif(
    not (shutil.which("actionlint") and shutil.which("shellcheck")),
    reason="needs actionlint and shellcheck",
)
@pytest.mark.parametrize("packaging", ["requirements.txt", "environment.yml"])
def test_the_jobs_pass_their_linters(suite, packaging):
    suite.write(packaging, "")
    jobs = {system: written(suite, system) for system in FILES}
    suite.write("gitlab.sh", "#!/bin/bash\n" + "\n".join(shell_of("gitlab", jobs["gitlab"])))
    schema = f"{sys.executable} -m check_jsonschema --builtin-schema vendor.gitlab-ci"
    linters = f"actionlint {FILES['github']}; {schema} .gitlab-ci.yml; shellcheck *.sh"
    done = bash(suite, linters, SHELLCHECK_OPTS="-e SC2016")  # the folder's $ is meant literally
    assert done.returncode == 0, done.stdout
    assert (packaging in jobs["github"], packaging in jobs["gitlab"]) == (True, True)


@pytest.mark.slow
def test_each_slurm_night_is_compared_with_the_last_green_one(suite):
    script, nightly = written(suite, "slurm"), suite.path / "reports/nightly"
    first = bash(suite, script)
    assert (first.returncode, "no baseline" in first.stdout) == (0, True), first.stdout
    green = (nightly / "last-green").resolve()
    assert sorted(gpurepro.load(green).case) == ["a", "b", "case"]

    suite.write(f"{AWKWARD}/test_plain.py", "def test_a(): pass")
    second = bash(suite, script)
    changes = json.loads((nightly / "latest/changes.json").read_text())["changes"]
    assert (second.returncode, [each["kind"] for each in changes]) == (1, ["lost_coverage"])
    assert (nightly / "last-green").resolve() == green
    assert (nightly / "latest/report.html").exists()

    assert bash(suite, script, NIGHTLY_ACCEPT="true").returncode == 0
    assert (nightly / "last-green").resolve() == (nightly / "latest").resolve()
    shutil.rmtree(nightly / "runs")
    assert bash(suite, script).returncode, "a baseline that was deleted must not be passed over"


@pytest.mark.parametrize("env", [{"MOCK_GPUS": "0"}, {"PYTEST_ADDOPTS": "--collect-only"}])
def test_a_night_on_which_no_test_ran_is_not_green(suite, env):
    assert bash(suite, written(suite, "slurm"), **env).returncode
    assert not (suite.path / "reports/nightly/last-green").exists()


@pytest.mark.slow
def test_gitlab_warns_of_a_night_with_no_baseline_and_keeps_only_a_green_one(suite):
    work = suite.path / ".gpurepro"
    work.mkdir()
    (work / "env").symlink_to(sys.prefix)
    script = (
        f"work={work}; rm -rf $work/tonight\n{shell_of('gitlab', written(suite, 'gitlab'))[-1]}"
    )
    assert [bash(suite, script).returncode for _ in range(2)] == [99, 0]
    suite.write(f"{AWKWARD}/test_plain.py", f"{TESTS}def test_c(): import os; os.abort()")
    assert bash(suite, script).returncode == 1
    assert (len(suite.table(work / "last-green")), len(suite.table(work / "tonight"))) == (3, 4)


@pytest.mark.slow
def test_github_runs_a_project_in_a_subfolder_and_fails_with_its_tests(machine):
    top = machine.path
    (top / ".git").mkdir()
    (top / "temp").mkdir()
    (top / "temp/env").symlink_to(sys.prefix)
    machine.write("lib/test_plain.py", "def test_a(): assert False")
    machine.write("test_other_project.py", "def test_b(): pass")
    machine.path = top / "lib"
    assert machine.gpurepro("init", "github").returncode == 0
    machine.path = top
    script = shell_of("github", (top / FILES["github"]).read_text())[-1]
    assert bash(machine, script, RUNNER_TEMP=str(top / "temp")).returncode == 1
    assert list(machine.table("temp/tonight").verdict) == ["fail"]


@pytest.mark.parametrize("system", FILES)
def test_nothing_is_overwritten(project, system):
    mine = project.write(FILES[system], written(project, system) + "# mine\n")
    again = project.gpurepro("init", system)
    assert (again.returncode, "already exists" in again.stdout) == (2, True)
    assert mine.read_text().endswith("# mine\n")


def test_a_pipeline_of_the_users_own_is_told_to_include_the_job(project):
    mine = project.write(".gitlab-ci.yml", "build: {script: make}\n")
    assert "- local: .gitlab/gpurepro-nightly.yml" in project.gpurepro("init", "gitlab").stdout
    assert mine.read_text() == "build: {script: make}\n"
    assert (project.path / ".gitlab/gpurepro-nightly.yml").exists()


@pytest.mark.parametrize("setting", ["", "timeout = 30", "addopts = --timeout 30"])
def test_a_stuck_test_gets_a_limit_unless_the_project_has_its_own(project, setting):
    project.write("tox.ini", f"[pytest]\n{setting}\n")
    assert ("--timeout=600" in written(project, "slurm")) == (not setting)


def test_a_name_that_the_service_would_expand_is_refused(project):
    project.write("pytest.ini", "[pytest]\ntestpaths = t*\n")
    project.write("t${{secrets.KEY}}/test_a.py", "")
    project.cases("")
    done = project.gpurepro("init", "github")
    assert (done.returncode, "a job cannot hold" in done.stdout) == (2, True)
    assert not (project.path / ".github").exists()


@pytest.mark.parametrize(
    ("files", "arguments"),
    [
        ({}, ""),
        ({"setup.py": "", "requirements-dev.txt": ""}, "-r requirements-dev.txt -e ."),
        ({"pyproject.toml": "[project.optional-dependencies]\ndev=[]\ntest=[]"}, "-e .[test]"),
        ({"pyproject.toml": "\ufeff[dependency-groups]\r\ndev=[]"}, "--group dev"),
    ],
)
def test_the_project_is_installed_as_it_declares(project, files, arguments):
    for name, text in files.items():
        project.write(name, text)
    assert installing.plan_for(project.path).pip_arguments == arguments.split()


@pytest.mark.parametrize(
    ("url", "source"),
    [
        ("https://me:secret@example.org/g.git", "git+https://example.org/g.git@abc"),
        ("ssh://git@example.org/g.git", "git+ssh://git@example.org/g.git@abc"),
    ],
)
def test_gpurepro_comes_from_where_this_copy_did_without_its_password(project, url, source):
    origin = {"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    project.write("gpurepro-1.dist-info/direct_url.json", json.dumps(origin))
    assert f"gpurepro_source={source}\n" in written(project, "gitlab")
