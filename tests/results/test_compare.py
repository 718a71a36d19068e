"""What counts as worse than an earlier run."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_runs import EXPECT, cell, environment, id_of, make_run

from gpurepro._results.compare import compare
from gpurepro._results.run import Run


def rate(hits, trials, expect="sometimes"):
    return cell("x" * hits + "." * (trials - hits), expect)


CHANGES = {
    "same": (".", ".", [], 0),
    "same fault": (cell("x", "always"), cell("x", "always"), [], 0),
    "breaks": (".", "x", ["new_failure"], 1),
    "errs": (".", "e", ["new_failure"], 1),
    "born failing": (None, "x", ["new_failure"], 1),
    "skipped, then failing": ("s", "x", ["new_failure"], 1),
    "still fails": ("x", "x", ["old_failure"], 1),
    "still will not reproduce": (cell(".", "always"), cell(".", "always"), ["old_failure"], 1),
    "fails otherwise": ("x", "w", ["changed_fault"], 1),
    "fails otherwise too": ("xx", "xw", ["changed_fault"], 1),
    "another fault": (cell("x", "always"), cell("w", "always"), ["changed_fault"], 1),
    "another allowed fault": (cell("x", "either"), cell("w", "either"), ["changed_fault"], 0),
    "gone": (cell("x", "always"), cell(".", "always"), ["no_longer_reproduces"], 1),
    "gone by chance": (rate(1, 6), rate(0, 6), ["no_longer_reproduces"], 0),
    "gone beyond chance": (rate(30, 50), rate(0, 50), ["no_longer_reproduces"], 1),
    "fixed": ("x", ".", ["fixed"], 0),
    "known bug fixed": (cell("x", "known"), ".", ["fixed"], 0),
    "fixed upstream": (cell("x", "always"), cell(".", "upstream"), ["fixed"], 0),
    "lucky": (rate(1, 20, "clean"), rate(0, 20, "clean"), ["not_seen"], 0),
    "committed to": ("x", cell("x", "known"), ["now_known"], 0),
    "rate rose": (rate(5, 100), rate(60, 100), ["rate_moved"], 1),
    "rate fell": (rate(60, 100), rate(5, 100), ["rate_moved"], 0),
    "rate wobbled": (rate(10, 100), rate(15, 100), [], 0),
    "fewer trials": ("....", ".", ["fewer_trials"], 0),
    "deleted": (".", None, ["lost_coverage"], 1),
    "failure deleted": ("x", None, ["lost_coverage"], 1),
    "skipped": (".", "s", ["lost_coverage"], 1),
    "failure skipped": ("x", "s", ["lost_coverage"], 1),
    "unfinished": ("..", cell(".", planned=2), ["lost_coverage"], 1),
    "emulated": (".", cell(".", device="emulated"), ["lost_coverage"], 1),
    "shared": (".", cell(".", device="shared"), ["lost_coverage"], 1),
    "'fixed' by emulating": ("x", cell(".", device="emulated"), ["lost_coverage"], 1),
    "stronger evidence": (cell(".", device="emulated"), ".", [], 0),
    "never ran": ("s", None, [], 0),
    "never ran, and still has not": ("s", "", [], 3),
}


@pytest.mark.parametrize("name", CHANGES)
def test_each_kind_of_change(name, made, command):
    old, new, kinds, status = CHANGES[name]
    runs = [made({"other": "."} | ({} if each is None else {"it": each})) for each in (old, new)]
    result = command("compare", *runs, "--json")
    assert [change["kind"] for change in json.loads(result.output)["changes"]] == kinds
    assert result.status == status


def test_the_environment_is_shown_beside_the_changes(made, command):
    old = made({"a": "."}, environment=environment(cupy="14.1"), sources={"repro/a.py": "1"})
    changed = environment(driver="590.2", cupy="14.2")
    new = made({"a": "x"}, machine="gpu2", environment=changed, sources={"repro/a.py": "2"})
    output = command("compare", old, new).output
    for text in ("from gpu1 to gpu2", "driver: 580.1 -> 590.2", "cupy: 14.1 -> 14.2", "repro/a.py"):
        assert text in output
    assert f"{id_of('a')} on gpu2" in output


def test_a_path_spares_only_what_is_outside_it(made, command):
    old = made({"a": ".", "ab": "."})
    only_a = made({"a": "."}, selection={"paths": ["cases/test_it.py::test_a"]})
    whole_file = made({"a": "."}, selection={"paths": ["cases/test_it.py"]})
    assert command("compare", old, only_a).status == 0
    assert command("compare", old, whole_file).status == 1


def test_many_steady_rates_raise_no_alarm(made):
    dice = random.Random(1)

    def night():
        return made(
            {f"c{n}": rate(sum(dice.random() < 0.4 for _ in range(30)), 30) for n in range(60)}
        )

    assert not compare(Run(night()), Run(night())).changes


CELLS = st.builds(
    cell,
    st.text(".xwes", max_size=3),
    st.sampled_from(list(EXPECT)),
    st.sampled_from(["hardware", "emulated"]),
    planned=st.integers(1, 3),
)


@settings(max_examples=150)
@given(CELLS, CELLS)
def test_no_baseline_excuses_a_failure_or_a_loss(tmp_path_factory, old, new):
    folder = tmp_path_factory.mktemp("pair")
    runs = [Run(make_run(folder / str(n), {"it": each})) for n, each in enumerate((old, new))]
    was, now = (run.results()[0] for run in runs)
    lost = was.verdict in ("pass", "reproduced", "fail") and now.verdict in ("skipped", "not_run")
    failed = now.verdict in ("fail", "not_reproduced", "error")
    assert compare(*runs).fails or not (lost or failed)
    assert compare(runs[1], runs[1]).fails == failed
