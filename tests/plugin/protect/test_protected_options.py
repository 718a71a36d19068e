"""--gpurepro-protect with pytest's own options, other plugins, and cases."""

import json
import re

import pytest

MIXED = """
    def test_a(): print("from a"); work()
    def test_b(): loud()
    def test_c(): work()
    def test_d(): crash()
    def test_e(): work()
"""
OUTCOMES = {f"test_{name}": "failure" if name in "bd" else "passed" for name in "abcde"}


@pytest.mark.slow
def test_x_k_lf_and_s(suite):
    suite.tests(MIXED)
    done = suite.run("-x", "-s")
    assert done.summary == "1 failed, 1 passed" and done.stdout.count("from a") == 1
    assert suite.verdicts()["test_c"] == "not_run"
    done = suite.run("-k", "not test_c")
    assert done.summary == "2 failed, 2 passed, 1 deselected" and "from a" not in done.stdout
    about = json.loads((suite.path / "out" / "run.json").read_text())
    assert about["selection"]["deselected"] == ["test_it.py::test_c"]
    done = suite.run("--lf")
    assert done.outcomes == {"test_b": "failure", "test_d": "failure"}
    assert "rerun previous 2 failures" in done.stdout


@pytest.mark.slow
def test_xdist_goes_on_after_a_file_that_crashes_at_import(suite):
    suite.tests(MIXED + "    def test_f(worker_id): assert worker_id.startswith('gw')")
    suite.tests("crash()", "test_other.py")
    done = suite.run("-p", "xdist", "-n", "2")
    assert done.outcomes == OUTCOMES | {"test_f": "passed", "test_other": "error"}, done.stdout
    assert sorted(suite.verdicts().values()) == ["error"] + ["fail"] * 2 + ["pass"] * 4


def test_a_restart_keeps_named_tests_the_log_and_temporary_files(suite):
    suite.tests(
        """
        import logging

        def test_a(tmp_path):
            logging.warning("before")
            (tmp_path / "evidence").touch()
            loud()
        """,
        "test_a.py",
    )
    suite.tests("import logging\ndef test_b(tmp_path): logging.warning('after')", "test_b.py")
    done = suite.run("test_a.py::test_a", "test_b.py::test_b", "--log-file=log", "--basetemp=tmp")
    assert done.outcomes == {"test_a": "failure", "test_b": "passed"}, done.stdout
    assert [line.split()[-1] for line in suite.lines("log")] == ["before", "after"]
    assert list(suite.path.glob("tmp/*/evidence"))


def test_hooks_that_take_tests_are_called_once_and_with_the_real_ones(suite):
    suite.write(
        "conftest.py",
        """
        import pytest
        from framework import note

        def pytest_report_header(): return "so that the session loads this file too"
        def pytest_deselected(items): note("calls", f"without {items[0].function.__name__}")
        def pytest_collection_finish(session): note("calls", session.items[0].module.__name__)
        def pytest_report_collectionfinish(items): return f"first: {items[0].function.__name__}"

        @pytest.hookimpl(wrapper=True)
        def pytest_runtest_protocol(item):
            note("calls", item.function.__name__)
            return (yield)
        """,
    )
    suite.tests("def test_a(): pass\ndef test_b(): pass")
    done = suite.run("-k", "test_a")
    assert done.returncode == 0 and "first: test_a" in done.stdout, done.stdout
    assert suite.lines("calls") == ["without test_b", "test_it", "test_a"]


def test_a_healthy_suite_reads_as_it_does_without_the_option(suite):
    suite.write(
        "conftest.py",
        """
        def pytest_addoption(parser): parser.addoption("--size")
        def pytest_report_header(): return "the project's header"
        """,
    )
    suite.tests("pytest.skip('a whole file', allow_module_level=True)", "test_skipped.py")
    suite.tests(
        '''
        """
        >>> 1 + 1
        2
        """
        import unittest, warnings

        class Classic(unittest.TestCase):
            @classmethod
            def setUpClass(cls): cls.value = 1
            def test_value(self): self.assertEqual(self.value, 1)
            def test_wrong(self): self.assertEqual(self.value, 2)
            @unittest.expectedFailure
            def test_expected(self): self.fail()

        class Waiting(unittest.IsolatedAsyncioTestCase):
            async def test_async(self): work()

        def test_option(request): assert request.config.getoption("size") == "3"
        def test_warns(): warnings.warn("old", DeprecationWarning)
        def test_records(record_property): record_property("thing", gpu())
        def test_compares(): assert [1, 2] == [1, 3]

        @pytest.mark.xfail(strict=True)
        def test_strict(): pass

        @pytest.fixture
        def broken(): raise ValueError("no")
        def test_broken(broken): pass
        '''
    )
    arguments = ("--size", "3", "--doctest-modules", "--ignore=mock_gpu.py", "-ra", "-v")
    arguments += ("-o", "junit_family=xunit1")
    plain, protected = suite.run(*arguments, protect=False), suite.run(*arguments)
    assert plain.outcomes == protected.outcomes and plain.returncode == protected.returncode == 1

    def text(done):
        without_ours = re.sub(r"=+ gpurepro =+\n.*\n.*\n", "", done.stdout)
        return re.sub(r"=+ (.*) in [\d.]+s.*", r"\1", without_ours)

    assert text(protected) == text(plain)


@pytest.mark.slow
def test_cases_run_as_always_beside_protected_tests(suite):
    suite.write(
        "conftest.py", "import os\ndef pytest_sessionstart(): os.environ['STARTED'] = 'yes'"
    )
    for name in "ab":
        suite.tests(
            f"""
            from gpurepro import Crash, case

            @pytest.fixture(scope="module")
            def word(): return "{name}"

            def test_{name}_before(): silent()

            @case(gpus=[0], faulty=Crash())
            def test_{name}_case(rank, fixed, word):
                assert (word, os.environ["STARTED"]) == ("{name}", "yes")
                fixed or crash()

            def test_{name}_after(): work()
            """,
            f"test_{name}.py",
        )
    done = suite.run()
    assert done.summary == "2 failed, 6 passed", done.stdout
    verdicts = suite.verdicts()
    assert verdicts["test_b_case[faulty-g00-t01-p01]"] == "reproduced"
    assert (verdicts["test_b_before"], verdicts["test_b_after"]) == ("fail", "pass")


def test_a_baseline_finds_a_test_that_has_gone(suite):
    suite.tests("def test_a(): pass\ndef test_b(): pass")
    assert suite.run(out="old").returncode == 0
    suite.tests("def test_a(): pass")
    done = suite.run("--gpurepro-baseline=old")
    assert done.returncode == 1 and "test_it.py::test_b" in done.stdout


def test_a_test_that_a_new_process_cannot_find_is_an_error(suite):
    suite.tests(
        """
        def test_a(): crash()

        @pytest.mark.parametrize("value", [os.getpid()])
        def test_b(value): pass

        @pytest.mark.parametrize("value", [object()], ids=repr)
        def test_c(value): pass
        """
    )
    done = suite.run()
    assert done.summary == "1 failed, 1 passed, 1 error" and "ids=" in done.stdout


FAILS_THE_SESSION = """
    import pytest

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(session):
        yield
        session.testsfailed += 1
"""
FORBIDS_SKIPS = """
    def pytest_sessionfinish(session):
        if session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped"):
            session.exitstatus = 1
"""
HAS_ITS_OWN_LOOP = """
    import pytest

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(session):
        return session.config.hook.pytest_runtest_protocol(item=session.items[0], nextitem=None)
"""
MAY_POISON = "request.applymarker(pytest.mark.gpurepro_poisons); silent()"


@pytest.mark.parametrize(
    ("conftest", "test", "arguments", "status", "said"),
    [
        ("", "pass", ["missing.py"], 4, "not found: missing.py"),
        ("import missing", "pass", [], 4, "No module named 'missing'"),
        ("", "pass", ["--pdb"], 4, "a debugger cannot"),
        ("", "pass", ["--gpurepro-shard=1/2"], 4, "cannot be combined"),
        ("", "pass", ["--gpurepro-require-gpus=2"], 3, "asks for 2 real GPUs"),
        ("", "pytest.exit('enough', 7)", [], 7, "enough"),
        ("def pytest_sessionfinish(session): session.exitstatus = 9", "pass", [], 9, "1 passed"),
        ("def pytest_runtest_makereport(): 1 / 0", "pass", [], 3, "ZeroDivisionError"),
        (FAILS_THE_SESSION, "pass", [], 1, "1 passed"),
        (FAILS_THE_SESSION, MAY_POISON, [], 1, "1 passed"),
        (FORBIDS_SKIPS, "pytest.skip()", [], 1, "1 skipped"),
        (HAS_ITS_OWN_LOOP, "pass", [], 2, "runs the tests unprotected"),
        ("import os\ndef pytest_unconfigure(): os._exit(0)", "pass", [], 0, "1 passed"),
        ("import os\ndef pytest_unconfigure(): os._exit(1)", "pass", [], 1, "exited with status 1"),
    ],
)
def test_other_endings_keep_their_exit_status(suite, conftest, test, arguments, status, said):
    suite.write("conftest.py", conftest)
    suite.tests(f"def test_a(request): {test}")
    done = suite.run(*arguments)
    assert done.returncode == status and said in done.stdout, done.stdout


def test_asyncio(suite):
    pytest.importorskip("pytest_asyncio")
    suite.tests(MIXED.replace("def ", "async def "))
    done = suite.run("-p", "pytest_asyncio.plugin", "--asyncio-mode=auto")
    assert done.outcomes == OUTCOMES, done.stdout


def test_a_random_order_is_that_of_its_printed_seed(suite):
    pytest.importorskip("pytest_randomly")
    suite.tests(
        "".join(
            f"def test_{n}(): {'silent()' if n % 5 else 'pass'}\n" for n in (0, 1, 5, 10, 15, 20)
        )
    )
    done = suite.run("-p", "pytest_randomly")
    seed = re.search(r"--randomly-seed=\d+", done.stdout)[0]
    assert done.summary == "1 failed, 5 passed"
    assert list(done.outcomes) == list(
        suite.run("-p", "pytest_randomly", seed, protect=False).outcomes
    )


@pytest.mark.slow
@pytest.mark.parametrize("how", ["pytest-cov", "xdist", "coverage run"])
def test_coverage_counts_every_process(suite, how):
    pytest.importorskip("pytest_cov")
    suite.write("library.py", "".join(f"def {name}():\n    pass\n" for name in "abcd"))
    suite.tests("import library\ndef test_a(): library.a(); loud()\ndef test_b(): library.b()")
    if how == "coverage run":
        pytest_ = ("-m", "pytest", "-p", "gpurepro", "--gpurepro-protect")
        suite.project.python("-m", "coverage", "run", "--source=library", *pytest_)
        done = suite.project.python("-m", "coverage", "report", "-m")
    else:
        more = ("-p", "xdist", "-n", "2") if how == "xdist" else ()
        done = suite.run(
            "-p", "pytest_cov.plugin", "--cov=library", "--cov-report=term-missing", *more
        )
    assert re.search(r"library.py +8 +2 +75% +6, 8", done.stdout), done.stdout
