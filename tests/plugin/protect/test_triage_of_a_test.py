"""`gpurepro triage` of an ordinary test, on the mock driver."""

import json
import shlex

import pytest


def triage(suite, name, *arguments, **options):
    done = suite.project.gpurepro("triage", name, "--out", "found", *arguments, **options)
    found = suite.path / "found" / "triage.json"
    return done, json.loads(found.read_text()) if found.exists() else None


NO_GPU = {"MOCK_GPUS": "0"}  # which spares the experiments


@pytest.mark.slow
def test_the_fewest_earlier_tests_that_break_it_are_found(suite):
    suite.write("state.py", "held = set()")
    suite.tests(
        """
        from state import held

        def test_innocent(): pass
        def test_first(): held.add(1)
        def test_crashes(): crash()
        def test_fails(): assert 0
        """,
        "test_a.py",
    )
    suite.tests(
        """
        from state import held

        def test_second(): held.add(2)
        def test_victim(): assert len(held) < 2
        def test_later(): held.add(3)
        """,
        "test_b.py",
    )
    done, found = triage(suite, "test_b.py::test_victim", "--budget=10m", env=NO_GPU)
    assert found["polluters"] == ["test_a.py::test_first", "test_b.py::test_second"], done.stdout
    assert done.returncode == 0 and "test_crashes was left out" in found["not_done"][0]
    assert "fails after these 2 tests" in done.stdout
    again = suite.project.python("-m", *shlex.split(found["rerun"]))
    assert "1 failed, 2 passed" in again.stdout


@pytest.mark.slow
def test_a_test_that_fails_alone_gets_the_usual_experiments(suite):
    suite.tests("def test_a(): work()\ndef test_b(): silent()")
    done, found = triage(suite, "test_it.py::test_b")
    assert (found["polluters"], found["fault"]["code"]) == (None, 700), done.stdout
    assert found["rerun"].startswith("pytest --gpurepro-protect ")
    assert found["experiments"][0]["result"] == "survives"


def test_an_id_must_name_one_test(suite):
    suite.tests("@pytest.mark.parametrize('n', [1, 2])\ndef test_a(n): pass")
    done, _ = triage(suite, "test_it.py::test_a")
    assert done.returncode == 2 and "2 tests (test_a[1], test_a[2]); name one" in done.stdout
    done, _ = triage(suite, "test_it.py::test_b")
    assert done.returncode == 2 and "not found" in done.stdout
