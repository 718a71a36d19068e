"""Shaking real frameworks: races with no delay of their own, their fixes, and triage.

Another process on the card shows these races by itself, so they need the GPU alone.
"""

import json
import shlex
import sys
from importlib.util import find_spec

import pytest

PROGRAMS = {
    "cupy": """
        import cupy as cp

        def run(fixed):
            producer, consumer = (cp.cuda.Stream(non_blocking=True) for _ in range(2))
            data, seen = cp.zeros(256), cp.zeros(256)
            for step in range(1, 4):
                cp.cuda.Device().synchronize()
                with producer:
                    cp.add(data, 1, out=data)  # too late
                if fixed:
                    consumer.wait_event(producer.record())
                sum(range(100_000))  # the host's own work, which hides the race
                with consumer:
                    cp.add(data, 0, out=seen)
                cp.cuda.Device().synchronize()
                assert (seen.get() == step).all()
    """,
    # Each run puts the same values in the same blocks, so this shows only if they are poisoned.
    "torch": """
        import torch

        def run(fixed):
            consumer = torch.cuda.Stream()
            data = torch.full((256,), 7.0, device="cuda")  # too late
            if fixed:
                consumer.wait_stream(torch.cuda.current_stream())
            sum(range(100_000))
            with torch.cuda.stream(consumer):
                doubled = data * 2
            torch.cuda.synchronize()
            assert doubled.cpu().eq(14).all()
    """,
}
CASES = """
    import {library}
    import racy

    @case(faulty=WrongResult())
    def test_it(rank, fixed):
        racy.run(fixed)
"""


@pytest.fixture(params=list(PROGRAMS))
def options(request, project):
    if not find_spec(library := request.param):
        pytest.skip(f"needs {library}")
    project.write("racy.py", PROGRAMS[library])
    project.cases(CASES.format(library=library))
    return ["--device=cuda", f"--preload={library}"]


def test_a_hidden_race_fails_and_its_fix_passes(project, options):
    done = project.run("--shake", *options)
    assert list(project.table().verdict) == ["reproduced", "pass"], done.stdout
    control, *shaken = project.trials("fixed")
    assert control["learned"]["shake"]["runs"] == 2
    assert not any("no_evidence" in each for each in shaken)


def test_triage_names_the_line_and_its_replay_fails(project, options):
    done = project.gpurepro("triage", "--out=out", "-k", "faulty", *options)
    race = json.loads((project.path / "out/triage.json").read_text())["race"]
    assert race, done.stdout
    assert [each["source"][-10:] for each in race["held"]] == ["# too late"]
    assert race["hits"] >= 9
    _, name, *arguments = shlex.split(race["replay"])
    project.gpurepro(name, "--out=again", *arguments)
    assert project.cell("faulty", "again").verdict == "reproduced"


@pytest.mark.skipif(not find_spec("cupy"), reason="needs cupy")
def test_a_command_is_shaken_with_lazy_and_eager_loading(project):
    project.write("racy.py", PROGRAMS["cupy"])
    script = "import os, racy; racy.run(os.environ['FIXED'] == 'yes')"
    command = ["--", sys.executable, "-c", script]
    done = project.gpurepro("sweep", "--out=out", "--shake", "--env=FIXED=no,yes", *command)
    assert list(project.table().verdict) == ["fail", "pass"], done.stdout
    assert any("modules loaded early" in str(each) for each in project.trials("FIXED.yes"))
