import json
import shlex
import sys
from pathlib import Path

import pytest

REPORT = (Path(__file__).parents[2] / "logs/data/memcheck.log").read_text()
OVERRUN = """\
from cupy import empty, gpu
to = empty(8)
source = empty(4)
gpu().launch("copy", to, source, 8)
gpu().sync()
"""


def triage(project, *arguments, **env):
    done = project.gpurepro("triage", "--out=out", *arguments, env=env)
    assert done.returncode == 0, done.stdout
    return json.loads((project.path / "out/triage.json").read_text()), done.stdout


@pytest.mark.slow
@pytest.mark.usefixtures("sanitizer")
def test_a_command_that_will_not_fail_is_guarded_and_its_allocation_named(project, equip):
    equip(project).write("program.py", OVERRUN)
    found, page = triage(project, "--", sys.executable, "program.py")
    assert (found["fault"]["code"], found["provoked"]["name"]) == (700, "guard")
    assert (found["allocation"]["size"], found["allocation"]["made_at"]) == (16, "program.py:3")
    assert (found["caused_at"]["location"], found["kernel"]["name"]) == ("program.py:4", "copy")
    assert "allocation   16 bytes, made at program.py:3" in page
    similar = [place.partition("#")[2] for place in found["similar_cases"]]
    assert similar.index("int32_byte_offset") < similar.index("graph_stale_pointer")
    assert not any(word in page for word in ("timing", "pool is not the cause"))
    _, name, *arguments = shlex.split(found["rerun"])
    assert project.gpurepro(name, "--out=again", *arguments).returncode == 1


@pytest.mark.slow
def test_a_wrong_result_of_a_plain_case_is_traced_to_the_overrun_behind_it(project, equip):
    equip(project).cases("""
        from cupy import empty, gpu

        @case
        def test_it(rank):
            short, victim = empty(128), empty(4)
            gpu().launch("fill", short, 129, 7)
            assert gpu().read(victim) != [7]
    """)
    found, _ = triage(project)
    assert (found["fault"]["outcome"], found["provoked"]) == ("wrong_result", None)
    allocation = found["allocation"]
    assert (allocation["size"], allocation["made_at"]) == (512, "cases/test_it.py:7")
    assert "cudaErrorIllegalAddress" in allocation["other_fault"]


@pytest.mark.usefixtures("sanitizer")
def test_a_sanitizer_adds_the_line_inside_the_kernel(project, equip):
    equip(project).cases("""
        from cupy import empty, gpu

        @case
        def test_it(rank):
            gpu().launch("fill", empty(5), 6, 1)
    """)
    found, _ = triage(project, "--guard", TOOL_SAYS=REPORT)
    assert found["allocation"]["misuse"] == "written past its end"
    assert found["kinds"] == ["access out of bounds"]
    assert [(each["name"], each["result"]) for each in found["experiments"]] == [
        ("memcheck", "reports")
    ]
