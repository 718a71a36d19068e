"""Real pytest and unittest runs: what they quote is no error, and what their tests hit is."""

import json
import sys

import pytest

from gpurepro._logs import suites
from gpurepro._logs.escapes import uncoloured
from gpurepro._logs.scanner import Scanner, scan

# Every GPU error in this suite is only quoted. Tests named `wrong` fail.
QUOTING = """
    import unittest, warnings
    import pytest

    TEXT = "CUDA error: device-side assert triggered"
    TEXTS = [TEXT, "a ] b\\ncudaErrorAssert", "[CUFFT_EXEC_FAILED"]

    def deprecated(text):
        warnings.warn("old", stacklevel=2)

    @pytest.mark.parametrize("text", TEXTS)
    def test_green_id(text):
        deprecated("CUBLAS_STATUS_ALLOC_FAILED")

    @pytest.mark.xfail(reason=f"on some of the older cards, this gives {TEXT}")
    def test_green_xfail():
        raise RuntimeError(TEXT)

    @pytest.mark.skip(reason="No CUDA GPUs are available")
    def test_green_skip():
        pass

    @pytest.mark.parametrize("text", TEXTS)
    def test_wrong_value(text):
        '''Not cudaErrorAssert.'''
        name = "CUBLAS_STATUS_ALLOC_FAILED"  # nor ncclSystemError
        assert text == "cudaErrorIllegalAddress"

    def test_wrong_list():
        assert TEXTS == list(reversed(TEXTS))

    def test_wrong_message():
        with pytest.raises(RuntimeError, match="cudaErrorIllegalAddress"):
            raise RuntimeError("something else")

    class Old(unittest.TestCase):
        def test_green_docstring(self):
            '''Translates CUDA error: out of memory.'''

        @unittest.skip("CUDA out of memory")
        def test_green_skipped(self):
            pass

        def test_wrong_subtest(self):
            '''Tells cudaErrorAssert apart.'''
            with self.subTest(text=TEXT):
                self.assertEqual(TEXT, "cudaErrorAssert")

        def test_wrong_lists(self):
            self.assertEqual(TEXTS, TEXTS[::-1])

        def test_wrong_member(self):
            self.assertIn("cudaErrorAssert", "fine")

        def test_wrong_regex(self):
            with self.assertRaisesRegex(RuntimeError, "CUDA out of memory"):
                raise RuntimeError("something else")
"""
# Each of these tests really hits the error in its name.
HITTING = """
    import subprocess, sys, threading, unittest
    import pytest

    def fail(name):
        raise RuntimeError("CUFFT_" + name)

    @pytest.mark.parametrize("text", ["cudaErrorAssert"])
    def test_invalid_plan(text):
        fail("INVALID_PLAN")

    def test_alloc_failed():
        print("    CUFFT_" + "ALLOC_FAILED")
        assert 1 == 2

    def test_invalid_type():
        with pytest.raises(RuntimeError, match="cudaErrorAssert"):
            fail("INVALID_TYPE")

    def test_invalid_value():
        try:
            fail("INVALID_VALUE")
        except RuntimeError as error:
            raise ExceptionGroup("workers", [error]) from None

    def test_internal_error():
        thread = threading.Thread(target=fail, args=["INTERNAL_ERROR"])
        thread.start()
        thread.join()

    def test_exec_failed():
        assert False, "a worker said: CUFFT_" + "EXEC_FAILED"

    class Old(unittest.TestCase):
        def test_setup_failed(self):
            '''Has a docstring.'''
            fail("SETUP_FAILED")

        def test_invalid_size(self):
            print("CUFFT_" + "INVALID_SIZE", file=sys.stderr)
            self.assertEqual("a", "b")
"""
STYLES = [
    "pytest -v",
    "pytest -vv -rA --showlocals --xfail-tb --durations=0 --color=yes",
    "pytest -q --tb=short --showlocals",
    "pytest -sv --tb=native --setup-show",
    "unittest -v",
]


def as_stored(output):
    """As printed, by a CI system, by Docker and on Windows."""
    lines = output.splitlines(keepends=True)
    yield output
    yield "".join(f"2031-01-02T03:04:{n % 60:02}Z {line}" for n, line in enumerate(lines))
    yield "".join(json.dumps({"log": line, "stream": "stdout"}) + "\n" for line in lines)
    yield output.replace("\n", "\r\n")


@pytest.mark.parametrize("style", [*STYLES, "pytest --tb=line", "pytest --collect-only"])
def test_what_a_suite_only_quotes_is_no_error(project, style):
    project.write("test_it.py", QUOTING)
    output = project.python("-m", *style.split(), "test_it.py").stdout
    assert "cudaError" in output
    for log in as_stored(output):
        assert [finding.text for finding in scan(log)] == []
    scanner = Scanner()
    for line in output.encode().splitlines(keepends=True):
        scanner.feed(line)
    assert scanner.finish() == []
    assert (suites.failure(uncoloured(output.encode()).decode()) is None) == ("collect" in style)


@pytest.mark.parametrize("style", STYLES)
def test_what_a_suite_hits_is_found(project, style):
    project.write("test_it.py", HITTING)
    output = project.python("-m", *style.split(), "test_it.py").stdout
    codes = range(7, 9) if "unittest" in style else range(1, 9)
    output = f"SKIPPED [1] a.py:1: slow\n{output}    cudaErrorMisalignedAddress\n"
    assert {finding.kind.code for finding in scan(json.dumps(output))} >= {*codes, 716}
    for log in as_stored(output):
        assert sorted(finding.kind.code for finding in scan(log)) == [*codes, 716]


@pytest.mark.parametrize(
    "before",
    [
        "a.py::test_a SKIPPED (slow)    1.2ms",
        "=== XFAILURES ===\n___ test_a ___\nE   KeyError: 1",
        "=== short test summary info ===\nSKIPPED [1] a.py:1: slow",
        "ERROR: test_step (model.run) has failed",
    ],
)
def test_a_report_with_no_last_line_hides_nothing_after_it(before):
    assert [f.kind.code for f in scan(f"{before}\ncudaErrorIllegalAddress")] == [700]


def test_a_programs_own_log_is_not_taken_for_a_suites_report():
    assert suites.failure("ERROR train.py - OSError: disk full\n3 failed uploads") is None


SWEPT = """
    import os, time, unittest
    import pytest

    @pytest.mark.parametrize("text", ["CUDA error: device-side assert triggered"])
    def test_green(text): assert "CUDA" in text
    def test_asserts(): assert 1 == 2
    def test_fails(): pytest.fail("no")
    def test_raises(): {}["key"]
    def test_gpu(): raise RuntimeError("CUDA error: an illegal memory " + "access was encountered")
    def test_segv(): os.kill(os.getpid(), 11)
    @pytest.mark.timeout(0.1)
    def test_slow(): time.sleep(60)
    class Old(unittest.TestCase):
        def test_old(self): self.assertEqual("cudaErrorAssert", "")
"""
OUTCOMES = {
    "pytest -v test_it.py::test_green": ("ok", None, None),
    "pytest -v test_it.py::test_asserts": ("wrong_result", "AssertionError", "test_it.py:7"),
    "pytest --color=yes --tb=short -k fails": ("wrong_result", "Failed", "test_it.py:8"),
    "pytest -q --tb=no -k asserts": ("wrong_result", "AssertionError", None),
    "pytest --tb=native -k raises": ("exception", "KeyError", "test_it.py:9"),
    "pytest -v -k gpu": ("cuda_error", "cudaErrorIllegalAddress", "test_it.py:10"),
    "pytest -k segv": ("crash", "SIGSEGV", "test_it.py:11"),
    "pytest -k slow": ("hang", None, "test_it.py:13"),
    "pytest broken.py": ("exception", "ModuleNotFoundError", "broken.py:1"),
    "unittest -v test_it": ("wrong_result", "AssertionError", "test_it.py:15"),
}


@pytest.mark.slow
def test_a_swept_suite_has_the_outcome_of_its_failure(project):
    project.write("test_it.py", SWEPT)
    project.write("broken.py", "import absent_module\n")
    axis = f"--env=RUN={','.join(OUTCOMES)}"
    command = ["sh", "-c", f"exec {sys.executable} -m $RUN"]
    project.gpurepro("sweep", "--gpus=0", "--out=out", axis, "--", *command)
    found = [
        (trial["outcome"], *map(trial.get("fault", {}).get, ("error", "location")))
        for trial in project.trials()
    ]
    assert dict(zip(OUTCOMES, found, strict=True)) == OUTCOMES
