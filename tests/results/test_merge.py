"""Joining runs must hide nothing that any of them saw."""

import json

import pytest
from made_runs import cell, environment, id_of

import gpurepro


def verdicts(folder):
    return list(gpurepro.load(folder).verdict)


def test_each_cell_keeps_its_machine_and_its_environment(made, command, tmp_path):
    runs = [
        made({"a": "."}),
        made({"b": "."}, machine="gpu2"),
        made({"c": "."}, environment=environment("A100")),
    ]
    assert command("merge", *runs[:2], "--out", tmp_path / "two").status == 0
    assert command("merge", tmp_path / "two", runs[2], "--out", tmp_path / "all").status == 0
    assert list(gpurepro.load(tmp_path / "all").machine) == ["gpu1", "gpu2", "gpu1 (2)"]
    machines = json.loads((tmp_path / "all" / "run.json").read_text())["machines"]
    assert machines["gpu1 (2)"]["gpus"][0]["name"] == "A100"


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("one", "other", "kept", "status"),
    [
        (".", "x", "fail", 1),
        ("." * 9, cell("x", device="emulated"), "fail", 1),
        (".", "e", "error", 3),
        (cell("x", "always"), cell(".", "always"), "not_reproduced", 1),
        (cell(".", device="emulated"), "", "not_run", 3),
        (".", "", "pass", 0),
    ],
)
def test_runs_that_disagree_on_a_cell(one, other, kept, status, order, made, command, tmp_path):
    runs = [made({"it": one}), made({"it": other}, machine="gpu2")][::order]
    result = command("merge", *runs, "--out", tmp_path / "all")
    assert (verdicts(tmp_path / "all"), result.status) == ([kept], status)
    for text in (result.output, (tmp_path / "all" / "report.html").read_text()):
        assert "the merged runs disagree" in text


def test_a_machine_that_ran_a_cell_covers_for_one_that_skipped_it(made, command, tmp_path):
    result = command("merge", made({"it": "s"}), made({"it": "."}), "--out", tmp_path / "all")
    assert verdicts(tmp_path / "all") == ["pass"]
    assert "disagree" not in result.output


def test_a_fix_is_not_proved_by_a_fault_on_another_machine(made, command, tmp_path):
    fired = made({"it:faulty": cell("x", "sometimes"), "it:fixed": "."})
    quiet = made({"it:faulty": cell("..", "sometimes"), "it:fixed": ".."}, machine="gpu2")
    command("merge", quiet, fired, "--out", tmp_path / "all")
    assert list(gpurepro.load(tmp_path / "all").machine) == ["gpu1", "gpu1"]


def test_what_cannot_be_merged_is_refused_before_anything_is_written(made, command, tmp_path):
    one, other = (made({"a": "."}, sources={"repro/a.py": digest}) for digest in "12")
    for arguments, message in [
        ([one, one], "are the same run"),
        ([one, other], "ran different code (repro/a.py)"),
        ([one, tmp_path / "absent"], "is not a run folder"),
        ([one, "--baseline", tmp_path / "absent"], "--baseline: "),
    ]:
        result = command("merge", *arguments, "--out", tmp_path / "all")
        assert (result.status, message in result.errors) == (2, True), result.errors
        assert not (tmp_path / "all").exists()
    assert "already holds a run" in command("merge", one, "--out", other).errors


def test_a_cell_is_spared_only_if_every_run_left_it_out(made, command, tmp_path):
    old = made({"a": ".", "b": ".", "c": "."})
    first = made({"a": "."}, selection={"deselected": [id_of("b"), id_of("c")]})
    agreeing = made({"b": "."}, selection={"deselected": [id_of("a"), id_of("c")]})
    lacking = made({"b": "."}, selection={"deselected": [id_of("a")]})
    for second, status in ((agreeing, 0), (lacking, 1)):
        out = tmp_path / str(status)
        assert command("merge", first, second, "--out", out, "--baseline", old).status == status


def test_only_a_runs_own_logs_are_copied_or_shown(made, command, tmp_path):
    run = made({"it": "x"})
    (tmp_path / "notes.txt").write_text("not a log")
    (run / "logs").mkdir()
    (run / "logs" / "own.log").write_text("a real log")
    (run / "logs" / "link.log").symlink_to(tmp_path / "notes.txt")
    record = json.loads((run / "trials.jsonl").read_text())
    record["logs"] = ["../notes.txt", "logs/link.log", "logs/own.log", "logs/absent.log"]
    (run / "trials.jsonl").write_text(json.dumps(record) + "\n")
    command("merge", run, "--out", tmp_path / "all")
    assert [path.name for path in (tmp_path / "all" / "logs").iterdir()] == ["own.log"]
    page = (tmp_path / "all" / "report.html").read_text()
    assert "a real log" in page and "not a log" not in page
