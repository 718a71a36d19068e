"""Cases whose packages are missing, and GPU cases in a project that has no CuPy."""

import pytest

MODULES = {
    "test_named.py": """
        import pytest

        @pytest.fixture
        def model():
            import absent_library

        @case(gpus=[0], threads=[1, 2], requires=["absent-library"])
        def test_named(rank, model): pass

        @case(gpus=[0], requires=["numpy", "pytest-timeout"])
        def test_present(rank): pass
    """,
    "test_imported.py": """
        import torch, torch.nn.functional, triton

        class Net(torch.nn.Module): pass

        @triton.jit
        def kernel(): pass

        @case(gpus=[0], params={"dtype": [torch.float16, torch.float32]}, faulty=Hang())
        def test_imported(rank, fixed): pass
    """,
    "test_both.py": """
        import absent_library

        @case(gpus=[0], requires=["absent_library"])
        def test_both(rank): pass
    """,
    "test_computes.py": """
        import torch

        WEIGHTS = torch.ones(3) * 2

        @case(gpus=[0])
        def test_computes(rank): pass
    """,
    **{
        f"test_shares_{n}.py": f"import layers\n@case(gpus=[0])\ndef test_shares_{n}(rank): pass"
        for n in (1, 2)
    },
}
REASONS = {
    "named": ["absent-library"] * 2,
    "imported": ["torch"] * 4,
    "both": ["absent_library"],
    "computes": ["torch"],
    "shares_1": ["torch"],
    "shares_2": ["torch"],
}


@pytest.mark.parametrize("mode", ["prepend", "importlib"])
def test_each_cell_is_a_skipped_row_that_names_the_package(project, mode):
    project.write("layers.py", "import torch")
    for name, text in MODULES.items():
        project.cases(text, f"cases/{name}")
    done = project.pytest(f"--import-mode={mode}", env=project.hiding("torch", "triton"))
    assert done.returncode == 0, done.stdout
    table = project.table()
    skipped = table[table.verdict == "skipped"].groupby("case").reason.agg(list).to_dict()
    assert skipped == {
        case: [f"needs {name}, which is not installed" for name in names]
        for case, names in REASONS.items()
    }
    assert project.cell("test_present").verdict == "pass"


@pytest.mark.parametrize("line", ["import no_such_module", "import torch, no_such_module"])
def test_another_missing_module_is_still_a_mistake(project, line):
    project.cases(f"{line}\n@case(gpus=[0])\ndef test_it(rank): pass")
    done = project.run(env=project.hiding("torch"))
    assert done.returncode == 2 and "no_such_module" in done.stdout


@pytest.mark.parametrize("given", ["'torch'", "['torch>=2']", "[2]"])
def test_requires_takes_a_list_of_names(project, given):
    project.cases(f"@case(requires={given})\ndef test_it(rank): pass")
    assert "requires must name packages" in project.run().stdout


def test_the_emulator_stands_in_for_cupy_and_for_no_other_framework(project):
    project.cases("""
        @case(requires=["cupy"])
        def test_cupy(rank): import cupy

        @case(requires=["torch"])
        def test_torch(rank): pass
    """)
    project.run("--device=emulated")
    assert list(project.table().verdict) == ["pass", "skipped"]


@pytest.mark.slow
def test_a_worker_needs_only_the_driver(machine):
    for module in ("cupy.py", "cupyx.py"):
        (machine.path / module).unlink()
    machine.cases("""
        import os, sys
        from gpurepro._execution.worker.import_effects import driver_is_started

        @case(gpus=[2], threads=[2], faulty=CudaError(700))
        def test_it(rank, fixed):
            assert driver_is_started() and "cupy" not in sys.modules
            if not fixed:
                os.environ["MOCK_PENDING"] = "700"  # for the next synchronisation to find
    """)
    done = machine.run(env=machine.hiding("cupy", "cupyx"))
    assert done.returncode == 0, done.stdout
    assert set(machine.table().device) == {"hardware"}
    exported = machine.gpurepro("export", env=machine.hiding("cupy", "cupyx"))
    assert "Observed in trial 1: RuntimeError" in exported.stdout and "(700)" in exported.stdout


def test_the_index_of_similar_cases_needs_no_framework(project):
    project.write("log", "CUDA error: an illegal memory access was encountered")
    said = project.gpurepro("explain", "log", env=project.hiding("cupy", "torch")).stdout
    (hint,) = (line.strip() for line in said.splitlines() if line.endswith("#allocator_race"))
    assert "### allocator_race" in (project.path / hint.partition("#")[0]).read_text()
    assert said.count("catalogue.md#") == 5
    assert "unmapped_peer_memory" in (project.path / said.split()[-1]).read_text()


@pytest.mark.slow
def test_an_exported_script_has_our_leak_rule(machine):
    machine.write("cupy.py", (machine.path / "cupy.py").read_text() + POOL)
    machine.cases("""
        import cupy

        @case(leak_check=True, params={"steps": [1, 7]})
        def test_it(rank):
            cupy.CALLS.append(None)
            cupy.POOL.used += (64 << 20) * (1 < len(cupy.CALLS) <= 1 + rank.cell.params["steps"])
    """)
    said = [machine.gpurepro("export", "-k", f"steps.{n}", f"--out={n}.py").stdout for n in (1, 7)]
    assert "Observed: no fault" in said[0] and "leak of 67,108,864 bytes" in said[1]


POOL = """
CALLS, POOL = [], SimpleNamespace(used=0, used_bytes=lambda: POOL.used)
get_default_memory_pool = lambda: POOL
"""
