"""Mistakes in cases, options and folders."""

import resource

import pytest

MISTAKES = {
    'faulty=CudaError("cudaErrorIllegalAdress")': "did you mean 'cudaErrorIllegalAddress'",
    "faulty=lambda cell: CudaError(12345)": "12345 is not an error number of cuda",
    "faulty=CudaError(0)": "0 is not an error number",
    'faulty=CudaError("ncclInvalidUsage", library="cublas")': "of nccl, not of cublas",
    "faulty=Hang": "faulty=Hang is a class",
    "faulty=700": "faulty must be a fault",
    'faulty=Crash("SIGOOPS")': "unknown signal 'SIGOOPS'",
    'faulty=WrongResult("(")': "is not a regular expression",
    "faulty=Raises(3)": "Raises takes an exception class",
    "faulty=Hang(), known=Hang()": "cannot be combined",
    'faulty=lambda cell: cell.params["x"]': "faulty= raised KeyError('x')",
    'faulty=Hang(), affected={"cupy": "old"}': "affected= takes version ranges",
    "faulty=Leak(), gpus=[0]": "cannot run with gpus=0",
    "threads=[]": "threads is an empty axis",
    'params={"size": []}': "params 'size' is an empty axis",
    'params={"size": "abc"}': "must be a list of values",
    'params={"size": [1, 1]}': "the same value twice",
    "gpus=2": "gpus must be a list",
    "threads=[0]": "threads must be a whole number from 1",
    "threads=[64], processes=[64]": "4,096 is over the limit of 256",
    'params={n: range(1000) for n in "abcd"}': "1,000,000,000,000 cells is over the limit",
    "threads=range(1, 10**30)": "more values than the limit",
    "timeout=-1": "timeout must be seconds",
    "trials=0": "trials must be a whole number from 1",
    "where=lambda cell: False": "where= leaves no cell",
    "intermittent=True": "needs a fault to describe",
    "thread=[2]": "unknown argument 'thread'",
    'env={"CUDA_VISIBLE_DEVICES": ["0"]}': "vary gpus instead",
    "context=0": "context must be True or False",
    "context=False, leak_check=True": "it needs context=True",
    "context=False, known=Leak()": "it needs context=True",
    "leak_check=5": "leak_check must be True, or",
}
SIGNATURES = {
    "@case(faulty=Hang())\ndef test_it(rank): pass": "must take `fixed`",
    "@case\ndef test_it(rank, fixed): pass": "has no faulty=",
    "@case\ndef test_it(): pass": "must take `rank`",
    "@case\nasync def test_it(rank): pass": "would not run its body",
    "@case\ndef test_it(rank): yield": "would not run its body",
    "@(lambda f: lambda: 0)\n@case\ndef test_it(rank): pass": "lacks functools.wraps",
    "@case\ndef test_it(rank): 1/0\n@case\ndef test_it(rank): pass": "name is used again",
    "class Suite:\n @case\n def test_it(self, rank): pass": "must be named Test*",
    "from unittest import TestCase\nclass TestIt(TestCase):\n @case\n def test_it(self, rank): 0": (
        "be no unittest.TestCase"
    ),
    "@case(known=CudaError('no'))\ndef test_it(rank): pass": "line 2 (@case(known=",
    "@case\ndef it(rank): pass": "would never run: name it test_it",
}
SOURCES = {
    f"@case({arguments})\ndef test_it(rank{', fixed' * ('faulty' in arguments)}): pass": message
    for arguments, message in MISTAKES.items()
} | SIGNATURES
CLEAN = "@case(gpus=[0])\ndef test_it(rank): pass"


@pytest.fixture(scope="module")
def complaints(shared_project):
    for number, source in enumerate(SOURCES):
        shared_project.cases(source, f"cases/test_{number}.py")
    result = shared_project.run()
    assert result.returncode == 2
    assert not (shared_project.path / "out").exists()
    parts = result.stdout.partition("could not be collected")[2].split("\ncases/test_")
    found = {}
    for part in parts[1:]:
        number = int(part.partition(".")[0])
        found[number] = found.get(number, "") + part
    return found


@pytest.mark.parametrize(("number", "message"), list(enumerate(SOURCES.values())))
def test_a_mistake_in_a_case_is_named_at_collection(complaints, number, message):
    assert message in complaints[number]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--threads", "1,x"], "--threads must be a whole number from 1, not 'x'"),
        (["--threads", "200", "--processes", "2"], "400 is over the limit of 256"),
        (["--timeout", "nan"], "--timeout must be seconds"),
        (["--device", "tpu"], "--device must be one of auto, cuda, emulated"),
        (["nowhere.py"], "there is no nowhere.py"),
        (["-k", "a ="], "-k"),
    ],
)
def test_a_bad_option_is_exit_2(project, arguments, message):
    project.cases(CLEAN)
    result = project.run(*arguments)
    assert (result.returncode, message in result.stdout) == (2, True), result.stdout
    assert "Traceback" not in result.stdout


def test_settings_come_from_pyproject_and_flags_win(project):
    project.cases(CLEAN)
    project.write("pyproject.toml", '[tool.gpurepro]\ntrials = 3\nthreads = [2, "2+1"]')
    assert project.run("--trials", "2").returncode == 0
    assert project.table()[["layout", "trials"]].to_numpy().tolist() == [["2", 2], ["2+1", 2]]
    project.write("pyproject.toml", "[tool.gpurepro]\ntrails = 3")
    result = project.run(out="typo")
    assert result.returncode == 2 and "trails is not a setting" in result.stdout


def test_a_run_that_shows_nothing_is_not_a_success(project):
    project.cases("import pytest\n@case(gpus=[0])\ndef test_it(rank): pytest.skip('no')")
    assert project.run().returncode == 3
    assert project.run("-k", "nothing", out="none").returncode == 3
    assert project.pytest(out="by-pytest").returncode == 5


@pytest.mark.slow
def test_a_folder_that_holds_a_run_is_left_alone(project):
    project.cases(CLEAN)
    project.run()
    before = {path: path.read_bytes() for path in (project.path / "out").iterdir()}
    results = [project.run(), project.pytest(), project.pytest("-pxdist", "-n1")]
    assert [result.returncode for result in results] == [2, 4, 4]
    assert all("already holds a run" in result.stdout for result in results)
    assert {path: path.read_bytes() for path in (project.path / "out").iterdir()} == before


def test_an_unwritable_folder_is_named(project):
    project.cases(CLEAN)
    result = project.run(out="cases/test_it.py/out")
    assert result.returncode == 3
    assert "cannot write" in result.stdout and "Traceback" not in result.stdout


def test_a_journal_that_cannot_grow_stops_the_run_and_still_loads(project):
    project.cases("@case(gpus=[0], trials=5000, reusable=True)\ndef test_it(rank): pass")
    limit = (resource.RLIMIT_FSIZE, (50_000, 50_000))  # fails a write as a full disk does
    result = project.run(preexec_fn=lambda: resource.setrlimit(*limit))
    assert result.returncode == 3
    assert "cannot write" in result.stdout and "trials.jsonl" in result.stdout
    cell = project.cell("test_it")
    assert cell.verdict == "not_run" and 0 < cell.trials < 5000


def test_a_project_without_cases_is_left_as_it_was(project):
    project.write(
        "test_plain.py",
        """
        import sys

        def test_it():
            assert not {"pandas", "cupy", "numpy", "msgspec"} & sys.modules.keys()
            table_of_options = {"options", "checks", "holds", "problems", "rates"}
            loaded = {name.split(".")[2] for name in sys.modules if "gpurepro._model." in name}
            assert loaded <= table_of_options
        """,
    )
    result = project.pytest("-q", "-p", "no:cacheprovider", out=None)
    assert result.returncode == 0 and "gpurepro" not in result.stdout
    assert not (project.path / "reports").exists()


def test_pytest_can_print_its_help(project):
    done = project.pytest("--help", out=None)
    assert done.returncode == 0
    assert "as in 1%." in " ".join(done.stdout.split())
