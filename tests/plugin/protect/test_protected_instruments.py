"""Trials, the leak check and instruments, applied to protected tests on the mock driver."""

import pytest


@pytest.mark.slow
def test_trials_find_a_rare_fault_and_report_each_test_once(suite):
    suite.tests(
        '''
        def documented():
            """
            >>> work()
            """

        def test_rare():
            note("runs")
            if len(open("runs").read()) == 2:
                silent()

        def test_steady(): work()
        def test_skips(): note("skips"); pytest.skip("no")
        '''
    )
    done = suite.run("--gpurepro-trials=3", "--doctest-modules", "test_it.py")
    assert done.summary == "1 failed, 2 passed, 1 skipped", done.stdout
    assert "It failed in 1 of 3 trials." in done.texts["test_rare"]
    row = suite.project.cell("test_rare")
    assert (row.trials, row.hits, row.verdict) == (3, 1, "fail")
    assert "--gpurepro-trials 3" in row.rerun
    assert suite.project.cell("test_steady").trials == 3 and len(suite.lines("skips")) == 1


def test_a_leak_is_confirmed_by_repeating_its_test(suite):
    suite.tests(
        """
        import functools

        @functools.cache
        def workspace(): return gpu().alloc(8 << 20)

        @pytest.fixture(scope="class")
        def large():
            memory = gpu().alloc(64 << 20)
            yield
            gpu().free(memory)

        def test_caches(): workspace()
        def test_clean(): note("clean"); work()
        def test_leaks(): gpu().alloc(4 << 20)

        class TestHidden:
            def test_first(self, large): pass
            def test_leaks_as_a_fixture_ends(self, large): gpu().alloc(4 << 20)

        def test_once():
            assert not os.path.exists("once")
            note("once")
            gpu().alloc(4 << 20)
        """
    )
    done = suite.run("--gpurepro-leak-check")
    failed = {name for name, outcome in done.outcomes.items() if outcome != "passed"}
    assert failed == {"test_leaks", "test_leaks_as_a_fixture_ends"}, done.stdout
    assert "leak: 4,194,304 bytes per repeat" in done.texts["test_leaks"]
    assert "not checked for a leak" in done.stdout and len(suite.lines("clean")) == 1
    assert suite.run("--gpurepro-leak-check", protect=False).returncode == 4


@pytest.mark.slow
def test_guard_finds_an_overrun_that_passes_without_it(suite):
    suite.tests(
        """
        def test_overrun():
            gpu().launch("fill", gpu().alloc(1024), 260, 7)

        def test_clean(): work()

        @pytest.mark.gpurepro_poisons
        def test_marked(): silent()
        """
    )
    assert suite.run().summary == "3 passed"
    done = suite.run("--gpurepro-guard")
    assert done.summary == "1 failed, 2 passed", done.stdout
    assert "rerun: pytest --gpurepro-protect --gpurepro-guard " in done.texts["test_overrun"]
    assert suite.verdicts() == {"test_overrun": "fail", "test_clean": "pass", "test_marked": "pass"}


@pytest.mark.slow
def test_shake_finds_a_race_and_does_not_pass_what_it_could_not_shake(suite):
    suite.tests(
        """
        @pytest.mark.parametrize("waits", [False, True])
        def test_copy(waits):
            first, second = gpu().stream(), gpu().stream()
            source, target = gpu().alloc(4), gpu().alloc(4)
            gpu().launch("fill", source, 1, 7, stream=first)
            if waits:
                gpu().wait(second, on=first)
            gpu().launch("copy", target, source, 1, stream=second)
            assert gpu().read(target) == [7]

        def test_no_gpu(): pass
        """
    )
    done = suite.run("--gpurepro-shake", "--gpurepro-trials=2")
    assert done.summary == "1 failed, 1 passed, 1 xfailed", done.stdout
    assert "held back stream 0" in done.texts["test_copy[False]"]
    assert suite.verdicts()["test_no_gpu"] == "inconclusive"


@pytest.mark.slow
def test_a_sanitizers_report_fails_the_test(suite, sanitizer):
    suite.tests("def test_a(): work()\ndef test_b(): crash()")
    done = suite.run("--gpurepro-sanitizer=memcheck")
    assert done.outcomes == {"test_a": "passed", "test_b": "failure"}, done.stdout
    assert "SIGSEGV" in done.texts["test_b"]
    report = "========= Invalid __global__ write of size 4 bytes\n========= ERROR SUMMARY: 1 error"
    done = suite.run("--gpurepro-sanitizer=memcheck", "-k", "test_a", env={"TOOL_SAYS": report})
    assert "Invalid __global__ write" in done.texts["test_a"] and done.returncode == 1
