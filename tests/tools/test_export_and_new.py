import subprocess
import sys

import pytest

CASE = """
    import pytest
    from gpurepro import Rank
    from mine import ring

    UNUSED = CudaError(700)

    def double(x):
        return 2 * x

    @pytest.mark.parametrize("label", ["it's ''' \\\\ odd"])
    @case(
        gpus=[0], threads=[1, (2, 1)], params={"scale": [double]}, env={"MODE": ["a b"]},
        faulty=lambda cell: WrongResult() if cell.ranks > 1 else None,
    )
    def test_ring(rank: Rank, fixed, label):
        assert label == "it's ''' \\\\ odd"
        ring.run(rank, fixed, rank.cell.params["scale"])
"""
RING = """
    import os

    def run(rank, fixed, scale):
        from .steps import last
        assert os.environ["MODE"] == "a b" and rank.once(list) is rank.once(list)
        total = sum(rank.broadcast(scale(rank.index), root=r) for r in range(rank.size))
        assert total == 6
        assert fixed or rank.index != last(rank), "the last rank is wrong"
"""


def alone(script, *arguments):
    """With nothing importable but the standard library."""
    command = [sys.executable, "-I", "-S", script.name, *arguments]
    return subprocess.run(command, cwd=script.parent, capture_output=True, text=True, timeout=120)


def test_the_script_shows_the_fault_and_the_fix_with_nothing_installed(project):
    project.cases(CASE)
    project.write("mine/__init__.py", "")
    project.write("mine/ring.py", RING)
    project.write("mine/steps.py", "def last(rank):\n    return rank.size - 1")
    done = project.gpurepro("export", "--out", "sent/bug.py")
    assert done.returncode == 0, done.stdout
    script = project.path / "sent/bug.py"
    observed = "Observed in trial 1: AssertionError in rank 2: the last rank is wrong"
    assert f"#     {observed}" in script.read_text()
    assert "gpurepro" not in script.read_text()
    faulty, fixed = alone(script), alone(script, "--fixed")
    assert (faulty.returncode, faulty.stdout.splitlines()[-1]) == (1, observed)
    assert (fixed.returncode, fixed.stdout.splitlines()[-1]) == (0, "Observed: no fault in 1 trial")


@pytest.mark.parametrize(
    ("body", "observed"),
    [
        ("os._exit(0)", "crash: process 0 ended with status 0"),
        ("time.sleep(60)", "hang"),
        ("return (1 / 0 for _ in 'a')", "AssertionError in rank 0: its code never ran"),
    ],
)
def test_the_script_sees_an_early_exit_and_a_hang(project, body, observed):
    project.cases(f"import os, time\n@case(gpus=[0], timeout=0.3)\ndef test_it(rank):\n    {body}")
    assert f"Observed in trial 1: {observed}" in project.gpurepro("export").stdout


def test_a_body_that_skips_is_no_fault_of_the_script(project):
    project.cases("""
        from unittest import SkipTest

        @case(gpus=[0])
        def test_it(rank):
            raise SkipTest("NCCL is not installed")
    """)
    assert "(not run when exported: NCCL is not installed)" in project.gpurepro("export").stdout
    done = alone(project.path / "repro_it.py")
    assert (done.returncode, done.stderr) == (3, "Cannot run: NCCL is not installed\n")


def test_a_value_that_cannot_be_written_down_is_named(project):
    project.cases("""
        import pytest

        @pytest.fixture
        def folder(tmp_path):
            return tmp_path

        @case(gpus=[0])
        def test_it(rank, folder): pass
    """)
    done = project.gpurepro("export")
    assert (done.returncode, "'folder' is a PosixPath" in done.stdout) == (2, True)


@pytest.mark.parametrize("fixture", ["tmp_path", "monkeypatch"])
def test_a_fixture_that_only_pytest_can_make_is_named(project, fixture):
    project.cases(f"@case(gpus=[0])\ndef test_it(rank, {fixture}): pass")
    done = project.gpurepro("export")
    assert (done.returncode, f"'{fixture}' is a fixture of pytest's" in done.stdout) == (2, True)


def test_a_new_case_runs_as_generated_and_is_never_overwritten(project):
    assert project.gpurepro("new", "my-bug", "--host").returncode == 0
    assert project.run().returncode == 0
    assert set(project.table().verdict) == {"reproduced", "pass"}
    assert project.gpurepro("new", "my_bug").returncode == 2
    assert project.gpurepro("new", "../up").returncode == 2
