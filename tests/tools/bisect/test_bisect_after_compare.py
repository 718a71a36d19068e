import json
import shlex
import shutil

import pytest
from made_runs import cell, environment

ORDINARY = "import lib\ndef test_sum():\n    assert lib.total() == 6"
CASE = """
    import widget
    from gpurepro import case

    @case(gpus=[0], threads=[1, 2])
    def test_sum(rank):
        assert widget.total() == 6
"""


def follow_advice(user):
    """Runs the one command that compare prints, in a shell, and gives its answer."""
    lines = user.gpurepro("compare", "../old", "../new").output.splitlines()
    (advice,) = (line for line in lines if "gpurepro bisect" in line)
    user.write("venv/bin/gpurepro", '#!/bin/sh\nexec python -m gpurepro "$@"').chmod(0o755)
    assert user.run("sh", "-c", advice).status == 0
    (answer,) = user.repo.glob("reports/runs/*/bisect.json")
    return json.loads(answer.read_text())


@pytest.mark.slow
def test_the_command_for_a_changed_commit_finds_it(user):
    user.planted(2, 1, **{"test_it.py": ORDINARY})
    protected = "-m", "pytest", "-p", "gpurepro", "--gpurepro-protect", "--timeout=50"
    for night, commit in (("old", user.commits[0]), ("new", "main")):
        user.git("checkout", "--quiet", commit)
        user.run(user.python, "-B", *protected, "--gpurepro-trials=2", f"--gpurepro-out=../{night}")
    assert follow_advice(user)["first_bad"] == user.commits[1]


@pytest.mark.slow
def test_the_command_for_a_changed_package_finds_its_release(user):
    wheels = [user.wheel("widget", n, {"widget.py": user.library(n, n // 2)}) for n in (1, 2, 3)]
    user.write("my repo/cases/test_it.py", CASE)
    user.env |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(user.wheels)}
    for night, wheel in (("old", wheels[0]), ("new", wheels[2])):
        for earlier in [*user.site.glob("widget-*"), *user.site.glob("__pycache__")]:
            shutil.rmtree(earlier)
        user.install(wheel)
        user.gpurepro("run", f"--out=../{night}")
    assert follow_advice(user)["first_bad"] == "2"


def advice(made, command, old, new, before=(), after=()):
    runs = [
        made(cells, environment=environment(torch="2.4") | {"commit": "a" * 40} | dict(changes))
        for cells, changes in ((old, before), (new, after))
    ]
    return json.loads(command("compare", "--json", *runs).output)["bisect"]


@pytest.mark.parametrize(
    ("rerun", "start", "end"),
    [
        ("gpurepro run 'a b.py::t[x]' --trials 9 --shake", "", "'a b.py::t[x]' --shake"),
        ("PYTEST_ADDOPTS='-Wa -Wb' gpurepro run a", "PYTEST_ADDOPTS='-Wa -Wb' ", "a"),
        (
            "pytest --gpurepro-protect --gpurepro-guard --gpurepro-leak-check a",
            "PYTEST_ADDOPTS=--gpurepro-leak-check ",
            "--guard a",
        ),
        (
            """gpurepro sweep --env K="${K:?}" --trials 2 -- x --trials 5 'a  '"'"'b'""",
            "",
            """--env K="${K:?}" -- x --trials 5 'a  '"'"'b'""",
        ),
    ],
)
def test_the_command_keeps_the_conditions_of_the_run(made, command, rerun, start, end):
    found = advice(made, command, {"a": "."}, {"a": cell("x", rerun=rerun)}, {}, {"commit": "b"})
    assert found == [f"{start}gpurepro bisect --good aaaaaaaaaaaa --bad b {end}"]


def test_the_most_frequent_failure_is_chosen_and_a_rare_one_gets_more_trials(made, command):
    new = {"a": "x" + "." * 999, "b": "x" + "." * 499}
    upgrade = {"libraries": {"nvidia-nccl": "2", "numpy": "1", "torch": "2.5"}}
    before = {"libraries": {"nvidia-nccl": "1", "numpy": "2", "torch": "2.4"}}
    found = advice(made, command, {"a": ".", "b": "."}, new, before, upgrade)
    assert [shlex.split(each)[3] for each in found] == ["torch", "nvidia-nccl"]
    assert found[0].endswith("--package torch --good 2.4 --bad 2.5 --trials 1500 -k b")


@pytest.mark.parametrize(
    ("old", "new", "commit"),
    [
        ({"a": "."}, "x", "a" * 40),
        ({"a": "x"}, "x", "b"),
        ({"a": "."}, "e", "b"),
        ({"b": "."}, "x", "b"),
    ],
)
def test_no_command_without_both_a_change_and_a_new_fault(made, command, old, new, commit):
    assert advice(made, command, old, {"a": new}, {}, {"commit": commit}) == []
