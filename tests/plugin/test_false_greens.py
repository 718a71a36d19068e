"""Ways for a run to end in success although something failed."""

import pytest


def test_an_xfail_mark_does_not_make_pytest_succeed(project):
    project.cases("import pytest\n@pytest.mark.xfail\n@case(gpus=[0])\ndef test_it(rank): 1 / 0")
    assert project.pytest().returncode == 1


def test_a_failure_that_only_pytest_knows_of_fails_the_command(project):
    project.cases("@case(gpus=[0])\ndef test_it(rank): pass")
    project.write("conftest.py", "def pytest_sessionfinish(session): session.exitstatus = 1")
    assert project.run().returncode == 3


def test_a_crashed_xdist_worker_is_journalled(project):
    project.cases("""
        import os, pytest

        @pytest.fixture
        def fatal():
            yield
            os._exit(1)

        @case(gpus=[0])
        def test_it(rank, fatal): pass
    """)
    project.pytest("-pxdist", "-n1")
    assert project.cell("test_it").verdict == "error"


@pytest.mark.parametrize(
    "body", ["threading.Timer(0.1, lambda: 1 / 0).start()", "threading.Barrier(2).wait(0.01)"]
)
def test_inline_sees_what_a_worker_would(project, body):
    project.cases(f"import threading\n@case(gpus=[0])\ndef test_it(rank): {body}")
    assert project.run("--inline").returncode == 1


@pytest.mark.parametrize("imports", ["import library", "import cupy, library"])
def test_no_ordinary_test_passes_on_the_answer_of_an_absent_cupy(project, imports):
    project.write(
        "conftest.py",
        """
        import importlib.machinery, sys

        class WithoutCupy(importlib.machinery.PathFinder):
            @classmethod
            def find_spec(cls, name, *rest):
                return None if name == "cupy" else super().find_spec(name, *rest)

        sys.meta_path[sys.meta_path.index(importlib.machinery.PathFinder)] = WithoutCupy
        """,
    )
    project.write("library.py", "try: import cupy as xp\nexcept ImportError: import numpy as xp")
    project.cases(f"""
        {imports}

        @case(params={{"kind": [library.xp.float32]}})
        def test_case(rank): pass

        def test_ordinary():
            assert library.xp.all([False])
    """)
    assert "1 failed" in project.pytest(env={"CUDA_VISIBLE_DEVICES": ""}).stdout
    assert project.cell("kind.float32").verdict == "skipped"


def test_a_relative_import_works_with_nothing_on_the_path(project):
    project.write("pytest.ini", "[pytest]\naddopts = --import-mode=importlib")
    project.write("suite/cases/helper.py", "ANSWER = 42")
    project.cases(
        "from .helper import ANSWER\n@case(gpus=[0])\ndef test_it(rank): assert ANSWER == 42",
        "suite/cases/test_it.py",
    )
    arguments = ("-P", "-m", "pytest", "-p", "gpurepro", "--gpurepro-out=out")
    assert project.python(*arguments).returncode == 0


def test_a_known_bug_does_not_hide_a_later_crash_of_another_rank(project):
    project.cases("""
        import ctypes, time

        @case(gpus=[0], processes=[2], known=Raises(ValueError))
        def test_it(rank):
            if rank.index == 0:
                raise ValueError
            time.sleep(1)
            ctypes.string_at(0)
    """)
    assert project.run().returncode == 1
    row = project.cell("test_it")
    assert (row.verdict, row.outcome, row.signature) == ("fail", "crash", "crash:SIGSEGV")
    for view in ("matrix.md", "junit.xml", "report.html"):
        assert "SIGSEGV" in (project.path / "out" / view).read_text()


def test_an_export_says_that_it_lacks_the_set_up(project):
    project.cases("""
        class TestIt:
            def setup_method(self): self.size = 1

            @case(gpus=[0])
            def test_it(self, rank): assert self.size
    """)
    assert "does not repeat" in project.gpurepro("export", "--no-check", "--out=it.py").stdout
    assert "# Warning: it does not repeat" in (project.path / "it.py").read_text()
