"""The benchmark's programs are what its page says that they are."""

import ast
import re
import shutil
import subprocess

import pytest
from hidden.programs import ALLOCATOR_RACE, MEMORY_BUGS, RACES, ROOT

PROGRAMS = [*RACES, *MEMORY_BUGS]


def test_they_cover_every_library_and_kind():
    page = (ROOT / "docs" / "hidden-bugs.md").read_text()
    assert f"{len(RACES)} races and {len(MEMORY_BUGS)} memory bugs" in page
    assert len(RACES) >= 16 and len(MEMORY_BUGS) >= 10
    assert len({each.name for each in PROGRAMS}) == len(PROGRAMS)
    for programs in (RACES, MEMORY_BUGS):
        assert {each.library for each in programs} == {"PyTorch", "CuPy", "Triton", "C++"}
    kinds = {"missing wait", "allocator reuse", "pinned buffer", "graph", "collective", "threads"}
    assert {each.kind for each in RACES} == kinds
    kinds = {"overrun", "underrun", "use after free", "uninitialised read"}
    assert {each.kind for each in MEMORY_BUGS} == kinds


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.name)
def test_each_is_plain_and_has_its_story_and_its_report(program):
    text = program.source.read_text()
    assert all(f"{heading}: " in text for heading in ("Symptom", "Mechanism", "Fix"))
    assert not re.search(r"gpurepro|sleep|delay|spin_for|clock|[mM]anaged", text)
    case = ROOT / "cases" / program.source.parent.name / f"test_{program.name}.py"
    assert (
        'source="https://' in case.read_text()
        if program.catalogued_as
        else "Report: https://" in text
    )


@pytest.mark.parametrize("program", RACES, ids=lambda program: program.name)
def test_a_race_marks_whole_statements(program):
    """Python may place a statement of several lines at any of them."""
    assert 2 <= len(program.race_lines) <= 3
    lines = program.source.read_text().splitlines()
    for number in program.race_lines:
        line = lines[number - 1].strip()
        assert line.endswith(";  // race") if program.is_compiled else ast.parse(line).body


def test_a_place_is_in_a_race_only_by_its_file_and_line():
    first, _, last = ALLOCATOR_RACE.race_lines
    assert ALLOCATOR_RACE.is_in_race(f"repro/streams/allocator_race.py:{first} in get")
    assert ALLOCATOR_RACE.is_in_race(f"allocator_race.py:{last}")
    for place in (f"allocator_race.py:{last}0", f"test_allocator_race.py:{last}", ""):
        assert not ALLOCATOR_RACE.is_in_race(place)


@pytest.mark.slow
def test_the_cupy_programs_pass_alone_and_the_races_fail_in_another_order(project):
    modules = [each.module for each in PROGRAMS if each.library == "CuPy"]
    project.cases(f"""
        import importlib

        @case(params={{"module": {modules}, "twin": [False, True]}})
        def test_it(rank):
            importlib.import_module(rank.cell.params["module"]).run(rank.cell.params["twin"])
    """)
    project.env["PYTHONPATH"] += f":{ROOT / 'benchmarks'}:{ROOT}"
    project.run("--device", "emulated", "-k", "False or memory")
    assert set(project.table().verdict) == {"pass"}
    project.run("--device", "emulated", "-k", "not memory", "--seed", "1", out="reordered")
    table = project.table("reordered")
    assert set(zip(table.id.str.contains("True"), table.outcome, strict=True)) == {
        (False, "wrong_result"),
        (True, "ok"),
    }


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("nvcc"), reason="needs nvcc")
def test_the_cpp_programs_compile(tmp_path):
    sources = sorted((ROOT / "benchmarks" / "hidden").glob("*/*.cu"))
    subprocess.run(["nvcc", "--ptx", *sources], cwd=tmp_path, check=True)
    assert len(list(tmp_path.glob("*.ptx"))) == len(sources) > 0
