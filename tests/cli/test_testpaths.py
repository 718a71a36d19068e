"""Where commands look for cases when they are given no path."""

import pytest

SETTINGS = {
    "pyproject.toml": '[tool.pytest.ini_options]\ntestpaths = ["src/*/checks"]\n',
    "setup.cfg": "[tool:pytest]\nrequired_plugins = pytest-timeout\ntestpaths = src/lib/checks\n",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SETTINGS)
def test_commands_follow_testpaths_where_there_is_no_cases_folder(project, name):
    project.env |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "", "PYTEST_PLUGINS": ""}
    project.write(name, SETTINGS[name])
    project.write("src/lib/checks/test_plain.py", "def test_plain(): assert False")
    assert "Wrote src/lib/checks/test_mine.py" in project.gpurepro("new", "mine", "--host").stdout
    assert project.gpurepro("list").stdout.startswith("1 case in src/lib/checks\n")
    assert project.run().returncode == 0
    assert set(project.table().case) == {"mine"}


def test_triage_follows_them_too(project):
    project.write("pytest.ini", "[pytest]\ntestpaths = tests\n")
    project.cases("@case(gpus=[0])\ndef test_mine(rank): assert False", "tests/test_it.py")
    done = project.gpurepro("triage", "-k", "mine")
    assert (done.returncode, "# Triage of mine" in done.stdout) == (0, True)


@pytest.mark.slow
def test_testpaths_with_no_case_leave_the_catalogue_and_a_cases_folder_comes_first(project):
    project.write("pytest.ini", "[pytest]\ntestpaths = tests\n")
    project.write("tests/test_plain.py", "def test_plain(): pass")
    project.write("conftest.py", "open('imported', 'w')")
    assert "in the bundled catalogue" in project.gpurepro("list", "-k", "allocator_race").stdout
    assert not (project.path / "imported").exists()
    (project.path / "cases").mkdir()
    assert "Wrote cases/test_mine.py" in project.gpurepro("new", "mine").stdout


def test_a_cache_folder_may_be_spelled_with_dots(project):
    project.cases("@case(gpus=[0])\ndef test_mine(rank): pass")
    done = project.run(env={"XDG_CACHE_HOME": f"{project.path}/absent/../cache"})
    assert done.returncode == 0, done.stdout
