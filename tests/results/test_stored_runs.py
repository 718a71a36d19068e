"""Runs from earlier releases, runs that went wrong, and folders that are no run."""

import csv
import json
import shlex
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

import gpurepro
from gpurepro._reports import step_summary
from gpurepro._results.records import FORMAT
from gpurepro._results.run import Run

STORED = Path(__file__).parent / "stored"
VERDICTS = {
    "format-1": "reproduced pass inconclusive inconclusive reproduced not_reproduced fail skipped",
    "aborted": "pass not_run",
    "empty": "not_run",
    "unprintable": "fail fail skipped",
}


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(STORED, tmp_path / "stored")


def test_each_format_has_a_stored_run():
    assert all(f"format-{number}" in VERDICTS for number in range(1, FORMAT + 1))


@pytest.mark.parametrize("name", VERDICTS)
def test_it_loads_reports_merges_and_is_never_green(name, stored, command):
    run = stored / name
    assert " ".join(gpurepro.load(run).verdict) == VERDICTS[name]
    assert command("report", run).status == 0
    assert "Needs attention" in (run / "report.html").read_text().partition("</title>")[0]
    assert command("compare", run, run).status in (1, 3)
    assert command("merge", run, "--out", stored / "merged").status in (1, 3)
    assert sorted(gpurepro.load(stored / "merged").verdict) == sorted(VERDICTS[name].split())


def test_a_run_with_no_trial_is_no_baseline(stored, command):
    options = ["--out", stored / "merged", "--baseline", stored / "empty"]
    result = command("merge", stored / "aborted", *options)
    assert result.status == 2 and "no cell ran in" in result.errors


def test_a_journal_cut_at_any_byte_loads_and_claims_no_more_than_it_has(stored):
    journal = stored / "aborted" / "trials.jsonl"
    whole = journal.read_bytes()
    for length in range(len(whole)):
        journal.write_bytes(whole[:length])
        assert [result.verdict for result in Run(journal.parent).results()] == ["not_run"] * 2


@pytest.mark.parametrize(
    ("file", "edit", "message"),
    [
        ("run.json", None, "is not a run folder"),
        ("run.json", lambda text: "[]", "is not a run folder"),
        ("run.json", lambda text: text.replace('"format": 1', '"format": 99'), "upgrade gpurepro"),
        ("run.json", lambda text: json.dumps(json.loads(text) | {"sources": 1}), "is damaged"),
        ("run.json", lambda text: text.replace('"gpus": []', '"gpus": [1]'), "is damaged"),
        ("trials.jsonl", None, "cannot read"),
        ("trials.jsonl", lambda text: text[:30] + text, "line 1 of"),
    ],
)
def test_every_command_says_what_is_wrong_with_a_folder(file, edit, message, stored, command):
    bad, good = stored / "aborted", stored / "format-1"
    if edit:
        (bad / file).write_text(edit((bad / file).read_text()))
    else:
        (bad / file).unlink()
    for words in (["compare"], ["report"], ["merge", "--out", stored / "merged"]):
        result = command(*words, bad, good)
        assert result.status == 2 and message in result.errors


def test_text_stays_text_in_every_view(stored, command, monkeypatch):
    run = stored / "merged"
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(run / "summary.md"))
    result = command(
        "merge", stored / "unprintable", "--out", run, "--baseline", stored / "aborted"
    )
    assert "\\x1b[31m" in result.output and "\x1b" not in result.output
    for name in ("matrix.md", "summary.md"):
        page = MarkdownIt("commonmark").enable("table").render((run / name).read_text())
        assert "&lt;img src=x" in page
        assert not any(tag in page for tag in ("<img", "<a ", "<b>", "<i>", "</script>"))
    assert "<img src=x" in ElementTree.parse(run / "junit.xml").findtext(".//failure[@type='fail']")
    with open(run / "cells.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    assert not any(value.startswith(tuple("=+-@")) for row in rows for value in row.values())
    assert any(row["reason"].startswith("'=HYPERLINK") for row in rows)
    assert all(shlex.split(row["rerun"]) == ["gpurepro", "run", row["id"]] for row in rows)


def test_a_step_summary_stays_within_what_github_shows(tmp_path, monkeypatch, capsys):
    summary = tmp_path / "summary.md"
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    for _ in range(2):
        step_summary.append(["urgent", *["é" * 1000] * 400])
    assert summary.stat().st_size < 1 << 20
    assert summary.read_text().count("urgent") == 2 and "see report.html" in summary.read_text()
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path))
    step_summary.append(["urgent"])
    assert "cannot write GITHUB_STEP_SUMMARY" in capsys.readouterr().err
