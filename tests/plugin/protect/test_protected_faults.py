"""--gpurepro-protect on the mock driver: each way for a test to end its process."""

import os
import signal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

BAD = {40: "loud", 80: "silent", 120: "crash", 160: "stuck"}


@pytest.fixture(scope="module")
def two_hundred(shared_suite):
    shared_suite.write("conftest.py", "import framework\n")
    shared_suite.tests(
        f"""
        @pytest.fixture(scope="session")
        def wide():
            note("fixture", "up")
            yield
            note("fixture", "down")

        NUMBERS = list(range(200))
        NUMBERS[160] = pytest.param(160, marks=pytest.mark.timeout(2))

        @pytest.mark.parametrize("n", NUMBERS)
        def test_it(n, wide):
            note("order", n)
            print("output of", n)
            work()
            globals()[{BAD}.get(n, "work")]()
        """
    )
    return shared_suite.run()


def test_four_bad_tests_of_two_hundred_fail_and_no_others(two_hundred, shared_suite):
    expected = {f"test_it[{n}]": "failure" if n in BAD else "passed" for n in range(200)}
    assert two_hundred.outcomes == expected, two_hundred.stdout
    assert (two_hundred.returncode, two_hundred.summary) == (1, "4 failed, 196 passed")
    assert shared_suite.lines("order") == [str(n) for n in range(200)]


def test_each_failure_says_what_happened_and_where(two_hundred):
    loud, silent, crash, stuck = (two_hundred.texts[f"test_it[{n}]"] for n in BAD)
    assert "gpu().sync()" in loud and "cudaErrorIllegalAddress (700) in the test" in loud
    assert silent.startswith("cudaErrorIllegalAddress (700) in the test")
    assert "killed by SIGSEGV in the test" in crash and "ctypes.string_at(0)" in crash
    assert "stuck in the test, and killed at the limit of 2 s" in stuck
    assert "pluggy" not in crash + stuck
    assert all(f"output of {n}\n" in two_hundred.stdout for n in BAD)
    assert "output of 41" not in two_hundred.stdout


def test_only_the_children_import_the_framework_and_set_fixtures_up(two_hundred, shared_suite):
    assert len(shared_suite.lines("imports")) == 5
    assert shared_suite.lines("fixture") == ["up", "down"] * 2 + ["up", "up", "up", "down"]


def test_the_run_folder_has_a_row_for_each_test(two_hundred, shared_suite):
    table = shared_suite.project.table()
    failed = table[table.verdict == "fail"]
    assert len(table) == 200 and (table.verdict == "pass").sum() == 196
    assert list(failed.outcome) == ["cuda_error", "cuda_error", "crash", "hang"]
    assert failed.rerun.iloc[0] == "pytest --gpurepro-protect 'test_it.py::test_it[40]'"
    (log,) = shared_suite.project.trials("[120]")[0]["logs"]
    assert "output of 120" in (shared_suite.path / "out" / log).read_text()
    assert "test_it[120]" in (shared_suite.path / "out" / "report.html").read_text()


def test_without_the_option_one_line_names_it(suite):
    suite.tests("def test_a(): loud()\ndef test_b(): work()\ndef test_c(): assert 0")
    done = suite.run(protect=False)
    (line,) = (each for each in done.stdout.splitlines() if "gpurepro:" in each)
    assert "cudaErrorIllegalAddress" in line and "--gpurepro-protect" in line
    assert done.summary == "3 failed" and not (suite.path / "out").exists()
    assert "gpurepro:" not in suite.run("-k", "test_c", protect=False).stdout
    done = suite.run("-k", "test_b", "--gpurepro-guard", protect=False)
    assert "--gpurepro-guard did nothing" in done.stdout


ENDINGS = {
    "work()": "passed",
    "assert 0": "failure",
    "pytest.skip('no')": "skipped",
    "loud()": "failure",
    "silent()": "failure",
    "silent(); pytest.skip('no')": "failure",
    "silent(); pytest.xfail('known')": "failure",
    "crash()": "failure",
    "os.abort()": "failure",
    "os._exit(0)": "failure",
    "request.addfinalizer(silent)": "error",
    "request.addfinalizer(os.abort)": "error",
    "request.applymarker(pytest.mark.xfail); loud()": "failure",
    "request.applymarker(pytest.mark.gpurepro_poisons); silent()": "passed",
    "request.addfinalizer(work); silent()": "failure",
    "request.addfinalizer(os.abort); loud()": "failure",
}


@pytest.mark.slow
@settings(max_examples=4, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.permutations([*ENDINGS, *["work()"] * 8]), st.integers(0, 23))
def test_random_endings_are_each_reported_once(suite, endings, cut):
    endings = endings[:9] if cut else endings  # hypothesis's first example has them all
    (suite.path / "order").unlink(missing_ok=True)
    bodies = [f"def test_{n}(request): note('order', {n}); {e}\n" for n, e in enumerate(endings)]
    suite.tests("".join(bodies[: cut % 9]), "test_a.py")
    suite.tests("".join(bodies[cut % 9 :]), "test_b.py")
    done = suite.run()
    expected = {f"test_{n}": ENDINGS[ending] for n, ending in enumerate(endings)}
    assert done.outcomes == expected, done.stdout
    assert suite.lines("order") == [str(n) for n in range(len(endings))]
    verdicts = {"passed": "pass", "skipped": "skipped", "failure": "fail", "error": "fail"}
    assert suite.verdicts() == {name: verdicts[each] for name, each in expected.items()}
    assert done.returncode == bool({"failure", "error"} & set(expected.values()))


def test_a_marked_test_may_poison_and_does_not_count_towards_the_cap(suite):
    suite.tests(
        """
        @pytest.fixture
        def cleans_up():
            yield
            work()

        @pytest.mark.gpurepro_poisons
        def test_expects_it(cleans_up):
            with pytest.raises(RuntimeError, match="ILLEGAL_ADDRESS"):
                loud()

        @pytest.mark.gpurepro_poisons
        def test_does_not_poison(): work()

        def test_after(): work()
        """
    )
    done = suite.run("--gpurepro-max-restarts=0", "--strict-markers")
    assert (done.returncode, done.summary) == (0, "3 passed"), done.stdout
    assert len(suite.lines("imports")) == 2


def test_the_mark_excuses_only_cuda_errors_in_the_teardown(suite):
    suite.tests(
        """
        @pytest.fixture
        def checks():
            yield
            assert False, "a wrong value on cuda:0"

        @pytest.mark.gpurepro_poisons
        def test_a(checks): silent()
        """
    )
    assert suite.run().outcomes == {"test_a": "error"}


def test_mocks_and_a_capture_that_a_fixture_holds_open_are_left_alone(suite):
    suite.write(
        "torch.py",
        """
        class cuda:
            is_current_stream_capturing = lambda: cuda.capturing
            capturing = False
        """,
    )
    suite.tests(
        """
        import ctypes, sys, torch

        def test_mocks_ctypes(monkeypatch): monkeypatch.setattr(ctypes, "CDLL", lambda *_: 1)

        def test_hides_the_bindings(monkeypatch):
            work()
            monkeypatch.setitem(sys.modules, "cuda.bindings", None)

        @pytest.fixture
        def stream():
            gpu().begin_capture(stream := gpu().stream())
            torch.cuda.capturing = True
            yield stream
            torch.cuda.capturing = False
            assert gpu().end_capture(stream)[1] == 1

        def test_captured(stream): gpu().launch("nothing", stream=stream)
        def test_leaves_it_open(): gpu().begin_capture(gpu().stream())
        def test_after(): work()
        """
    )
    done = suite.run()
    assert done.summary == "1 failed, 4 passed", done.stdout
    assert "cudaErrorStreamCaptureUnsupported" in done.texts["test_leaves_it_open"]


def test_a_fault_in_a_wide_fixture_is_named_and_not_tried_again(suite):
    suite.tests(
        """
        @pytest.fixture(scope="module")
        def faulty(): note("set_up"); silent()

        @pytest.fixture(scope="module", params=[crash, work])
        def either(request): note("set_up"); request.param()

        def test_a(faulty): note("ran")
        def test_b(faulty): note("ran")
        def test_c(either): pass
        def test_d(either): pass
        def test_e(): work()
        """
    )
    done = suite.run()
    assert done.summary == "3 passed, 4 errors", done.stdout
    for name in ("test_a", "test_b"):
        assert "cudaErrorIllegalAddress (700) in the fixture 'faulty'" in done.texts[name]
    assert "SIGSEGV in the fixture 'either'" in done.texts["test_d[crash]"]
    assert len(suite.lines("set_up")) == 3 and not (suite.path / "ran").exists()


@pytest.mark.slow
def test_a_fault_or_a_crash_at_import_is_an_error_of_that_file(suite):
    suite.tests("silent()\ndef test_a(): pass", "test_a.py")
    suite.tests("print('last words')\ncrash()\ndef test_b(): pass", "test_b.py")
    suite.tests("def test_c(): loud()\ndef test_d(): work()", "test_c.py")
    done = suite.run("--continue-on-collection-errors")
    assert done.summary == "1 failed, 1 passed, 2 errors", done.stdout
    assert "cudaErrorIllegalAddress (700) at the import of test_a.py" in done.texts["test_a"]
    assert "SIGSEGV at the import of test_b.py" in done.texts["test_b"]
    assert "last words" in done.texts["test_b"]
    assert suite.verdicts()["test_a.py"] == "error"


@pytest.mark.parametrize("ending", ["silent", "crash"])
def test_a_fault_in_conftest_is_named(suite, ending):
    suite.write("conftest.py", f"import framework\nframework.{ending}()")
    suite.tests("def test_a(): pass")
    done = suite.run()
    assert done.returncode == 2 and "at start-up, in a conftest.py" in done.stdout, done.stdout


def test_a_crash_at_exit_is_not_green(suite):
    suite.tests("import atexit\ndef test_a(): atexit.register(crash)")
    done = suite.run()
    assert done.returncode == 1 and "SIGSEGV as the process exited" in done.texts["test_a"]


@pytest.mark.slow
def test_each_kind_of_limit_ends_a_stuck_test(suite):
    suite.write("pytest.ini", "[pytest]\ntimeout = 2\n")
    suite.tests(
        """
        def test_in_python(): time.sleep(600)

        @pytest.mark.timeout(1, method="thread", func_only=True)
        def test_in_the_driver():
            stuck()
            gpu().sync()

        @pytest.mark.timeout(0)
        def test_unlimited(): work()
        """
    )
    done = suite.run()
    assert done.summary == "2 failed, 1 passed", done.stdout
    assert "Timeout" in done.texts["test_in_python"]
    assert "limit of 1 s" in done.texts["test_in_the_driver"]
    assert "gpu().sync()" in done.texts["test_in_the_driver"]


def test_after_a_broken_gpu_the_rest_are_not_run_and_not_blamed(suite):
    suite.tests(
        """
        def test_a(): work()

        @pytest.mark.gpurepro_poisons
        def test_b(): silent(); note("broken0")

        def test_c(): note("ran")
        """
    )
    done = suite.run()
    assert done.outcomes == {"test_a": "passed", "test_b": "error", "test_c": "skipped"}
    assert "not run: Mock GPU" in done.texts["test_c"] and not (suite.path / "ran").exists()
    assert suite.verdicts() == {"test_a": "pass", "test_b": "error", "test_c": "not_run"}
    assert done.returncode == 1


def test_the_cap_on_restarts_stops_the_run(suite):
    suite.tests("def test_a(): crash()\ndef test_b(): loud()\ndef test_c(): pass")
    done = suite.run("--gpurepro-max-restarts=1")
    assert (done.returncode, done.summary) == (1, "2 failed, 1 skipped")
    assert "--gpurepro-max-restarts raises it" in done.stdout
    assert suite.verdicts()["test_c"] == "not_run"


def test_no_context_is_made_for_a_suite_that_has_none(suite):
    suite.tests(
        """
        import ctypes

        def test_a(): assert "libcuda" not in open("/proc/self/maps").read()
        def test_b(): ctypes.CDLL("libcuda.so.1").cuInit(0)

        def test_c():
            flags, active = ctypes.c_uint(), ctypes.c_int(1)
            state = ctypes.CDLL("libcuda.so.1").cuDevicePrimaryCtxGetState
            assert state(0, ctypes.byref(flags), ctypes.byref(active)) == active.value == 0
            assert "libcuda" not in open(f"/proc/{os.getppid()}/maps").read()
        """
    )
    assert suite.run().summary == "3 passed"


def test_a_fault_on_a_gpu_that_is_not_current_is_found(suite):
    suite.tests("def test_a(): gpu().use(1); silent(); gpu().use(0)\ndef test_b(): work()")
    done = suite.run(env={"MOCK_GPUS": "2"})
    assert done.outcomes == {"test_a": "failure", "test_b": "passed"}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_the_child_ends_with_the_session(suite, number, wait_until, is_alive):
    suite.tests(
        """
        @pytest.fixture
        def held():
            yield
            note("torn_down")

        def test_a(): pass
        def test_b(held): note("pid", os.getpid()); time.sleep(600)
        """
    )
    arguments = ["-m", "pytest", "-p", "gpurepro", "--gpurepro-protect", "--gpurepro-out=out"]
    interruptible = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with suite.project.start(*arguments, preexec_fn=interruptible) as session:
        wait_until(lambda: (suite.path / "pid").exists() and suite.lines("pid"))
        os.kill(session.pid, number)
        session.communicate(timeout=120)
    wait_until(lambda: not is_alive(int(suite.lines("pid")[0])))
    assert suite.verdicts() == {"test_a": "pass", "test_b": "not_run"}
    if number == signal.SIGINT:
        assert session.returncode == 2 and (suite.path / "torn_down").exists()
