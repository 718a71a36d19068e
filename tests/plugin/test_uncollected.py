"""A case that did not run has a row, or an error names it."""

import json

import pytest

BODY = "@case(gpus=[0])\ndef {}(rank): pass\n"
CASE = "from gpurepro import case\n" + BODY
GOOD = CASE.format("test_good")
METHOD = "    @case(gpus=[0])\n    def test_it(self, rank): pass\n"
SKIP = "import pytest\npytest.importorskip('absent_library')\n"
KIT = """
from gpurepro import case
host = case(gpus=[0])

def make(size):
    @host
    def body(rank): pass
    return body
"""
WAYS = {
    "command": lambda project, *more: project.run(*more),
    "pytest": lambda project, *more: project.pytest(*more),
    "importlib": lambda project, *more: project.pytest("--import-mode=importlib", *more),
    "xdist": lambda project, *more: project.pytest("-pxdist", "-n2", *more),
}
OVERLOOKED = {
    "dist/test_a.py": (CASE.format("test_it"), "a folder named dist"),
    "deep/build/more/test_b.py": (CASE.format("test_it"), "a folder named build"),
    "overrun.py": (CASE.format("test_it"), "only files named test_*.py"),
    "passed_on.py": ("from kit import host\n@host\ndef test_it(rank): pass", "only files named"),
    "relayed.py": ("from relay import host\n@host\ndef it(rank): pass", "only files named"),
    "made.py": ("import kit\ntest_it = kit.make(1)", "only files named"),
    "test_alias.py": ("import gpurepro as gr\n@gr.case\ndef it(rank): pass", "name it test_it"),
    "test_kit.py": ("from kit import host\n@host\ndef it(rank): pass", "name it test_it"),
    "test_factory.py": ("from kit import make\nsmall = make(1)", "what line 2 makes"),
    "test_loop.py": ("from kit import make\nfor n in (1, 2): test_it = make(n)", "of its own"),
    "test_nested.py": (
        "from kit import case\nclass Outer:\n  class TestInner:\n" + METHOD,
        "must be named Test*",
    ),
    "test_twice.py": (
        "from kit import case\ndef body(rank): pass\n"
        "test_a = case(gpus=[0])(body)\ntest_b = case(gpus=[1])(body)",
        "applied to it twice",
    ),
    "test_swallowed.py": (GOOD + "import absent_library\n", "No module named 'absent_library'"),
}
TURNED_OFF = {
    "test_skips.py": (SKIP + CASE.format("test_it"), "test_it", "absent_library"),
    "test_late.py": (CASE.format("test_it") + SKIP, "test_it", "absent_library"),
    "test_made.py": (SKIP + "from kit import make\ntest_it = make(1)", "test_it", "absent_library"),
    "folder/test_c.py": (CASE.format("test_it"), "test_it", "absent_library"),
    "package/test_d.py": (CASE.format("test_it"), "test_it", "absent_library"),
    "test_hidden.py": (CASE.format("test_it"), "test_it", "collect_ignore"),
    "test_off.py": (CASE.format("test_it") + "__test__ = False", "test_it", "__test__ is False"),
    "test_class.py": (
        "from kit import case\nclass TestIt:\n    __test__ = False\n" + METHOD,
        "TestIt::test_it",
        "__test__ is False",
    ),
    "test_if.py": (
        "from kit import case\nif False:\n    @case\n    def test_it(rank): pass",
        "test_it",
        "did not reach",
    ),
    "test_dropped.py": (CASE.format("test_it"), "test_it[plain-g00-t01-p01]", "hook dropped it"),
}


def write(project, files):
    project.write("pytest.ini", "[pytest]\npythonpath = . cases")
    project.write("kit.py", KIT)
    project.write("relay.py", "from kit import host")
    project.write("cases/test_good.py", GOOD)
    for name, text in files.items():
        project.write(f"cases/{name}", text)


def verdicts(project, out="out"):
    table = project.table(out)
    return dict(zip(table.id.str.removeprefix("cases/"), table.verdict, strict=True))


@pytest.mark.parametrize("way", WAYS)
def test_a_case_that_pytest_overlooks_is_an_error(project, way):
    write(project, {name: text for name, (text, _) in OVERLOOKED.items()})
    done = WAYS[way](project)
    assert done.returncode in (1, 2)
    for name, (_, message) in OVERLOOKED.items():
        heading = f"\ncases/{name}" if way == "command" else f"ERROR collecting cases/{name}"
        assert heading in done.stdout
        assert message in done.stdout.partition(heading)[2].partition("ERROR collecting")[0]


@pytest.mark.parametrize("name", ["tests/overrun.py", "tests/dist/test_it.py"])
def test_it_is_an_error_even_as_the_only_case_among_ordinary_tests(project, name):
    project.write("tests/test_plain.py", "def test_plain(): pass")
    project.write(name, GOOD)
    done = project.pytest(out=None)
    assert done.returncode == 2 and f"ERROR collecting {name}" in done.stdout


@pytest.mark.parametrize("imports", ["from gpurepro import case", "from kit import case"])
def test_a_case_below_an_absent_cupy_runs_in_importlib_mode(project, imports):
    body = "@case()\ndef test_sum(rank): assert cupy.ones(3).sum() == 4"
    write(project, {"test_sum.py": f"import cupy\n{imports}\n{body}"})
    assert WAYS["importlib"](project, "--gpurepro-device=emulated").returncode == 1
    assert project.cell("test_sum").outcome == "wrong_result"


@pytest.mark.parametrize("way", WAYS)
def test_a_case_that_the_project_turns_off_has_a_skipped_row(project, way):
    write(project, {name: text for name, (text, *_) in TURNED_OFF.items()})
    project.write("cases/folder/conftest.py", SKIP)
    project.write("cases/package/__init__.py", SKIP)
    project.write("cases/test_no_case.py", SKIP + "import gpurepro\ndef test_plain(): pass")
    project.write(
        "cases/conftest.py",
        """
        collect_ignore = ["test_hidden.py"]
        def pytest_collection_modifyitems(items):
            items[:] = [item for item in items if "dropped" not in item.nodeid]
        """,
    )
    assert WAYS[way](project).returncode == 0
    rows = {f"{file}::{name}": "skipped" for file, (_, name, _) in TURNED_OFF.items()}
    assert verdicts(project) == rows | {"test_good.py::test_good[plain-g00-t01-p01]": "pass"}
    for file, (*_, reason) in TURNED_OFF.items():
        assert reason in project.cell(file).reason


@pytest.mark.parametrize(("way", "status"), [("command", 3), ("pytest", 5), ("xdist", 5)])
def test_the_only_module_skips_and_every_report_says_why(project, way, status):
    project.write("cases/test_it.py", SKIP + GOOD)
    done = WAYS[way](project)
    assert done.returncode == status and "skipped: could not import" in done.stdout
    for name in ("cells.csv", "matrix.md", "junit.xml", "report.html"):
        assert "absent_library" in (project.path / "out" / name).read_text().replace("\\_", "_")


def test_the_conftest_of_the_cases_folder_may_skip(project):
    write(project, {"conftest.py": SKIP})
    assert project.run().returncode == 3
    assert verdicts(project) == {"test_good.py::test_good": "skipped"}


@pytest.mark.slow
def test_a_skipped_module_is_lost_coverage_unless_it_was_left_out(project):
    write(project, {"test_needs.py": SKIP + CASE.format("test_needy")})
    project.write("elsewhere/absent_library.py", "")
    path = f"{project.env['PYTHONPATH']}:elsewhere"
    assert project.run(out="old", env={"PYTHONPATH": path}).returncode == 0
    for keyword, lost in [("test", True), ("t01 and not good or good", True), ("good", False)]:
        out = f"new{len(keyword)}{lost}"
        done = project.run("--baseline", "old", "-k", keyword, out=out)
        assert (done.returncode, "lost coverage" in done.stdout.lower()) == (int(lost), lost)
        assert ("test_needs.py::test_needy" in verdicts(project, out)) == lost
        assert ("now skipped: could not import" in done.stdout) == lost


@pytest.mark.slow
def test_skipped_rows_are_sharded_merged_resumed_and_listed(project):
    needs = SKIP + CASE.format("test_one") + BODY.format("test_two")
    write(project, {"test_needs.py": needs, "test_more.py": CASE.format("test_more")})
    for shard in "12":
        assert project.run("--shard", f"{shard}/2", out=shard).returncode == 0
        assert sorted(verdicts(project, shard).values()) == ["pass", "skipped"]
    assert project.run("--shard", "1/2", "--resume", out="1").returncode == 0
    assert project.gpurepro("merge", "1", "2", "--out", "out").returncode == 0
    assert sorted(verdicts(project).values()) == ["pass", "pass", "skipped", "skipped"]
    listed = json.loads(project.gpurepro("list", "--json").stdout)
    assert [case["case"] for case in listed if "skipped" in case] == ["one", "two"]


def test_helpers_copies_and_what_was_left_out_are_no_alarm(project):
    files = {
        "notes.py": "'''Run by gpurepro, under @case.'''\ndef reproduce(rank): pass",
        "typed.py": "from gpurepro import Rank\ndef reproduce(rank: Rank): pass",
        "factories.py": KIT,
        "shared.py": CASE.format("test_shared") + "class Base:\n" + METHOD,
        "test_shares.py": "from shared import *\nclass TestHeir(Base): pass",
        "slow_base.py": "from kit import case\nclass Base:\n" + METHOD,
        "test_slow.py": "from slow_base import Base\nclass TestSlow(Base): pass",
        "test_made.py": "from factories import make\ntest_small = make(1)",
        "dist/test_left_out.py": GOOD,
    }
    write(project, files)
    project.write("build/lib/cases/test_old.py", GOOD)
    project.write("dist/unpacked/cases/test_good.py", GOOD)
    project.write("venv/pyvenv.cfg", "")
    project.write("venv/test_installed.py", GOOD)
    done = project.pytest("--ignore=cases/dist", "--ignore-glob=*/test_slow.py")
    assert done.returncode == 0, done.stdout
    assert list(verdicts(project).values()) == ["pass"] * 4
    chosen = ["cases/test_good.py", "cases/test_shares.py::TestHeir"]
    assert project.run(*chosen, out="chosen").returncode == 0
    assert list(verdicts(project, "chosen").values()) == ["pass"] * 2


def test_a_project_whose_skipped_modules_have_no_case_gets_no_run(project):
    project.write("test_skips.py", SKIP + "def test_it(rank): pass")
    project.write("test_plain.py", "def test_it(): pass")
    done = project.pytest("-q", out=None)
    assert done.returncode == 0 and "gpurepro" not in done.stdout
    assert not (project.path / "reports").exists()
