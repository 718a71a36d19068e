"""Nothing is written outside a run folder, whatever links it holds."""

import os
import shutil

import pytest

from gpurepro._model.observed import Trial
from gpurepro._model.problems import MachineProblem
from gpurepro._results import writer

VIEWS = ["cells.csv", "matrix.md", "junit.xml", "report.html"]


@pytest.fixture(scope="module")
def unstarted(shared_project):
    """A run that has lost its journal's lines, so that resuming it writes everything again."""
    shared_project.cases("@case(gpus=[0])\ndef test_prints(rank): print('new words')")
    assert shared_project.run().returncode == 0
    (shared_project.path / "out/trials.jsonl").write_text("")
    (log,) = (shared_project.path / "out").glob("logs/*/*")
    log.write_text("old words")
    return shared_project.path


@pytest.fixture
def out(unstarted, project):
    shutil.copytree(unstarted, project.path, dirs_exist_ok=True)
    (project.path / "outside").mkdir()
    return project.path / "out"


def move_outside(path, out, link=os.symlink):
    link(path.rename(out.parent / "outside" / path.name), path)


def outside(out):
    return {p: p.is_file() and p.read_bytes() for p in (out.parent / "outside").rglob("*")}


@pytest.mark.parametrize(
    ("name", "link"),
    [
        *((n, os.symlink) for n in ("trials.jsonl", "run.json", "logs", "logs/*")),
        ("*.jsonl", os.link),
    ],
)
def test_resuming_through_a_link_is_refused(name, link, out, project):
    (path,) = out.glob(name)
    move_outside(path, out, link)
    before, result = outside(out), project.run("--resume")
    assert result.returncode == 2 and path.name in result.stdout and " link" in result.stdout
    assert outside(out) == before


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_linked_log_is_replaced_and_not_written_through(link, out, project):
    (log,) = out.glob("logs/*/*")
    move_outside(log, out, link)
    before = outside(out)
    assert project.run("--resume").returncode == 0
    assert outside(out) == before and log.read_text() == "new words\n"


def test_report_replaces_linked_views_and_drafts(out, command):
    for name in VIEWS:
        move_outside(out / name, out)
        (out / f".{name}.{os.getpid()}").symlink_to(out.parent / "outside" / name)
    before = outside(out)
    assert command("report", out).status == 0
    assert outside(out) == before and not any((out / name).is_symlink() for name in VIEWS)


@pytest.mark.parametrize("name", ["logs", "trials.jsonl"])
def test_a_link_that_appears_during_a_run_is_not_followed(name, out):
    move_outside(out / name, out)
    before = outside(out)
    with pytest.raises(MachineProblem, match="symbolic link"):
        writer.append_trial(out, "a cell", 0, Trial(), {0: b"output"})
    assert outside(out) == before


@pytest.mark.parametrize("name", ["logs", "trials.jsonl", "report.html", "triage.md"])
def test_a_new_run_refuses_a_folder_with_a_dangling_link(name, out, project):
    (project.path / "new").mkdir()
    (project.path / "new" / name).symlink_to(project.path / "outside/made")
    commands = [["triage", "--out=new", "--gpus=0", "--", "false"], ["merge", "out", "--out=new"]]
    for words in commands[: 1 if name == "triage.md" else 2]:
        result = project.gpurepro(*words)
        assert result.returncode == 2 and "already holds" in result.stdout
    assert not outside(out)
