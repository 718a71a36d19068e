"""Triage, from a program that never fails by itself to the operation that must be late."""

import json
import shlex
import sys

import pytest


def triage(project, *arguments):
    done = project.gpurepro("triage", "--out=out", *arguments)
    summary = json.loads((project.path / "out/triage.json").read_text())
    return done, summary


@pytest.fixture(scope="module")
def named(shared_project, equip):
    equip(shared_project).cases("""
        from racy import missing_wait

        RUNS = []

        @case(threads=[2])
        def test_it(rank):
            if rank.index == 0:
                RUNS.append(1)
                assert missing_wait(loads_lazily=len(RUNS) == 1) == 7
    """)
    return triage(shared_project)


@pytest.mark.slow
def test_it_names_the_operation_its_line_and_what_overtook_it(named):
    done, summary = named
    assert done.returncode == 0, done.stdout
    race = summary["race"]
    (held,) = race["held"]
    assert (held["operation"], held["stream"], held["run"]) == ("fill", 1, 2)
    assert held["place"].startswith("racy.py:") and held["source"].endswith("# too late")
    assert held["meanwhile"][0]["source"].endswith("# too early")
    assert race["delays_at_first"] > 1 and race["trials"] == 10 and race["hits"] >= 9
    assert race["undelayed"]["hits"] == 0 < race["undelayed"]["trials"]
    assert summary["provoked"]["name"] == "shake" and summary["smallest"]["threads"] == 1
    assert "# too late" in done.stdout and "# too early" in done.stdout


@pytest.mark.slow
def test_it_offers_the_catalogues_races_before_other_wrong_results(named):
    done, summary = named
    names = [place.partition("#")[2] for place in summary["similar_cases"]]
    assert summary["kinds"] == ["race between streams"]
    same_signature, other_signature, other_kind = (
        names.index(name)
        for name in ("pinned_source_overwritten", "allocator_race", "cache_ignores_header")
    )
    assert same_signature < other_signature < other_kind
    assert f"#{names[0]}  (race between streams)" in done.stdout
    assert done.stdout.count("catalogue.md#") == 5 and "more, in triage.json" in done.stdout
    assert "cache_ignores_header" not in done.stdout


@pytest.mark.slow
def test_its_replay_fails_and_passes_after_the_fix(named, shared_project):
    _, name, *arguments = shlex.split(named[1]["race"]["replay"])
    assert "--shake" not in arguments and named[1]["rerun"] == named[1]["race"]["replay"]
    assert shared_project.gpurepro(name, "--out=again", *arguments).returncode == 1
    program = shared_project.path / "racy.py"
    program.write_text(program.read_text().replace("fixed=False", "fixed=True"))
    assert shared_project.gpurepro(name, "--out=fixed", *arguments).returncode == 0
    assert shared_project.cell("", "fixed").verdict == "pass"


@pytest.mark.slow
def test_a_command_that_only_prints_a_wrong_number(project, equip):
    equip(project).write("main.py", "import racy; print('sum', racy.missing_wait())")
    done, summary = triage(project, "--same-output", r"sum \d+", "--", sys.executable, "main.py")
    assert "'sum 0' in place of 'sum 7'" in summary["fault"]["description"], done.stdout
    assert [each["source"][-10:] for each in summary["race"]["held"]] == ["# too late"]
    _, name, *arguments = shlex.split(summary["rerun"])
    assert project.gpurepro(name, "--out=again", *arguments).returncode == 1


@pytest.mark.slow
def test_a_fault_that_owes_nothing_to_delays_is_not_called_a_race(project, equip):
    equip(project).cases("""
        from pathlib import Path
        from mock_gpu import Gpu

        RUNS = []

        @case
        def test_it(rank):
            Gpu().launch("nothing")
            RUNS.append(1)
            if len(RUNS) == 1:
                with open("trials", "a") as file:
                    file.write("x")
                assert Path("trials").stat().st_size < 5  # from the first shaken trial on
    """)
    done, summary = triage(project)
    assert summary["reproduced"], done.stdout
    assert summary["race"] is None and summary["provoked"] is None
    assert "--shake" not in summary["rerun"] and "--hold" not in summary["rerun"]


@pytest.mark.slow
def test_a_race_that_the_control_met_by_chance_is_still_named(project, equip):
    equip(project).cases("""
        from racy import missing_wait

        @case
        def test_it(rank):
            result = missing_wait()
            with open("runs", "a") as file:
                file.write("x")
                is_the_control = file.tell() == 4
            assert result == 7 and not is_the_control
    """)
    done, summary = triage(project)
    assert next(t for t in project.trials("shake"))["is_control"], done.stdout
    assert [each["source"][-10:] for each in summary["race"]["held"]] == ["# too late"]


@pytest.mark.slow
def test_printing_a_failed_asserts_arrays_is_not_the_programs_work(project, equip):
    equip(project).cases("""
        from mock_gpu import Gpu

        @case
        def test_it(rank):
            gpu = Gpu()
            late, other = gpu.stream(), gpu.stream()

            class Array:
                def __repr__(self):
                    gpu.launch("nothing", stream=other)
                    return "downloaded"

            gpu.launch("nothing", stream=late)
            gpu.launch("fill", gpu.alloc(4), 1, 7, stream=other)
            assert Array() == 7
    """)
    done = project.run("--hold=s0.op0.900ms,s1.op0.0ms,s1.op1.0ms")  # as triage asks for places
    assert "assert downloaded == 7" in done.stdout
    (kept,) = (project.path / "out").rglob("*delays.json")
    (delay,) = json.loads(kept.read_text())["delays"]
    assert [each["operation"] for each in delay["meanwhile"]] == ["fill"]
