"""--shard and --baseline, with real runs."""

import json
import shutil
from xml.etree import ElementTree

import pytest

CASES = """
import os

@case(gpus=[0], threads=[1, 2, 3], faulty=WrongResult())
def test_pair(rank, fixed):
    print("from the pair")
    assert fixed

@case(gpus=[0], faulty=WrongResult(), intermittent=True)
def test_quiet(rank, fixed): pass

@case(gpus=[0])
def test_optional(rank):
    if os.environ.get("SKIP"):
        import pytest
        pytest.skip("no library")
"""


def verdicts(project, out):
    table = project.table(out)
    return dict(zip(table.id, table.verdict, strict=True))


@pytest.fixture(scope="module")
def runs(shared_project):
    shared_project.cases(CASES)
    for out, options in {"plain": [], "1": ["--shard", "1/2"], "2": ["--shard", "2/2"]}.items():
        baseline = ["--baseline", "plain"] if options else []
        result = shared_project.run(*options, *baseline, out=out)
        assert result.returncode == 0, result.stdout
    return shared_project


def test_two_shards_merged_equal_one_run(runs, command):
    first, second, plain = (verdicts(runs, out) for out in ("1", "2", "plain"))
    assert (len(first), len(second)) == (5, 4)
    assert all(cell.replace("fixed-", "faulty-") in first for cell in first)
    result = command("merge", runs.path / "2", runs.path / "1", "--out", runs.path / "both")
    assert result.status == 0
    assert verdicts(runs, "both") == plain == first | second
    (log,) = runs.trials("pair[faulty-g00-t01", "both")[0]["logs"]
    assert (runs.path / "both" / log).read_text() == "from the pair\n"


def test_a_missing_shard_is_reported_and_can_be_added_later(runs, command):
    half, whole = runs.path / "half", runs.path / "whole"
    result = command("merge", runs.path / "1", "--out", half)
    assert result.status == 3
    for text in (result.output, *((half / n).read_text() for n in ("matrix.md", "report.html"))):
        assert "Shard 2/2 is missing: 4 cells did not run" in text
    assert ElementTree.parse(half / "junit.xml").find("testsuite").get("errors") == "4"
    assert command("compare", runs.path / "plain", half).status == 1
    assert command("merge", half, runs.path / "2", "--out", whole).status == 0
    assert verdicts(runs, "whole") == verdicts(runs, "plain")


def test_cells_left_out_on_purpose_are_not_lost(runs):
    result = runs.run("cases/test_it.py::test_pair", "-k", "t01", "--baseline", "plain", out="few")
    assert result.returncode == 0, result.stdout
    assert "7 left out on purpose" in result.stdout


def test_lost_coverage_fails_a_run_in_which_no_cell_fails(runs, project):
    project.cases(CASES.replace("[1, 2, 3]", "[1, 2]"))
    summary = project.write("summary.md", "an earlier command\n")
    env = {"SKIP": "1", "GITHUB_STEP_SUMMARY": str(summary)}
    result = project.run("-k", "not quiet", "--baseline", runs.path / "plain", env=env)
    assert result.returncode == 1
    views = [project.path / "out" / name for name in ("matrix.md", "report.html")]
    for text in (result.stdout, *(path.read_text() for path in (summary, *views))):
        assert "Lost coverage (3)" in text and "cases/test_it.py" in text
    assert summary.read_text().startswith("an earlier command\n")
    assert len(ElementTree.parse(project.path / "out" / "junit.xml").findall(".//failure")) == 3


def test_cells_that_a_conftest_drops_are_lost_under_xdist_too(runs, project):
    project.cases(CASES)
    project.write(
        "conftest.py",
        """
        def pytest_collection_modifyitems(config, items):
            config.hook.pytest_deselected(items=items[1:])
            del items[1:]
        """,
    )
    options = ["-p", "xdist", "-n", "2", f"--gpurepro-baseline={runs.path / 'plain'}"]
    assert project.pytest(*options).returncode == 1
    changes = json.loads((project.path / "out" / "changes.json").read_text())["changes"]
    assert [change["kind"] for change in changes] == ["lost_coverage"] * 8


def test_a_baseline_that_cannot_be_read_stops_the_run_before_it_starts(runs, project):
    project.cases(CASES)
    shutil.copytree(runs.path / "plain", project.path / "old")
    project.write("old/run.json", '{"format": 1, "plan": [')
    result = project.run("--baseline", "old")
    assert result.returncode == 2
    assert "--baseline: " in result.stdout and "is damaged" in result.stdout
    assert not (project.path / "out").exists()


def test_losing_every_case_is_not_hidden_by_a_projects_other_tests(runs, project):
    project.write("test_other.py", "def test_other(): pass")
    result = project.pytest(f"--gpurepro-baseline={runs.path / 'plain'}")
    assert result.returncode == 5 and "no cell ran to compare" in result.stdout


def test_an_empty_shard_says_so(runs):
    result = runs.run("--shard", "9/9", out="empty")
    assert result.returncode == 3 and "more shards than cells" in result.stdout


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1", "1/0", "a/b", "-1/2"])
def test_a_bad_shard_is_refused(shard, command):
    result = command("run", f"--shard={shard}")
    assert result.status == 2 and "I from 1 to N" in result.errors
