"""Taking the fix out of any reproducer must turn the run red."""

import ast
import shutil
from pathlib import Path

import gpurepro

ROOT = Path(__file__).parents[2]


class NeverFixed(ast.NodeTransformer):
    def visit_Name(self, node):
        is_read = node.id == "fixed" and isinstance(node.ctx, ast.Load)
        return ast.Constant(False) if is_read else node


def test_without_its_fix_every_case_fails(project):
    for folder in ("cases", "repro"):
        shutil.copytree(ROOT / folder, project.path / folder)
    for path in (project.path / "repro").rglob("*.py"):
        path.write_text(ast.unparse(NeverFixed().visit(ast.parse(path.read_text()))))
    reference = gpurepro.load(ROOT / "reports" / "reference")
    reproduced = reference[reference.verdict == "reproduced"]
    is_rare = reproduced.expected.str.contains("intermittent")
    surest = reproduced.iloc[is_rare.argsort(kind="stable")].groupby("case").id.first()

    unfixed = surest.str.replace("[faulty-", "[fixed-")
    assert project.run(*unfixed, "--device=cuda", timeout=600).returncode == 1
    verdicts = project.table().set_index("case").verdict
    assert set(verdicts.index) == set(surest.index)
    # Another card or release may lack the bug, and then the faulty version is clean too.
    if not (rest := surest[verdicts.index[verdicts != "fail"]]).empty:
        project.run(*rest, "--device=cuda", out="faulty")
        faulty = project.table("faulty").set_index("case").verdict
        assert set(faulty) <= {"pass", "inconclusive", "skipped"}, faulty
        print("Not checked, since this machine lacks their bugs:", *rest.index)
