"""The catalogue against its recorded run, its pages and the emulator."""

import ast
import re
from pathlib import Path

import pytest

import gpurepro

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def reference():
    return gpurepro.load(ROOT / "reports" / "reference").set_index("id")


@pytest.fixture(scope="module")
def emulated(shared_project):
    result = shared_project.run("--device", "emulated")
    assert result.returncode == 0, result.stdout
    assert "the bundled catalogue" in result.stdout
    return shared_project.table().set_index("id")


def test_the_reference_run_is_from_a_real_gpu_and_proves_its_fixes(reference):
    assert set(reference.device.dropna()) <= {"hardware", "shared"}
    assert set(reference.verdict) <= {"pass", "reproduced", "inconclusive", "skipped"}
    reproduced = reference[reference.verdict == "reproduced"]
    assert reproduced.case.nunique() >= 90
    twins = reproduced.index.str.replace("[faulty-", "[fixed-")
    assert set(reference.verdict[twins]) == {"pass"}


@pytest.mark.slow
def test_the_emulator_agrees_with_the_gpu_on_every_deterministic_cell(reference, emulated):
    both = reference.join(emulated.verdict.rename("emulated"), how="inner")
    rare = both.index[both.expected.str.contains("intermittent")]
    both = both.drop([*rare, *rare.str.replace("[faulty-", "[fixed-")])
    both = both[(both.verdict != "skipped") & (both.emulated != "skipped")]
    assert both.verdict.to_dict() == both.emulated.to_dict()
    assert both[both.verdict == "reproduced"].case.nunique() >= 20


@pytest.mark.slow
def test_the_first_bugs_all_run_emulated(emulated):
    names = ["cross_device_add", "unmapped_peer_memory", "multi_gpu_reduce", "collective_mismatch"]
    names += ["allocator_race", "pool_cross_stream_reuse", "missing_binary", "cublas_leak"]
    for name in [*names, "cublas_stale_handle"]:
        verdicts = set(emulated.verdict[emulated.case == name])
        assert "reproduced" in verdicts and "skipped" not in verdicts, name


def test_the_generated_pages_are_current(project):
    result = project.python(ROOT / "scripts" / "catalogue.py", "--check")
    assert result.returncode == 0, result.stdout


def test_the_readme_counts_the_bugs():
    bugs = (ROOT / "docs" / "catalogue.md").read_text().count("\n### ")
    counts = re.findall(r"(\d+) (?:real )?bugs", (ROOT / "README.md").read_text())
    assert set(counts) == {str(bugs)}


def test_no_reproducer_needs_gpurepro_to_run():
    for path in (ROOT / "repro").rglob("*.py"):
        tree = ast.parse(path.read_text())
        tree.body = [n for n in tree.body if not ast.unparse(n).startswith("if TYPE_CHECKING")]
        imports = [n for n in ast.walk(tree) if isinstance(n, ast.Import | ast.ImportFrom)]
        assert not any("gpurepro" in ast.unparse(node) for node in imports), path
