import json
import signal

import pytest

CASE = """
    import lib
    from gpurepro import WrongResult, case

    @case(gpus=[0], faulty=WrongResult())
    def test_total(rank, fixed):
        assert fixed, "the bug that this case was written for"
        assert lib.total() == 6
"""
SHELL = ("--gpus=0", "--", "sh", "check.sh")


def scripts(user, *texts, **files):
    """A commit for each text of check.sh."""
    user.history([files | {"check.sh": f"{text} # {n}"} for n, text in enumerate(texts)])


@pytest.mark.slow
def test_a_certain_fault_among_64_commits(user):
    user.planted(64, 37)
    found = user.bisect("--", "python", "-c", "import lib; assert lib.total() == 6")
    assert (found.status, found.first_bad, found.last_good) == (0, *user.commits[37:35:-1])
    assert f"First bad commit: {user.commits[37][:10]} change 37" in found.output
    assert len(found.steps) == 8


@pytest.mark.slow
def test_a_fault_of_one_in_five_among_64_commits_beside_a_twin_that_fails_by_design(user):
    user.planted(64, 22, 0.2, **{"cases/test_it.py": CASE})
    found = user.bisect("-k", "total", "--jobs=1")
    assert (found.status, found.first_bad, found.last_good) == (0, *user.commits[22:20:-1])
    assert "[fixed-" in found.test and "lib.total() == 6" in found.fault
    assert all(step["trials"] > 20 for step in found.steps if step["status"] == "good")


@pytest.mark.slow
def test_a_new_ordinary_test_of_a_fault_that_only_a_first_use_shows(user):
    first_use = "used = []\ndef total():\n    used.append(1)\n    return 6 + (len(used) == 1)"
    user.history([{"lib.py": user.library(0, 0)}, {"lib.py": first_use}])
    user.write("my repo/test_new.py", "import lib\ndef test_sum():\n    assert lib.total() == 6")
    found = user.bisect("test_new.py::test_sum")
    assert (found.status, found.first_bad) == (0, user.commits[1])
    assert [(step["hits"], step["trials"]) for step in found.steps] == [(0, 5), (5, 5)]
    assert found.notes == ["Every step had test_new.py from your working tree."]


@pytest.mark.slow
def test_steps_that_do_not_build_fail_differently_or_test_nothing_leave_a_range(user):
    scripts(user, "true", "exit 125", "if", "exit 4", "exit 3")
    found = user.bisect("--build", "sh -n check.sh", *SHELL)
    assert (found.status, found.outcome, found.first_bad) == (1, "range", None)
    assert (found.last_good, found.suspects) == (user.commits[0], user.commits[1:])
    statuses = [step["status"] for step in found.steps]
    assert statuses == ["good", "cannot_run", "cannot_run", "different", "bad"]
    assert "yntax error" in (user.out / found.steps[2]["folders"][0]).read_text()
    assert "First bad" not in found.output


@pytest.mark.parametrize(
    ("good", "bad", "outcome", "status"),
    [
        ("true", "true", "bad_end_passes", 1),
        ("exit 3", "exit 3", "good_end_fails", 1),
        ("exit 4", "exit 3", "end_cannot_run", 3),
    ],
)
@pytest.mark.slow
def test_an_end_that_is_not_as_it_was_said_to_be(user, good, bad, outcome, status):
    scripts(user, good, bad)
    found = user.bisect("--trials=6", *SHELL)
    assert (found.status, found.outcome, found.first_bad) == (status, outcome, None)


def test_a_pytest_command_that_skips_its_test_is_not_good(user):
    user.history([{"test_it.py": "import pytest\ndef test_it(): pytest.skip()"}, {"other": ""}])
    found = user.bisect("--jobs=1", "--", "python", "-m", "pytest")
    assert (found.status, found.outcome) == (3, "end_cannot_run")
    assert "nothing was tested" in found.output


@pytest.mark.slow
def test_a_cancelled_search_names_nothing_and_goes_on_where_it_was(user, wait_until, is_alive):
    pid = user.home / "pid"
    stuck = f"[ -e {pid} ] || {{ echo $$ >{pid}; exec sleep 200; }}; exit 3"
    scripts(user, "true", stuck, "exit 3")
    with user.start(*user.words("--jobs=1", *SHELL)) as process:
        wait_until(lambda: pid.exists() and pid.read_text())
        assert "another bisection is running" in user.run(*user.words("--resume", *SHELL)).output
        process.send_signal(signal.SIGTERM)
        output = process.communicate(timeout=100)[0]
    cut = json.loads((user.out / "bisect.json").read_text())
    assert (process.returncode, cut["outcome"], cut["first_bad"]) == (3, "unfinished", None)
    assert "--resume" in output and not is_alive(int(pid.read_text()))

    assert "add --resume" in user.bisect("--jobs=1", *SHELL).output
    assert "a change in the options" in user.bisect("--resume", "--timeout=9", *SHELL).output
    found = user.bisect("--resume", "--jobs=1", *SHELL)
    assert (found.status, found.first_bad) == (0, user.commits[1])
    (good, _, bad), (good_before, bad_before) = found.steps, cut["steps"]
    assert bad == bad_before and good["folders"][0] == good_before["folders"][0]
    # The good end may be topped up to the rate of the first bad commit, but is not run afresh.
    assert good_before["trials"] <= good["trials"] < 2 * good_before["trials"]


def test_the_budget_ends_a_build(user):
    scripts(user, "true", "exit 3")
    found = user.bisect("--budget=1s", "--build", "sleep 200", *SHELL)
    assert (found.status, found.outcome, found.first_bad) == (3, "unfinished", None)


@pytest.mark.slow
def test_each_step_has_its_own_submodule_and_the_data_that_is_kept(user):
    (inner := user.repo / "kernels").mkdir()
    pins = user.history([{"run.sh": "test -e data/set"}, {"run.sh": "exit 3"}], inner)
    files = {"check.sh": ". kernels/run.sh", ".gitignore": "data"}
    user.history([files | {"kernels": ("160000", pin)} for pin in pins])
    user.write("my repo/data/set", "")
    assert user.bisect("--keep", "data", *SHELL).first_bad == user.commits[1]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--good main --bad main -- true", "the same commit"),
        ("--good main --bad main~1 -- true", "--bad comes before --good"),
        ("--good 2.4 --bad 2.5 -- true", "add --package NAME"),
        ("--good main~1 --bad main", "name a test with -k"),
        ("--good main~1 --bad main nowhere.py", "there is no nowhere.py"),
        ("--good main~1 --bad main --env A=1,2 -- true", "give --env one value"),
        ("--good main~1 --bad main --param a=0..3 -- echo {a}", "give --param one value"),
        ("--good main~1 --bad main --keep .. -- true", "--keep takes a file or folder inside"),
        ("--good main~1 --bad main -- no-such-program", "is not a program"),
        ("--good main~1 --bad main --fail-on ( -- true", "--fail-on"),
        ("--good 2 --bad 1 --package torch -- true", "an earlier release"),
        ("--good main~1 --bad main --package torch -- true", "are versions"),
        ("--good 1 --bad 2 --package torch>1 -- true", "--package takes the name"),
    ],
)
def test_bad_input_is_named(user, command, monkeypatch, words, said):
    scripts(user, "true", "true")
    monkeypatch.chdir(user.repo)
    monkeypatch.setenv("XDG_CACHE_HOME", user.env["XDG_CACHE_HOME"])
    monkeypatch.setattr(signal, "signal", lambda *arguments: None)  # this is pytest's process
    ended = command("bisect", "--out", user.out, *words.split())
    assert (ended.status, said in ended.errors) == (2, True), ended.errors
    assert not (user.out / "bisect.json").exists()
