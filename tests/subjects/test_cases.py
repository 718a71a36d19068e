"""What a case can say, and what its body gets."""

import os
import shlex

import pytest

CASES = """
import os, threading, time, warnings
from pathlib import Path

import pytest

host = dict(gpus=[0])

def count(name):
    with open(name, "a") as file:
        file.write(".")
        return file.tell()

@case(**host, threads=[1, 3, (4, 3)], processes=[1, 2])
def test_ranks(rank):
    everyone = [rank.broadcast((rank.process, rank.thread), root) for root in range(rank.size)]
    layout = rank.cell.layout
    assert everyone == [(p, t) for p in range(len(layout)) for t in range(layout[p])]
    assert everyone[rank.index] == (rank.process, rank.thread)
    assert rank.device is None
    assert rank.broadcast(b"x" * 3_000_000 if rank.index == 0 else None) == b"x" * 3_000_000

    from functools import partial
    assert [rank.once(partial(bytes, 1)), rank.once(partial(bytes, 2))] == [bytes(1), bytes(2)]
    made = rank.once(lambda: [os.getpid()])
    made.append(rank.thread)
    rank.barrier()
    assert made[0] == os.getpid() and sorted(made[1:]) == list(range(layout[rank.process]))

AT_IMPORT = os.environ.get("FLAVOUR")

@case(**host, env={"FLAVOUR": ["a b", None]}, params={"size": [1, 2]},
      where=lambda cell: cell.params["size"] == 1 or cell.env["FLAVOUR"])
def test_axes(rank):
    assert AT_IMPORT == rank.cell.env["FLAVOUR"]

@case(**host, threads=[1, 2], faulty=lambda c: WrongResult("lost") if c.threads > 1 else None)
def test_twins(rank, fixed):
    assert fixed or rank.size == 1, "lost update"

@case(**host, faulty=Hang(), timeout=30)
def test_never_fires(rank, fixed): pass

@case(**host, faulty=Raises(LookupError, match="^'k'$") | Crash("SEGV"))
def test_either(rank, fixed):
    if not fixed:
        raise KeyError("k")

@case(**host, faulty=WrongResult("this one"))
def test_other_fault(rank, fixed):
    assert fixed, "that one"

@case(**host, faulty=WrongResult())
def test_fix_fails(rank, fixed):
    assert False

@case(**host, faulty=WrongResult(), trials=4, params={"rare": [True, False]},
      intermittent=lambda cell: cell.params["rare"])
def test_sometimes(rank, fixed):
    assert fixed or count(f"sometimes{rank.cell.params['rare']}") != 2

@case(**host, trials=3)
def test_fails_once(rank):
    assert count("once") != 1

@case(**host, known=Raises(ValueError), params={"cured": [False, True]})
def test_known(rank):
    if not rank.cell.params["cured"]:
        raise ValueError

@case(**host, faulty=WrongResult(), affected={"pytest": "<1"})
def test_cured_upstream(rank, fixed): pass

@case(**host, faulty=WrongResult(), affected={"pytest": ">1"})
def test_still_affected(rank, fixed): pass

@case(**host, faulty=CudaError("CUDA_ERROR_ASSERT"))
def test_foreign_library(rank, fixed):
    if not fixed:
        raise RuntimeError("CUDA error: device-side assert triggered")

@case(**host, reusable=True, trials=6)
def test_reuse(rank):
    print(os.getpid())
    assert count("reuse") != 3

@pytest.fixture
def prepared(monkeypatch):
    monkeypatch.setenv("FROM_FIXTURE", "yes")
    return {"answer": 42}

@pytest.mark.parametrize("n", [1, 2])
@case(**host)
def test_fixtures(rank, prepared, tmp_path, n):
    assert prepared == {"answer": 42} and os.environ["FROM_FIXTURE"] == "yes"
    assert tmp_path.is_dir() and n == 1

@pytest.fixture
def lock():
    return threading.Lock()

@case(**host)
def test_unpicklable(rank, lock): pass

@pytest.fixture(params=["setup", "teardown"])
def broken(request):
    assert request.param != "setup"
    yield
    raise OSError("no clean-up")

@case(**host)
def test_broken_fixture(rank, broken): pass

@pytest.mark.skipif(True, reason="marked")
@case(**host)
def test_marked_skip(rank):
    Path("ran-anyway").touch()

@case(**host, threads=[2])
def test_body_skip(rank):
    if rank.index == 1:
        pytest.skip("from the body")
    rank.barrier()

@pytest.mark.xfail
@case(**host)
def test_marked_xfail(rank):
    assert False

@pytest.mark.filterwarnings("error")
@case(**host)
def test_warning(rank):
    warnings.warn("careful")

@pytest.mark.timeout(0.2)
@case(**host, trials=3)
def test_outlasts_pytest_timeout(rank):
    time.sleep(0.2)

class TestGroup:
    value = 3

    @case(**host)
    def test_method(self, rank):
        assert self.value == 3

def test_ordinary():
    Path("ordinary-ran").touch()
"""

VERDICTS = {
    "test_ranks[plain-g00-t01-p01]": "pass",
    "test_ranks[plain-g00-t01-p02]": "pass",
    "test_ranks[plain-g00-t03-p01]": "pass",
    "test_ranks[plain-g00-t03-p02]": "pass",
    "test_ranks[plain-g00-t04+03-p02]": "pass",
    "test_axes[plain-g00-t01-p01-size.1-FLAVOUR.a_b]": "pass",
    "test_axes[plain-g00-t01-p01-size.1-FLAVOUR.unset]": "pass",
    "test_axes[plain-g00-t01-p01-size.2-FLAVOUR.a_b]": "pass",
    "test_twins[faulty-g00-t01-p01]": "pass",
    "test_twins[fixed-g00-t01-p01]": "pass",
    "test_twins[faulty-g00-t02-p01]": "reproduced",
    "test_twins[fixed-g00-t02-p01]": "pass",
    "test_never_fires[faulty-g00-t01-p01]": "not_reproduced",
    "test_never_fires[fixed-g00-t01-p01]": "inconclusive",
    "test_either[faulty-g00-t01-p01]": "reproduced",
    "test_either[fixed-g00-t01-p01]": "pass",
    "test_other_fault[faulty-g00-t01-p01]": "fail",
    "test_other_fault[fixed-g00-t01-p01]": "inconclusive",
    "test_fix_fails[faulty-g00-t01-p01]": "reproduced",
    "test_fix_fails[fixed-g00-t01-p01]": "fail",
    "test_sometimes[faulty-g00-t01-p01-rare.True]": "reproduced",
    "test_sometimes[fixed-g00-t01-p01-rare.True]": "pass",
    "test_sometimes[faulty-g00-t01-p01-rare.False]": "not_reproduced",
    "test_sometimes[fixed-g00-t01-p01-rare.False]": "pass",
    "test_fails_once[plain-g00-t01-p01]": "fail",
    "test_known[plain-g00-t01-p01-cured.False]": "reproduced",
    "test_known[plain-g00-t01-p01-cured.True]": "not_reproduced",
    "test_cured_upstream[faulty-g00-t01-p01]": "pass",
    "test_cured_upstream[fixed-g00-t01-p01]": "pass",
    "test_still_affected[faulty-g00-t01-p01]": "not_reproduced",
    "test_still_affected[fixed-g00-t01-p01]": "inconclusive",
    "test_foreign_library[faulty-g00-t01-p01]": "reproduced",
    "test_foreign_library[fixed-g00-t01-p01]": "pass",
    "test_reuse[plain-g00-t01-p01]": "fail",
    "test_fixtures[plain-g00-t01-p01-1]": "pass",
    "test_fixtures[plain-g00-t01-p01-2]": "fail",
    "test_unpicklable[plain-g00-t01-p01]": "error",
    "test_broken_fixture[plain-g00-t01-p01-setup]": "error",
    "test_broken_fixture[plain-g00-t01-p01-teardown]": "error",
    "test_marked_skip[plain-g00-t01-p01]": "skipped",
    "test_body_skip[plain-g00-t02-p01]": "skipped",
    "test_marked_xfail[plain-g00-t01-p01]": "fail",
    "test_warning[plain-g00-t01-p01]": "fail",
    "test_outlasts_pytest_timeout[plain-g00-t01-p01]": "pass",
    "TestGroup::test_method[plain-g00-t01-p01]": "pass",
}


def verdicts(project, out="out"):
    table = project.table(out)
    return dict(zip(table.id.str.removeprefix("cases/test_it.py::"), table.verdict, strict=True))


@pytest.fixture(scope="module")
def ran(shared_project):
    shared_project.cases(CASES)
    shared_project.result = shared_project.run(env={"FLAVOUR": "inherited"})
    return shared_project


def test_every_cell_has_its_name_and_verdict(ran):
    assert verdicts(ran) == VERDICTS
    assert not (ran.path / "ran-anyway").exists()
    assert not (ran.path / "ordinary-ran").exists()


@pytest.mark.slow
@pytest.mark.parametrize("how", [["--gpurepro-jobs=1"], ["--gpurepro-jobs=8"], ["-pxdist", "-n2"]])
def test_pytest_gives_the_same_verdicts_however_it_runs(project, how):
    project.cases(CASES)
    result = project.pytest("-rA", "--tb=no", *how, env={"COLUMNS": "300"})
    assert verdicts(project) == VERDICTS
    assert result.returncode == 1
    assert (project.path / "ordinary-ran").exists()
    words = {"pass": "PASSED", "reproduced": "PASSED", "inconclusive": "XFAIL"}
    special = ("known", "marked", "skip", "broken")
    for name, verdict in VERDICTS.items():
        if not any(part in name for part in special):
            assert f"{words.get(verdict, 'FAILED')} cases/test_it.py::{name}" in result.stdout
    assert "XFAIL cases/test_it.py::test_known[plain-g00-t01-p01-cured.False]" in result.stdout
    assert len(project.trials("test_twins")) == 4  # no cell ran twice


def test_a_row_says_what_happened(ran):
    row = ran.cell("foreign_library[faulty")
    assert (row.case, row.variant, row.device) == ("foreign_library", "faulty", "host")
    assert (row.outcome, row.library, row.code) == ("cuda_error", "cuda", 710)
    assert row.signature == "cuda_error:cuda:cudaErrorAssert"
    row = ran.cell("t04+03")
    assert (row.threads, row.processes, row.layout) == (4, 2, "4+3")
    row = ran.cell("sometimes[faulty-g00-t01-p01-rare.True")
    assert (row.trials, row.hits) == (4, 1)
    assert (row.rate_low, row.rate_high) == pytest.approx((0.00631, 0.80588), abs=1e-5)


def test_reasons_name_the_cause(ran):
    assert "fixture 'lock' cannot be pickled" in ran.cell("unpicklable").reason
    assert "no clean-up" in ran.cell("-teardown").reason
    assert ran.cell("body_skip").reason == "from the body"
    assert ran.cell("cured_upstream[faulty").reason.startswith("fixed upstream (pytest ")


def test_reused_processes_last_until_a_fault_and_say_so(ran):
    trials = ran.trials("test_reuse")
    assert [trial["fresh"] for trial in trials] == [True, False, False, True, False, False]
    pids = [(ran.path / "out" / trial["logs"][0]).read_text() for trial in trials]
    assert len(set(pids[:3])) == len(set(pids[3:])) == 1 and pids[0] != pids[3]


def test_the_terminal_shows_the_matrix_then_the_failing_line(ran):
    output = ran.result.stdout
    assert output.index("reproduced: wrong_result in rank") < output.index("first in rank 0")
    assert 'assert fixed, "that one"' in output


def test_a_rerun_command_runs_that_cell_alone(ran):
    ran.run("-k", "test_twins", "--threads", "2+1,3", "--trials", "2", out="flags")
    assert list(ran.table("flags").layout.unique()) == ["2+1", "3"]
    cell = ran.cell("faulty-g00-t02+01", "flags")
    assert ran.gpurepro(*shlex.split(cell.rerun)[1:], "--out", "again").returncode == 0
    (again,) = ran.table("again").itertuples()
    assert (again.id, again.verdict, again.trials) == (cell.id, "reproduced", 2)


@pytest.mark.parametrize("module", ["conftest", "plugin"])
def test_a_projects_hook_can_still_stop_a_cell(project, module):
    project.write("conftest.py", "pytest_plugins = ['plugin']")
    project.write(
        f"{module}.py",
        """
        import pytest

        def pytest_runtest_setup(item):
            if "second" in item.name:
                pytest.skip("by the hook")
        """,
    )
    project.cases("""
        @case(gpus=[0])
        def test_first(rank): pass

        @case(gpus=[0])
        def test_second(rank):
            open("ran", "w").close()
    """)
    assert project.pytest().returncode == 0
    assert not (project.path / "ran").exists()
    assert project.cell("second").reason == "by the hook"


def test_an_exclusive_cell_runs_alone(project):
    project.cases("""
        import os, time

        def visit(alone):
            os.mkdir(f"in/{os.getpid()}")
            time.sleep(0.1)
            assert not alone or len(os.listdir("in")) == 1
            os.rmdir(f"in/{os.getpid()}")

        @case(gpus=[0], trials=3)
        def test_before(rank): visit(False)

        @case(gpus=[0], trials=3, exclusive=True)
        def test_alone(rank): visit(True)

        @case(gpus=[0], trials=3)
        def test_after(rank): visit(False)
    """)
    (project.path / "in").mkdir()
    assert project.run("--jobs", "4").returncode == 0


@pytest.mark.slow
def test_inline_runs_in_pytests_process_and_reaches_the_debugger(project):
    project.cases("""
        import os

        @case(gpus=[0], threads=[1, 2])
        def test_it(rank):
            parent = os.getppid()
            if rank.index == rank.size - 1:
                raise ValueError(f"child of {parent}")
            rank.barrier()
    """)
    assert "--inline runs one cell" in project.run("--inline", out="both").stdout
    assert project.run("--inline", "-k", "t02").returncode == 1
    assert f"child of {os.getpid()}" in project.cell("t02").reason
    debugged = project.pytest("--gpurepro-inline", "--pdb", "-k", "t01", out="debugged")
    assert "-> raise ValueError" in debugged.stdout


def test_every_rate_that_counts_warm_trials_says_so(project):
    project.cases("""
        import os

        @case(gpus=[0], reusable=True, trials=40, params={"fails": [False, True]})
        def test_it(rank):
            assert not (rank.cell.params["fails"] and os.environ.get("SEEN"))
            os.environ["SEEN"] = "1"
    """)
    printed = project.run().stdout
    assert list(project.table().warm) == [39, 20]
    assert "20 of 40 trials, 20 in a warm process" in project.cell("True").reason
    pages = [(project.path / "out" / name).read_text() for name in ("matrix.md", "report.html")]
    for text in (printed, *pages):
        assert "0/40 hit (under 7.22%), 39 in a warm process" in text
    assert "7.22% (95%), 39 in a warm process" in pages[1]
