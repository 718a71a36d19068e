"""sweep --param, and gpurepro.matrix over its runs."""

import shlex

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_runs import make_run

import gpurepro
from gpurepro._model.problems import BadInput
from gpurepro._subjects.command_axes import param_axes, spelled


def sweep(project, *words, out="out"):
    return project.gpurepro("sweep", "--gpus=0", f"--out={out}", *words)


def test_each_cell_fills_its_names_once_and_its_rerun_does_the_same(project):
    axes = ["--param", r"text=a\,b {seed};$HOME", "--param", "seed=08..10,99"]
    command = ["--", "echo", "{text}|{seed}|{rank}|{other}"]
    assert sweep(project, *axes, *command).returncode == 0
    said = [(project.path / "out" / trial["logs"][0]).read_text() for trial in project.trials()]
    assert said == [f"a,b {{seed}};$HOME|{n}|0|{{other}}\n" for n in ("08", "09", "10", "99")]
    cell = project.cell("seed.09")
    project.gpurepro("sweep", "--out=again", *shlex.split(cell.rerun)[2:])
    (again,) = project.table("again").itertuples()
    assert (again.id, again.params) == (cell.id, cell.params)


def test_a_secret_value_reaches_only_the_command(project):
    sweep(project, "--param=api_token=hunter2hunter2", "--", "echo", "{api_token}")
    files = [path for path in (project.path / "out").rglob("*") if path.is_file()]
    assert files and not any(b"hunter2" in path.read_bytes() for path in files)


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ("batch", "NAME=a,b"),
        ("bacth=1", "has no {bacth}"),
        ("rank=1", "filled in already"),
        ("batch=9..0", "must count up"),
        ("batch=0..99999999999", "at most 10,000"),
        ("batch=0.1..0.9", "two whole numbers"),
        ("batch=0..9..2", "two whole numbers"),
        ("batch=1,0..1", "same value twice"),
    ],
)
def test_a_mistake_is_refused_by_name(command, tmp_path, given, why):
    options = ["--gpus=0", f"--out={tmp_path}/out", f"--param={given}"]
    done = command("sweep", *options, "--", "echo", "{batch}")
    assert done.status == 2 and why in done.errors


@given(st.lists(st.text("ab,= {}/", max_size=6), min_size=1, max_size=4))
def test_values_come_back_from_their_spelling(values):
    assert param_axes(["n=" + ",".join(map(spelled, values))], ["{n}"]) == {"n": tuple(values)}


@pytest.mark.slow
def test_the_matrix_has_a_level_for_each_axis_and_a_column_for_each_run(project):
    check = ["--", "sh", "-c", "test {batch} -lt $LIMIT # {rate}"]
    axes = ["--param=batch=8,64", "--param=rate=0.5,1e-3", "--env=MODE=a,unset"]
    for name, limit, more in (("before", "99", []), ("after", "10", ["--processes=1,2"])):
        project.env["LIMIT"] = limit
        sweep(project, *axes, *more, *check, out=name)
    before, after = str(project.path / "before"), str(project.path / "after")

    one = gpurepro.matrix(after)
    assert one.index.names == ["case", "gpus", "threads", "processes", "batch", "rate", "MODE"]
    assert list(one.columns) == ["plain"] and len(one) == 16
    assert one.plain.groupby("batch").agg(set).to_dict() == {8: {"pass"}, 64: {"fail"}}
    assert set(one.index.get_level_values("rate")) == {0.5, 0.001}
    assert set(one.index.get_level_values("MODE")) == {"a", "unset"}

    both = gpurepro.matrix(before, after, value="hits")
    assert both.loc["sh", 0, 1, 1, 64, 0.5, "a"].to_dict() == {
        (before, "plain"): 0,
        (after, "plain"): 1,
    }
    assert both.loc["sh", 0, 1, 2, 8, 0.5, "a"][before, "plain"] is pd.NA


def test_the_matrix_loses_no_cell_of_the_reference_run(request):
    folder = request.config.rootpath / "reports/reference"
    table, cells = gpurepro.matrix(folder, value="id"), gpurepro.load(folder)
    assert sorted(table.stack().dropna()) == sorted(cells.id) and table.index.is_unique
    assert "layout" in table.index.names and list(table.columns[:2]) == ["faulty", "fixed"]


def test_the_matrix_of_no_cells_is_empty_and_mistakes_are_named(tmp_path):
    folder = make_run(tmp_path / "empty", {}, 1)
    assert gpurepro.matrix(folder).empty
    for runs, value in (([], "verdict"), ([folder] * 2, "verdict"), ([folder], "colour")):
        with pytest.raises(BadInput, match=r"different run folders|one of id"):
            gpurepro.matrix(*runs, value=value)
