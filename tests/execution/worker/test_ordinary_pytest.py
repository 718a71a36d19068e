"""What a test may take for granted under pytest, a case's body may too."""

import json
import re
from pathlib import Path

import pytest

CASES = """
import logging, os, sys, warnings
import pytest

host = dict(gpus=[0])

@case(**host, faulty=WrongResult(match="^assert got == want$"))
def test_values(rank, fixed):
    got, want = [1, 2, 6 + fixed], [1, 2, 7]
    assert got == want

@case(**host, trials=3, reusable=True)
def test_monkeypatch(rank, monkeypatch):
    assert "PATCHED" not in os.environ
    monkeypatch.setenv("PATCHED", "1")
    assert os.environ["PATCHED"] == "1"

@pytest.fixture
def verbose(caplog):
    caplog.set_level(logging.DEBUG, "mine")

@case(**host, trials=2, reusable=True, threads=[1, 3])
def test_caplog(rank, caplog, verbose):
    logging.getLogger("mine").debug("said")
    logging.getLogger("other").debug("unsaid")
    rank.barrier()
    assert caplog.messages == ["said"] * rank.size and "DEBUG    mine:" in caplog.text

@case(**host, trials=2, reusable=True)
def test_capsys_and_recwarn(rank, capsys, recwarn):
    print("out"), print("err", file=sys.stderr), warnings.warn("once")
    with capsys.disabled():
        print("to the log")
    assert capsys.readouterr() == ("out\\n", "err\\n")
    assert [str(each.message) for each in recwarn] == ["once"]

@case(**host)
def test_capfd(rank, capfd):
    os.system("echo native")
    assert capfd.readouterr().out == "native\\n"

@pytest.fixture
def answer():
    return 42

@pytest.mark.timeout(77)
@pytest.mark.usefixtures("answer")
@case(**host, faulty=Raises(ZeroDivisionError))
def test_request(rank, fixed, request):
    assert request.node.originalname == "test_request" and not hasattr(request, "param")
    assert (77,) in [mark.args for mark in request.node.iter_markers("timeout")]
    assert request.node.get_closest_marker("absent") is None
    assert request.config.getoption("--maxfail") == request.config.getoption("maxfail") == 99
    assert request.config.getoption("absent", "default") == "default"
    assert request.getfixturevalue("answer") == 42
    request.addfinalizer(lambda: 1 / fixed)

@case(**host, params={"use": ["request.session", "request.getfixturevalue('cache')"]})
def test_lost(rank, request, use):
    eval(use)

class TestClass:
    def setup_method(self):
        self.made = [1]

    @case(**host)
    def test_setup_method(self, rank):
        assert self.made == [1]

@case(**host, threads=[2], processes=[1, 2], trials=3, reusable=True)
def test_tmp_path(rank, tmp_path):
    (tmp_path / str(rank.index)).touch(exist_ok=False)
    rank.barrier()
    assert len(os.listdir(tmp_path)) == rank.size

@pytest.fixture
def data(tmp_path):
    yield tmp_path / "data"
    assert (tmp_path / "data").exists()

@case(**host)
def test_shared_tmp_path(rank, tmp_path, data):
    (tmp_path / "data").touch()

@case(**host, params={"size": [1, 2], "answer": [0], "scale": [5]})
def test_params(rank, size, answer, scale=3):
    assert (size, answer, scale) == (rank.cell.params["size"], 42, 3)

@case(**host, processes=[1, 3], trials=2)
def test_variables(rank):
    print(os.getenv("MASTER_PORT"))
    wanted = [str(rank.index), str(rank.index), "3"] if rank.size > 1 else [None] * 3
    assert [os.getenv(name) for name in ("RANK", "LOCAL_RANK", "WORLD_SIZE")] == wanted
    assert os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] == "false"
"""


@pytest.fixture(scope="module")
def ran(shared_project):
    shared_project.cases(CASES)
    shared_project.output = shared_project.pytest("--maxfail=99").stdout
    return shared_project


@pytest.mark.parametrize("name", re.findall(r"def test_(?!lost)(\w+)", CASES))
def test_it_works_in_a_body(ran, name):
    cells = ran.table().query("case == @name")
    assert len(cells) and set(cells.verdict) <= {"pass", "reproduced"}, list(cells.reason)


def test_what_a_request_lacks_is_an_error_that_names_it(ran):
    cells = ran.table().query("case == 'lost'")
    assert list(cells.verdict) == ["error"] * 2
    assert "request.session" in cells.reason.iloc[0] and "'cache'" in cells.reason.iloc[1]


def test_the_values_are_shown_with_the_fault(ran):
    details = ran.trials("values[faulty")[0]["fault"]["details"]
    assert details.endswith("assert [1, 2, 6] == [1, 2, 7]\n +  at index 2: 6 != 7")


def test_the_ranks_of_a_trial_have_one_port(ran):
    for trial in ran.trials("variables[plain-g00-t01-p03"):
        (port,) = {(ran.path / "out" / log).read_text() for log in trial["logs"]}
        assert int(port) > 0


def test_a_param_hidden_by_a_fixture_of_pytest_is_named_as_that(project):
    project.cases("@case(gpus=[0], params={'cache': [1]})\ndef test_it(rank, cache): pass")
    project.run()
    assert "it hides the `params=` axis of the same name" in project.cell("test_it").reason


def test_a_name_that_is_no_param_is_still_a_missing_fixture(project):
    project.cases("@case(gpus=[0], params={'size': [1]})\ndef test_it(rank, sise): pass")
    assert "fixture 'sise' not found" in project.pytest().stdout


def test_coverage_sees_the_body_of_a_trial_that_fails(project):
    project.write("library.py", "def used():\n    return 1\ndef unused():\n    return 2\n")
    project.cases(
        """
        import library

        @case(gpus=[0], threads=[2], known=WrongResult())
        def test_it(rank):
            assert rank.index == 0 or library.used() == 2
        """,
        "test_it.py",
    )
    done = project.pytest("-p", "pytest_cov.plugin", "--cov=library", "--cov-report=json")
    report = json.loads((project.path / "coverage.json").read_text())
    assert report["files"]["library.py"]["missing_lines"] == [4], done.stdout


@pytest.mark.slow
def test_the_helpers_hold_a_race_open_and_are_exported(project):
    project.cases("""
        import cupy as cp
        from cuda.bindings import driver
        from gpurepro import call, delay

        @case(faulty=WrongResult())
        def test_race(rank, fixed):
            writer, values = cp.cuda.Stream(non_blocking=True), cp.zeros(2, cp.int32)
            cp.cuda.Device().synchronize()
            delay(writer)
            with writer:
                values.fill(7)
            if fixed:
                writer.synchronize()
            assert values[0] == 7

        @case(known=CudaError("CUDA_ERROR_INVALID_DEVICE"))
        def test_call(rank):
            assert call(driver.cuDeviceGetCount) == 1
            call(driver.cuDeviceGet, 9)
    """)
    done = project.run("--device=emulated")
    assert list(project.table().verdict) == ["reproduced", "pass", "reproduced"], done.stdout
    assert "assert array(0, dtype=int32) == 7" in project.trials("faulty")[0]["fault"]["details"]
    assert project.trials("test_call")[0]["fault"]["source"] == "call(driver.cuDeviceGet, 9)"
    project.gpurepro("export", "-k", "race", "--no-check", "--out=race.py")
    script = (project.path / "race.py").read_text()
    assert "from gpurepro_helpers import call, delay" in script and "def delay(" in script


@pytest.mark.pytorch
def test_the_manuals_gloo_case_passes_with_its_store_on_loopback(offline):
    manual = (Path(__file__).parents[3] / "docs/cases.md").read_text()
    example = manual.partition("### torch.distributed")[2].split("```")[1].removeprefix("python")
    assert len(example.splitlines()) < 15
    listens = """
@case(gpus=[0], processes=[2])
def test_listens(rank):
    import psutil
    for _ in range(2):
        dist.init_process_group("gloo")
        rank.barrier()
        open_ = [c.laddr.ip for c in psutil.net_connections() if c.status == "LISTEN"]
        assert set(open_) == {"127.0.0.1"}
        rank.barrier()
        dist.destroy_process_group()
        rank.barrier()
"""
    offline.write("cases/test_it.py", example + listens)
    done = offline.run("--preload=torch")
    assert list(offline.table().verdict) == ["pass", "pass"], done.stdout
    assert len(offline.trials("test_sum")) == 20
