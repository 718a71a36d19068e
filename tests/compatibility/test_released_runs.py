"""Run folders that commit bf718ba wrote open whole, in every command that reads one."""

import json
import shutil
from pathlib import Path

import pytest

import gpurepro

STORED = Path(__file__).parent / "stored"
# The exit status of comparing each with itself.
RUNS = {
    "run": 1,
    "with-baseline": 1,
    "sweep": 1,
    "triage": 0,
    "shard": 0,
    "merged": 3,
    "resumed": 0,
}


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def loaded(folder):
    return rows(gpurepro.load(folder).to_json(orient="records", lines=True))


@pytest.mark.parametrize("name", RUNS)
def test_load_gives_the_table_that_it_gave_on_release(name):
    then = rows((STORED / name / "loaded.jsonl").read_text())
    assert (
        then
        and [{column: row[column] for column in then[0]} for row in loaded(STORED / name)] == then
    )


@pytest.mark.parametrize("name", RUNS)
def test_it_can_be_reported_compared_and_merged(name, project):
    folder = shutil.copytree(STORED / name, project.path / "old")
    assert project.gpurepro("report", "old").returncode == 0
    page = (folder / "report.html").read_text()
    assert all(row["case"] in page for row in loaded(folder))
    assert project.gpurepro("compare", "old", "old").returncode == RUNS[name]
    project.gpurepro("merge", "old", "--out", "new")
    before, after = ({r["id"]: r for r in loaded(project.path / each)} for each in ("old", "new"))
    assert all(after[cell_id] == row for cell_id, row in before.items())
    logs = [log.relative_to(folder) for log in folder.glob("logs/*/*")]
    assert all((project.path / "new" / n).read_bytes() == (folder / n).read_bytes() for n in logs)


def test_what_befell_a_run_is_still_reported(project):
    notes = {"resumed": "was cut off", "merged": "3/3 is missing", "with-baseline": "was pass"}
    for name, note in notes.items():
        folder = shutil.copytree(STORED / name, project.path / name)
        project.gpurepro("report", name)
        assert note in (folder / "matrix.md").read_text()
