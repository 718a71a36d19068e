import json
import shlex
import sys
from pathlib import Path

import pytest

ILLEGAL = "CUDA error: an illegal memory access was encountered"
REPORT = (Path(__file__).parents[1] / "logs/data/memcheck.log").read_text()


def triage(project, *arguments, **options):
    done = project.gpurepro("triage", "--out=out", *arguments, **options)
    written = project.path / "out/triage.json"
    return done, json.loads(written.read_text()) if written.exists() else None


def results(found):
    return {experiment["name"]: experiment["result"] for experiment in found["experiments"]}


@pytest.mark.slow
def test_a_command_shrinks_past_clean_layouts_and_other_faults(project, machine, sanitizer):
    project.write("job.sh", f"""
        [ $1 = 2 ] && kill -9 $$
        [ $1 = 3 -o $1 = 5 ] && [ -z "$CUDA_LAUNCH_BLOCKING" ] && echo "{ILLEGAL}"
        exit 0
    """)  # fmt: skip
    options = ["--gpus=1", "--threads=5"]
    done, found = triage(
        project, *options, "--", "sh", "job.sh", "{threads}", env={"TOOL_SAYS": REPORT}
    )
    assert done.returncode == 0, done.stdout
    assert found["smallest"] == {"gpus": 1, "threads": 3, "processes": 1}
    assert list(found["layouts"][1]["other_faults"]) == ["crash:SIGKILL"]
    assert results(found) == {"blocking": "vanishes", "no_pool": "survives", "memcheck": "reports"}
    assert found["kernel"]["name"].startswith("scale")
    assert "docs/catalogue.md#allocator_race" in found["similar_cases"]
    observed, suggested = (project.path / "out/triage.md").read_text().split("## Suggested")
    assert "points to ordering" in suggested and "points to" not in observed
    assert project.cell("t03-p01]").hits == 5  # the folder is a run like any other


@pytest.mark.slow
def test_a_case_keeps_its_fixtures_and_where_and_gives_the_line_that_caused_it(project):
    project.cases(f"""
        import os, pytest

        @pytest.fixture
        def flag(tmp_path):
            (tmp_path / "flag").touch()
            yield tmp_path / "flag"
            (tmp_path / "flag").unlink()

        @case(threads=[4], where=lambda c: c.threads != 2, faulty=CudaError(700))
        def test_ring(rank, fixed, flag):
            assert flag.exists()
            if rank.size > 2 and rank.index == 1:
                if os.environ.get("CUDA_LAUNCH_BLOCKING"):
                    raise RuntimeError("{ILLEGAL}")  # launch
                raise RuntimeError("{ILLEGAL}")  # copy

        @case(gpus=[0])
        def test_ring_too(rank):
            pass
    """)
    done, found = triage(project, "-k", "ring", "--device=emulated")
    assert done.returncode == 0, done.stdout
    assert found["smallest"] == {"gpus": 1, "threads": 3, "processes": 1}
    assert [row["threads"] for row in found["layouts"]] == [1, 3, 4]
    assert found["reported_at"]["source"].endswith("# copy")
    assert found["caused_at"]["source"].endswith("# launch")
    assert "test_ring[faulty-g01-t03-p01]' --gpus 1 --threads 3 --processes 1" in found["rerun"]


@pytest.mark.slow
def test_the_pool_is_turned_off_in_a_program_that_knows_nothing_of_gpurepro(project, machine):
    project.write("cupy/__init__.py", """
        class cuda:
            pool = True
            def set_allocator(allocator):
                cuda.pool = allocator
    """)  # fmt: skip
    project.write("job.py", "import cupy\nassert not cupy.cuda.pool")
    _, found = triage(project, "--gpus=1", "--", sys.executable, "job.py")
    assert results(found)["no_pool"] == "vanishes"
    assert any("allocator matters" in text for text in found["suggestions"])


def test_a_fault_that_does_not_show_is_not_called_gone(project):
    done, found = triage(project, "--gpus=0", "--trials=10", "--", "true")
    assert (done.returncode, found["reproduced"], found["smallest"]) == (1, False, None)
    assert "0 of 10 | under 25.9%" in done.stdout


@pytest.mark.slow
def test_the_budget_ends_a_trial_and_the_report_says_what_was_left(project, machine):
    script = "[ {threads} = 2 ] && exit 1; sleep 600"
    done, found = triage(project, "--gpus=1", "--threads=2", "--budget=3", "--", "sh", "-c", script)
    assert (done.returncode, found["smallest"]["threads"]) == (0, 2)
    assert set(results(found).values()) == {"not_run"}
    assert any("Smaller layouts that may fail too" in text for text in found["not_done"])


def test_without_a_gpu_nothing_is_tried_or_claimed_about_cuda(project, sanitizer):
    done, found = triage(project, "--gpus=0", "--", "false")
    assert done.returncode == 0 and len(project.table()) == 1
    assert found["experiments"] == found["suggestions"] == found["similar_cases"] == []
    assert "this cell has no GPU" in found["not_done"][0]
    assert not any(word in done.stdout for word in ("allocator", "blocking", "memcheck"))


@pytest.mark.slow
def test_the_rerun_of_a_rare_fault_has_enough_trials(project):
    script = "echo >> count; test $(($(wc -l < count) % 7)) != 0"
    _, found = triage(project, "--gpus=0", "--", "sh", "-c", script)
    assert (found["confirmed"]["hits"], found["confirmed"]["trials"]) == (5, 35)
    words = shlex.split(found["rerun"])
    assert (6 / 7) ** int(words[words.index("--trials") + 1]) < 0.005
    assert project.cell("sweep::sh").rerun == found["rerun"]
    assert project.gpurepro(*words[1:]).returncode == 1


def test_several_cases_are_refused_by_name(project):
    project.cases("@case\ndef test_a(rank): pass\n@case\ndef test_b(rank): pass")
    done, _ = triage(project)
    assert (done.returncode, "test_a, test_b" in done.stdout) == (2, True)
